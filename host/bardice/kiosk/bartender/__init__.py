"""The bartender's side of the screen. All of it is behind her PIN."""

from bardice.kiosk.bartender.desk import Desk
from bardice.kiosk.bartender.lock import PinPad

__all__ = ["Desk", "PinPad"]
