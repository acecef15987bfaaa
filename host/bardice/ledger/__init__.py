"""The ledger: one SQLite file of games, throws, patrons, tabs and paired cups."""

from bardice.ledger.audit import Act
from bardice.ledger.copies import restore, start_afresh
from bardice.ledger.customs import Earned
from bardice.ledger.faults import (
    LedgerDamaged,
    LedgerFault,
    LedgerInUse,
    LedgerStopped,
    LedgerTooNew,
)
from bardice.ledger.folder import backups
from bardice.ledger.journal import Debt, Entry, EntryKind, Unit
from bardice.ledger.ledger import Ledger
from bardice.ledger.nights import Drinks, Leader, Report
from bardice.ledger.patrons import Account, Kind, tell_apart
from bardice.ledger.rack import COLOURS, PairedCup
from bardice.ledger.shelf import State, StoredGame
from bardice.ledger.sitting import Sitting
from bardice.ledger.tabs import Payment, Tab, TabKind

__all__ = [
    "COLOURS",
    "Account",
    "Act",
    "Debt",
    "Drinks",
    "Earned",
    "Entry",
    "EntryKind",
    "Kind",
    "Leader",
    "Ledger",
    "LedgerDamaged",
    "LedgerFault",
    "LedgerInUse",
    "LedgerStopped",
    "LedgerTooNew",
    "PairedCup",
    "Payment",
    "Report",
    "Sitting",
    "State",
    "StoredGame",
    "Tab",
    "TabKind",
    "Unit",
    "backups",
    "restore",
    "start_afresh",
    "tell_apart",
]
