"""The house player, at three levels."""

from enum import Enum
from random import Random

from bardice.engine import Choice, Game, Shelf, View
from bardice.odds.advice import Sight
from bardice.players.casual import casual


class Level(Enum):
    RANDOM = "random"
    CASUAL = "casual"
    BEST = "best"


def has_house_player(game: Game) -> bool:
    """A computer that played a catch, or gave its odds, would give the rule away."""
    return game.shelf is not Shelf.CATCHES


def house_move(level: Level, view: View, rng: Random) -> Choice:
    """The move of the seat whose view this is."""
    sight = Sight.of(view)
    if level is Level.RANDOM:
        return rng.choice(sight.ask.choices)
    return casual(sight, rng)
