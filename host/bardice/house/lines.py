"""Finding a setting's line, which a TOML parser does not keep."""

import re
import tomllib
from collections.abc import Sequence

_KEY = re.compile(r"""\s*(?:"(?:\\.|[^"\\])*"|'[^']*'|[^="'#])+(?==)""")


def line_of(text: str, keys: Sequence[str], word: str = "") -> int:
    """The line that sets most of this chain of keys, or from there the first to hold `word`."""
    lines = text.split("\n")
    section: list[str] = []
    best, found = 0, 0
    for number, line in enumerate(lines):
        if line.lstrip().startswith("["):
            chain = section = _chain(line) or section
        else:
            key = _KEY.match(line.lstrip())
            chain = section + _chain(f"{key[0]}=0") if key else []
        shared = min(len(chain), len(keys))
        if shared > best and chain[:shared] == list(keys[:shared]):
            best, found = shared, number
    quoted = re.compile(f"""["']{re.escape(word)}["']""")
    if word and word not in keys:
        found = next((n for n in range(found, len(lines)) if quoted.search(lines[n])), found)
    return found + 1


def _chain(line: str) -> list[str]:
    try:
        inner: object = tomllib.loads(line)
    except (ValueError, RecursionError):
        return []
    keys = []
    while isinstance(inner, dict) and inner:
        key, inner = next(iter(inner.items()))
        keys.append(key)
    return keys
