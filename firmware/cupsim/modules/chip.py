"""The one processor that the stand-ins of a process share."""

from cupsim.hardware import Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Misuse(Exception):
    """A real board would say nothing, and not work."""


class Reset(BaseException):
    """The chip starts again, so no handler of errors sees it."""


class Chip:
    def __init__(self) -> None:
        self.hardware = Hardware(b"")
        self.mac = bytes(6)
        self.wifi_on = False
        self.power_saving = True
        self.watchdog_ms = 0
        self.unfed_ms = 0
        self.wake_pins: "list[int]" = []
        self.wakes_on_high = False
        # Lets the world go on for up to so many milliseconds.
        self.pause: "Callable[[int], None]" = self._let_time_pass

    def _let_time_pass(self, ms: int) -> None:
        self.hardware.ticks = (self.hardware.ticks + ms) & 0x3FFFFFFF


CHIP = Chip()
