"""Fair faces from a seed. Proofs are checked with this, so its results must never change."""

import hashlib
import struct


def fair_value(byte: int, sides: int) -> "int | None":
    """What a byte stands for, from 0 to sides - 1, or None for the few that would favour some."""
    return byte % sides if byte < 256 - 256 % sides else None


def _values(seed: bytes, count: int, sides: int) -> "list[int]":
    """Read SHA-256(seed + block number) a byte at a time; the number is 4 bytes, big-endian."""
    values: "list[int]" = []
    block = 0
    while len(values) < count:
        for byte in hashlib.sha256(seed + struct.pack(">I", block)).digest():
            value = fair_value(byte, sides)
            if value is not None:
                values.append(value)
        block += 1
    return values[:count]


def faces(seed: bytes, count: int) -> "tuple[int, ...]":
    """So many dice, each 1 to 6."""
    return tuple(value + 1 for value in _values(seed, count, 6))


def digits(seed: bytes, count: int) -> "tuple[int, ...]":
    """So many digits, each 0 to 9."""
    return tuple(_values(seed, count, 10))
