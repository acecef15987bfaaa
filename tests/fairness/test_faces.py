"""Tests of the final faces, as gaming standards ask: at 99% confidence, judged together."""

import math
import random

import numpy as np
import pytest
from scipy import stats

from bardice.fairness import derivation
from dicecup.entropy import Pool

DICE = 5
SEATS = 4
THROWS_A_GAME = 200


def thrown(count, shake, digits=False):
    """So many faces, counted from 0, as seeded games of four give them: a row for each throw."""
    rng = random.Random(1)
    faces = bytearray()
    for throw in range(count // DICE):
        if throw % THROWS_A_GAME == 0:
            secret = rng.randbytes(derivation.SECRET_BYTES)
        earlier, seat = divmod(throw % THROWS_A_GAME, SEATS)
        faces.extend(derivation.faces(secret, seat, earlier, shake(), DICE, digits))
    return np.frombuffer(faces, np.uint8).reshape(-1, DICE).astype(np.int16) - (not digits)


def chance_of(deviation):
    return 2 * stats.norm.sf(abs(deviation))


def evenness(values, kinds):
    return stats.chisquare(np.bincount(values, minlength=kinds)).pvalue


def runs(faces, sides):
    high = faces >= sides // 2
    changes, places = np.count_nonzero(high[1:] != high[:-1]), len(faces) - 1
    return chance_of((changes - places / 2) / math.sqrt(places / 4))


def correlation(one, other):
    return chance_of(np.corrcoef(one.ravel(), other.ravel())[0, 1] * math.sqrt(one.size))


def p_values(throws, sides=6):
    pairs = throws[: len(throws) // 2 * 2]
    return {
        "faces": evenness(throws.ravel(), sides),
        **{f"die {die + 1}": evenness(throws[:, die], sides) for die in range(DICE)},
        "pairs within a throw": evenness(throws[:, 0] * sides + throws[:, 1], sides**2),
        "pairs between throws": evenness(pairs[::2, -1] * sides + pairs[1::2, 0], sides**2),
        "runs": runs(throws.ravel(), sides),
        "correlation within a throw": correlation(throws[:, :-1], throws[:, 1:]),
        "correlation between throws": correlation(throws[:-1], throws[1:]),
        "correlation between a seat's throws": correlation(throws[:-SEATS], throws[SEATS:]),
    }


def failures(throws, sides=6):
    """The 1% is shared out among the tests, so fair dice fail any of them 1% of the time."""
    found = p_values(throws, sides)
    print(f"{throws.size:,} faces:", {name: round(float(p), 3) for name, p in found.items()})
    return [name for name, p in found.items() if not p >= 0.01 / len(found)]


def a_cup(sensor):
    """The firmware's own pool, with no help from the chip's random source or the clock."""
    pool = Pool("020000000001", boots=1)

    def shake():
        pool.stir(0, sensor(6))
        return pool.draw(16)

    return shake


SHAKES = {
    "sound": lambda: a_cup(random.Random(2).randbytes),
    "stuck sensor": lambda: a_cup(bytes),
    "doctored to send the same": lambda: lambda: bytes(16),
}


@pytest.mark.parametrize("count", [100_000, pytest.param(10_000_000, marks=pytest.mark.long)])
@pytest.mark.parametrize("cup", SHAKES)
def test_faces_pass(cup, count):
    assert failures(thrown(count, SHAKES[cup]())) == []


def test_a_banknotes_digits_pass():
    assert failures(thrown(100_000, lambda: bytes(16), digits=True), sides=10) == []


def test_the_tests_catch_a_byte_taken_modulo_six():
    throws = np.random.default_rng(1).integers(256, size=(200_000, DICE)) % 6
    assert "faces" in failures(throws)


def test_the_tests_catch_a_die_that_sometimes_stays_as_it_was():
    throws = thrown(100_000, lambda: bytes(16))
    throws[1::20] = throws[::20]
    assert "correlation between throws" in failures(throws)
