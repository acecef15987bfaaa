"""A record is a whole game in plain text, short enough for a napkin."""

from bardice.records.reading import BadRecord, load, load_unfinished, read
from bardice.records.standing import scoresheet, standing
from bardice.records.writing import lines, narrate, write

__all__ = [
    "BadRecord",
    "lines",
    "load",
    "load_unfinished",
    "narrate",
    "read",
    "scoresheet",
    "standing",
    "write",
]
