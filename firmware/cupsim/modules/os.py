"""The unix port's files, with the chip's random source."""

from os import listdir, mkdir, remove, rename, rmdir, stat

from cupsim.modules.chip import CHIP

__all__ = ["listdir", "mkdir", "remove", "rename", "rmdir", "stat", "urandom"]


def urandom(count: int) -> bytes:
    return CHIP.hardware.random(count)
