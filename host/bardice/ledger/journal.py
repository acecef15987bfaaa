"""The entries of the tabs. Nothing here is ever changed: a mistake is reversed by a new entry."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import groupby

from bardice.errors import BardiceError
from bardice.ledger.patrons import Account, Patrons
from bardice.ledger.store import TONIGHT, Store

LARGEST_DEBT = 10**14


class Unit(StrEnum):
    """What a game is played for. Units are never added together."""

    FUN = "fun"
    DRINKS = "drinks"
    MONEY = "money"


class EntryKind(StrEnum):
    GAME = "game"
    ROUND = "round"
    PAID = "paid"
    FORGIVEN = "forgiven"
    CARRIED = "carried"
    RUNG_UP = "rung-up"
    REVERSAL = "reversal"
    CORRECTION = "correction"


@dataclass(frozen=True)
class Debt:
    """A debit and its credit. A payment is entered as a debt the other way."""

    debtor: Account
    creditor: Account
    amount: int
    unit: Unit
    tab: int

    def backwards(self) -> "Debt":
        return replace(self, debtor=self.creditor, creditor=self.debtor)


@dataclass(frozen=True)
class Entry:
    id: int
    time: float
    kind: EntryKind
    game: int | None
    note: str
    debts: tuple[Debt, ...]
    reversed: bool


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store

    def enter(
        self,
        kind: EntryKind,
        debts: Iterable[Debt],
        note: str = "",
        game: int | None = None,
        reverses: int | None = None,
    ) -> int | None:
        """Give the new entry's id, or None if there was nothing to enter."""
        debts = list(debts)
        if not debts:
            return None
        if not all(type(debt.amount) is int and 0 < debt.amount <= LARGEST_DEBT for debt in debts):
            raise BardiceError(f"An amount is a whole number from 1 to {LARGEST_DEBT:,}.")
        with self._store.transaction():
            entry = self._store.run(
                "INSERT INTO entry (time, night, kind, game, reverses, note)"
                f" VALUES (?, {TONIGHT}, ?, ?, ?, ?)",
                *(self._store.clock(), kind, game, reverses, note),
            )
            for debt in debts:
                self._store.run(
                    "INSERT INTO debt VALUES (?, ?, ?, ?, ?, ?)",
                    *(entry, debt.tab, debt.unit, debt.debtor.id, debt.creditor.id, debt.amount),
                )
        return entry

    def reverse(self, entry: Entry, note: str) -> None:
        if entry.reversed:
            raise BardiceError(f"Entry {entry.id} has been reversed already.")
        # To reverse a reversal is to enter the debt afresh.
        kind = EntryKind.CORRECTION if entry.kind is EntryKind.REVERSAL else EntryKind.REVERSAL
        self.enter(kind, (debt.backwards() for debt in entry.debts), note, entry.game, entry.id)

    def reverse_game(self, game: int, note: str) -> None:
        """Take back whatever still stands of a game's debts, corrections included."""
        for entry in list(self._select("entry.game = ?", game)):
            if not entry.reversed and entry.kind is not EntryKind.REVERSAL:
                self.reverse(entry, note)

    def get(self, entry: int) -> Entry:
        for found in list(self._select("entry.id = ?", entry)):
            return found
        raise BardiceError(f"There is no entry {entry}.")

    def recent(self, tab: int | None, limit: int) -> list[Entry]:
        """Newest first."""
        if tab is None:
            ids, values = "SELECT id FROM entry ORDER BY id DESC LIMIT ?", [limit]
        else:
            ids = "SELECT DISTINCT entry FROM debt WHERE tab = ? ORDER BY entry DESC LIMIT ?"
            values = [tab, limit]
        return list(self._select(f"entry.id IN ({ids})", *values))[::-1]

    def all(self) -> Iterator[Entry]:
        """Oldest first."""
        return self._select("1")

    def _select(self, where: str, *values: object) -> Iterator[Entry]:
        account = cache(Patrons(self._store).get)
        rows = self._store.each(
            "SELECT entry.id, time, kind, game, note,"
            " EXISTS (SELECT 1 FROM entry AS later WHERE later.reverses = entry.id),"
            " debtor, creditor, amount, unit, tab"
            f" FROM entry JOIN debt ON debt.entry = entry.id WHERE {where}"
            " ORDER BY entry.id, debt.rowid",
            *values,
        )
        with self._store.decoding():
            for (id, time, kind, game, note, undone), lines in groupby(rows, lambda row: row[:6]):
                debts = tuple(
                    Debt(account(debtor), account(creditor), amount, Unit(unit), tab)
                    for *_, debtor, creditor, amount, unit, tab in lines
                )
                yield Entry(id, time, EntryKind(kind), game, note, debts, bool(undone))
