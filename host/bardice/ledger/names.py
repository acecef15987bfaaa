"""Names as people type them, made fit to store and to show."""

import unicodedata
from collections.abc import Container
from itertools import count

from bardice.errors import BardiceError, printable

LONGEST_NAME = 40


def plain_name(typed: str) -> str:
    """One line of text in any script, with nothing in it that a terminal would obey."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BardiceError(f"A name has 1 to {LONGEST_NAME} characters; this has {len(name)}.")
    return printable(name)


def unlike(name: str, taken: Container[str]) -> str:
    """The name, numbered if it is among the case-folded names taken: Ann, Ann 2, Ann 3."""
    tries = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(tried for tried in tries if tried.casefold() not in taken)
