"""Time for the cups, in whole milliseconds that never go back."""

import time
from typing import Protocol

NEVER = 2**62


class Clock(Protocol):
    def now(self) -> int: ...


class RealClock:
    def __init__(self) -> None:
        self._start = time.monotonic_ns()

    def now(self) -> int:
        return (time.monotonic_ns() - self._start) // 1_000_000


class FakeClock:
    """Stands still until it is moved, which `Cups.wait` does instead of sleeping."""

    def __init__(self, start: int = 0) -> None:
        self._now = start

    def now(self) -> int:
        return self._now

    def advance(self, ms: int) -> None:
        self._now += max(ms, 0)
