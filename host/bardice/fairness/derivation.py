"""From a secret to a commitment, and to faces. Old proofs need these never to change."""

import hashlib
import os
import struct

from dicecup import dice

SECRET_BYTES = 32


def new_secret() -> bytes:
    return os.urandom(SECRET_BYTES)


def commitment(secret: bytes, terms: list[str]) -> bytes:
    """What is shown before the first throw: it binds the secret to the game that it is for."""
    return hashlib.sha256(b"bardice commitment\n" + secret + "\n".join(terms).encode()).digest()


def faces(
    secret: bytes, seat: int, earlier_throws: int, entropy: bytes, count: int, digits: bool = False
) -> tuple[int, ...]:
    """What a seat's throw comes up as. No other seat's throws, nor their order, play a part."""
    seed = b"bardice throw\n" + secret + struct.pack(">II", seat, earlier_throws) + entropy
    return (dice.digits if digits else dice.faces)(hashlib.sha256(seed).digest(), count)
