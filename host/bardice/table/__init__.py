"""The referee: seats, whose cup is live, roll or no roll. It knows no game by name."""

from bardice.table.exhibition import Exhibition
from bardice.table.faults import GameFailed
from bardice.table.news import (
    Changed,
    Earned,
    Ended,
    Failed,
    Moved,
    News,
    NoRoll,
    Overruled,
    Refreshed,
    Sat,
    Shook,
    Started,
    Stopped,
    Threw,
)
from bardice.table.party import LEVELS, MOST_STOOLS
from bardice.table.public import (
    Colour,
    CupState,
    GameState,
    Lead,
    Owing,
    Proposal,
    Revenge,
    SeatState,
    Sequel,
    Stool,
    Vote,
)
from bardice.table.referee import Referee
from bardice.table.stakes import stake_of
from bardice.table.table import Table

__all__ = [
    "LEVELS",
    "MOST_STOOLS",
    "Changed",
    "Colour",
    "CupState",
    "Earned",
    "Ended",
    "Exhibition",
    "Failed",
    "GameFailed",
    "GameState",
    "Lead",
    "Moved",
    "News",
    "NoRoll",
    "Overruled",
    "Owing",
    "Proposal",
    "Referee",
    "Refreshed",
    "Revenge",
    "Sat",
    "SeatState",
    "Sequel",
    "Shook",
    "Started",
    "Stool",
    "Stopped",
    "Table",
    "Threw",
    "Vote",
    "stake_of",
]
