"""Putting the firmware on a board, so that a pulled cable leaves the old one or the new."""

from bardice.cups.flashing.compiler import Build, build
from bardice.cups.flashing.image import check_image, write_image
from bardice.cups.flashing.plug import Plug, choose_plug
from bardice.cups.flashing.steps import Flashed, Progress, install

__all__ = [
    "Build",
    "Flashed",
    "Plug",
    "Progress",
    "build",
    "check_image",
    "choose_plug",
    "install",
    "write_image",
]
