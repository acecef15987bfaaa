"""A C3 has no `wake_on_ext0` or `wake_on_ext1`, and one level serves all its pins."""

from cupsim.modules.chip import CHIP
from cupsim.modules.machine import Pin

WAKEUP_ALL_LOW = False


def wake_on_gpio(pins: "list[Pin]", level: bool) -> None:
    CHIP.wake_pins = [pin.number for pin in pins]
    CHIP.wakes_on_high = level
