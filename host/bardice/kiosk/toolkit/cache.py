"""Pictures are drawn once and kept, within a budget, so that a long night does not grow."""

import ctypes
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

_P = ParamSpec("_P")
_M_MMAP_THRESHOLD = -3  # a block at least this large is mapped on its own


def give_back_dropped_pictures() -> None:
    """glibc keeps freed memory, and pictures of every size would riddle its heap with holes."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 32 * 1024)


def _weight(picture: Surface) -> int:
    return picture.get_pitch() * picture.get_height()


def kept(megabytes: float) -> Callable[[Callable[_P, Surface]], Callable[_P, Surface]]:
    """Like `lru_cache`, but bounded by the pictures' bytes. Callers must not draw on them."""

    def keeping(draw: Callable[_P, Surface]) -> Callable[_P, Surface]:
        pictures: OrderedDict[Hashable, Surface] = OrderedDict()
        spare = megabytes * 2**20

        @wraps(draw)
        def fetch(*args: _P.args, **kwargs: _P.kwargs) -> Surface:
            nonlocal spare
            key = (args, *kwargs.items())
            if key in pictures:
                pictures.move_to_end(key)
                return pictures[key]
            picture = pictures[key] = draw(*args, **kwargs)
            spare -= _weight(picture)
            while spare < 0 and len(pictures) > 1:
                spare += _weight(pictures.popitem(last=False)[1])
            return picture

        return fetch

    return keeping
