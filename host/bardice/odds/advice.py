"""What a solver answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bardice.engine import Ask, Choice, Question, Seat

NOTHING_TO_DECIDE = "There is nothing to decide."


@dataclass(frozen=True)
class Advice:
    """The best move for a seat, and his chance if he makes it."""

    seat: Seat
    choice: Choice | None  # None where it turns on dice that the viewer cannot see
    chance: float | None
    of: str  # what it is the chance to do, such as "win the round"
    exact: bool
    why: str


class Plan(NamedTuple):
    """A decision that has been weighed. A player takes the move, and never pays for the words."""

    move: Choice  # drawn by lot, where best play mixes its moves; advice gives the likeliest
    advice: Callable[[], Advice]


def label(ask: Ask, choice: Choice) -> str:
    return Question(ask, (), (), 0).label(choice)


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly certain."""
    if 1e-9 < chance < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= chance < 1 - 1e-9 else f"{max(chance, 0):.1%}"


def beside_the_rest(
    ask: Ask, worths: dict[Choice, float], best: Choice, figure: Callable[[float], str] = percent
) -> str:
    """A move's figure, and that of the next best."""
    others = {choice: worth for choice, worth in worths.items() if choice != best}
    if not others:
        return figure(worths[best])
    second = max(others, key=others.__getitem__)
    return f"{figure(worths[best])}; next best is {figure(others[second])} ({label(ask, second)})"
