"""How far a slow piece of work has got."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    title: str
    share: float  # from 0 to 1


Report = Callable[[Progress], None]


def unwatched(progress: Progress) -> None:
    """Report to nobody."""
