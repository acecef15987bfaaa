"""What can go wrong that a user can act on. Each message is one line that names the cause."""

import unicodedata

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_TEXT_DIRECTION = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class BardiceError(Exception):
    """Bad input, or a fault in the surroundings. A command ends with status 2."""


class CheckFailed(BardiceError):
    """Something was checked and does not hold. A command ends with status 1."""


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey instead of showing."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in _UNPRINTABLE or char in _TEXT_DIRECTION
        else char
        for char in text
    )
