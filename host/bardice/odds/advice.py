"""What a solver is shown, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from bardice.engine import Ask, Choice, Faces, Game, Lie, Seat, View
from bardice.engine.spots import Aim


class Sight:
    """One decision, as one viewer knows it. The view is built only if somebody reads it."""

    def __init__(self, ask: Ask, aim: Aim | None, playing: Game, look: Callable[[], View]) -> None:
        self.ask = ask
        self.aim = aim
        self.playing = playing
        self._look = look

    @classmethod
    def of(cls, view: View) -> "Sight":
        """The viewer's own decision; for the public, that of the first seat to act."""
        question = view.questions[0] if view.viewer is None else view.question(view.viewer)
        assert question, "he has nothing to decide"
        return cls(question.ask, view.aim, view.playing, lambda: view)

    @cached_property
    def view(self) -> View:
        return self._look()

    @property
    def under_cup(self) -> Faces:
        """The dice that the viewer can see under the acting seat's cup."""
        row = self.view.row(self.ask.seat)
        dice = row.dice if row else ()
        return tuple(die.face for die in dice if die.lie is Lie.UNSEEN and die.face is not None)


@dataclass(frozen=True)
class Advice:
    """The best move for a seat, and his chance if he makes it."""

    seat: Seat
    choice: Choice | None  # None where it turns on dice that the viewer cannot see
    chance: float | None
    of: str  # what it is the chance to do, such as "win the round"
    exact: bool
    why: str
