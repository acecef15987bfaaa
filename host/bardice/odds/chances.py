"""How likely each handful of dice is."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from bardice.engine import Faces


@cache
def throws_of(dice: int) -> tuple[tuple[Faces, float], ...]:
    """Every way that so many dice can fall, each in order of face, and its chance."""
    falls = combinations_with_replacement(range(1, 7), dice)
    return tuple((faces, orders(faces) / 6**dice) for faces in falls)


def orders(faces: Faces) -> int:
    """How many of the equally likely throws come to these faces."""
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


@cache
def at_least(worths: tuple[int, ...], dice: int) -> tuple[float, ...]:
    """The chance that so many dice, whose faces have these worths, come to 0, 1, 2... or more.

    It ends with a 0, for every total that is out of reach.
    """
    if not dice:
        return 1.0, 0.0
    fewer = at_least(worths, dice - 1)
    return tuple(
        sum(fewer[min(max(total - worth, 0), len(fewer) - 1)] for worth in worths) / len(worths)
        for total in range(len(fewer) + max(worths))
    )
