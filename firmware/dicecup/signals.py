"""What the light and the motor do. Each mood has a rhythm of its own, so none needs colour."""

from dicecup.compat import const, ticks_diff

OFF = const(0)
SEATED = const(1)
LIVE = const(2)
NO_ROLL = const(3)
LOST = const(4)

_RED = const(0xFF0000)
_AMBER = const(0xFF6000)
_WHITE = const(0xFFFFFF)

# Milliseconds on, off, on...
COUNTED = (120,)
REFUSED = (70, 70, 70, 70, 70)
YOUR_TURN = (40, 120, 40)

_RATTLE_MS = const(64)


def _dim(colour: int, level: int) -> int:
    """`level` is out of 64."""
    red, green, blue = colour >> 16, colour >> 8 & 0xFF, colour & 0xFF
    return (red * level >> 6) << 16 | (green * level >> 6) << 8 | blue * level >> 6


def light(now: int, mood: int, colour: int, low: bool = False) -> int:
    """The light's colour, as 0xRRGGBB. Periods are powers of two, so the ticks' wrap is unseen."""
    if mood == NO_ROLL:
        return _dim(_RED, 40) if now & 0xFF < 0x80 else 0
    if low and now & 0xFFF >= 0xE00:
        return _dim(_AMBER, 24) if now & 0x80 else 0
    if mood == LIVE:
        breath = now >> 5 & 0x1F
        return _dim(colour, 18 + 2 * min(breath, 0x1F - breath))
    if mood == SEATED:
        return _dim(colour, 6)
    if mood == LOST:
        return _dim(_WHITE, 12) if now & 0x7FF < 0x80 else 0
    return 0


class Motor:
    def __init__(self) -> None:
        self._pattern: "tuple[int, ...]" = ()
        self._began = 0

    def play(self, now: int, pattern: "tuple[int, ...]") -> None:
        self._pattern = pattern
        self._began = now

    def running(self, now: int, strength: int) -> bool:
        """Should it be on? A shake of any `strength` rattles, and a harder one for longer."""
        if self._pattern:
            left = ticks_diff(now, self._began)
            on = True
            for ms in self._pattern:
                if 0 <= left < ms:
                    return on
                left -= ms
                on = not on
            self._pattern = ()
        return strength > 0 and now % _RATTLE_MS < 20 + 3 * strength
