import hashlib
from collections import Counter

import pytest

from dicecup import dice
from dicecup.entropy import Pool


@pytest.mark.parametrize(("sides", "each", "thrown_away"), [(6, 42, 4), (10, 25, 6)])
def test_every_face_has_the_same_share_of_the_bytes(sides, each, thrown_away):
    shares = Counter(dice.fair_value(byte, sides) for byte in range(256))
    assert shares == {**dict.fromkeys(range(sides), each), None: thrown_away}


def test_faces_and_digits_are_the_stream_of_hashes_less_the_unfair_bytes():
    stream = b"".join(hashlib.sha256(b"bar" + n.to_bytes(4, "big")).digest() for n in range(12))
    assert any(byte >= 252 for byte in stream[:300])
    assert dice.faces(b"bar", 300) == tuple(b % 6 + 1 for b in stream if b < 252)[:300]
    assert dice.digits(b"bar", 300) == tuple(b % 10 for b in stream if b < 250)[:300]


def test_everything_stirred_into_the_pool_counts_and_no_draw_repeats():
    def draws(address="a", boots=1, now=0, samples=b"x"):
        pool = Pool(address, boots)
        pool.stir(now, samples)
        return [pool.draw(16), pool.draw(16)]

    drawn = draws() + draws(address="b") + draws(boots=2) + draws(now=1) + draws(samples=b"y")
    assert len(set(drawn)) == 10
