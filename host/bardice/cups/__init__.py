"""The cups at a table, real or simulated: orders go in, events come out."""

from bardice.cups.clock import Clock, FakeClock, RealClock
from bardice.cups.events import (
    Arrived,
    Event,
    Health,
    Lost,
    Motion,
    NoRoll,
    Pressed,
    Reason,
    Shaking,
    Throw,
)
from bardice.cups.orders import KEY_BYTES, TICKET_BYTES, Fate, Hidden, Orders, PairedCup, Radio

__all__ = [
    "KEY_BYTES",
    "TICKET_BYTES",
    "Arrived",
    "Clock",
    "Event",
    "FakeClock",
    "Fate",
    "Health",
    "Hidden",
    "Lost",
    "Motion",
    "NoRoll",
    "Orders",
    "PairedCup",
    "Pressed",
    "Radio",
    "RealClock",
    "Reason",
    "Shaking",
    "Throw",
]
