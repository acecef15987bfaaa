"""What the kiosk sends to the back room. A game goes by its id, since its rules cannot travel."""

from collections.abc import Mapping
from dataclasses import dataclass

from bardice.engine import Move, Seat, View


@dataclass(frozen=True)
class Seating:
    game: str
    options: Mapping[str, str]
    players: int


@dataclass(frozen=True)
class Prepare(Seating):
    """Build the tables that this game will want."""


@dataclass(frozen=True)
class FirstOrLast(Seating):
    """Is it better to go first than last?"""


@dataclass(frozen=True)
class Advise:
    """The best move, from all that one viewer knows."""

    game: str
    options: Mapping[str, str]
    players: tuple[str, ...]
    viewer: Seat | None
    moves: tuple[Move, ...]
    seed: int

    @classmethod
    def on(cls, view: View, seed: int) -> "Advise":
        return cls(view.game.id, dict(view.options), view.players, view.viewer, view.moves, seed)


Errand = Prepare | FirstOrLast | Advise
