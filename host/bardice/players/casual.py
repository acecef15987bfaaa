"""A regular: he keeps what the table lifts out, and goes by feel."""

from random import Random

from bardice.engine import Choice
from bardice.odds.advice import Sight


def casual(sight: Sight, rng: Random) -> Choice:
    ask = sight.ask
    return ask.press if ask.press and rng.random() < 0.5 else rng.choice(ask.choices)
