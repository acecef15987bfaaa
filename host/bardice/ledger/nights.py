"""A night's trade: its leaders, its closing report and its backup."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bardice.ledger.audit import Audit
from bardice.ledger.copies import nightly
from bardice.ledger.journal import EntryKind
from bardice.ledger.patrons import HOUSE, Account, Patrons
from bardice.ledger.store import TONIGHT, Store
from bardice.ledger.tabs import Payment, TabKind, Tabs

# A night that nobody closes ends by itself.
QUIET_SECONDS = 6 * 3600
LONGEST_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Leader:
    account: Account
    wins: int
    games: int


@dataclass(frozen=True)
class Drinks:
    count: int
    value: int


@dataclass(frozen=True)
class Report:
    """`given` and `doubled` are double or nothing's drinks, each valued at its list price."""

    night: int
    began: float | None
    games: int
    abandoned: int
    voided: int
    unfinished: int
    given: Drinks
    doubled: Drinks
    owing: tuple[Payment, ...]
    missing: tuple[str, ...]
    flat: tuple[str, ...]

    @property
    def house_net(self) -> int:
        """What double or nothing made the house, against selling the same drinks."""
        return self.doubled.value - self.given.value


class Nights:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tabs = Tabs(store)

    def leaders(self, limit: int = 5) -> list[Leader]:
        """Tonight's patrons with the most wins; between equals, whoever needed fewer games."""
        rows = self._store.rows(
            "SELECT account.id, sum(won) AS wins, count(*) AS games FROM game"
            " JOIN seat ON seat.game = game.id JOIN account ON account.id = seat.account"
            f" WHERE night = {TONIGHT} AND state = 'finished' AND kind IN ('regular', 'guest')"
            " GROUP BY account.id HAVING wins ORDER BY wins DESC, games, account.id LIMIT ?",
            limit,
        )
        return [Leader(Patrons(self._store).get(who), wins, games) for who, wins, games in rows]

    def report(self, missing: Sequence[str] = (), flat: Sequence[str] = (), ago: int = 0) -> Report:
        """Tonight so far, or an earlier night. Only the table knows the cups missing or flat."""
        night = self._store.value(f"SELECT {TONIGHT}") - ago
        states: dict[str, int] = dict(
            self._store.rows(
                "SELECT state, count(*) FROM game WHERE night = ? AND NOT demo GROUP BY state",
                night,
            )
        )
        tabs = [tab for tab in self._tabs.open() if tab.kind not in (TabKind.DEMO, TabKind.TILL)]
        return Report(
            night=night,
            began=self._store.value("SELECT began FROM night WHERE id = ?", night),
            games=states.get("finished", 0),
            abandoned=states.get("abandoned", 0),
            voided=states.get("voided", 0),
            unfinished=states.get("playing", 0) + states.get("aside", 0),
            given=self._drinks(night, "net < 0"),
            doubled=self._drinks(night, "net > 0"),
            owing=tuple(payment for tab in tabs for payment in self._tabs.payments(tab.id)),
            missing=tuple(missing),
            flat=tuple(flat),
        )

    def close(self, missing: Sequence[str] = (), flat: Sequence[str] = ()) -> Report:
        """End the night, and back the ledger up. Patrons' debts stay as they are."""
        with self._store.transaction():
            report = self.report(missing, flat)
            self._end()
            cups = [f"{name} is missing" for name in missing] + [f"{name} is flat" for name in flat]
            Audit(self._store).note("; ".join([f"Closed night {report.night}", *cups]))
        self.back_up_if_due()
        return report

    def back_up_if_due(self) -> Path | None:
        """Make the backup of a night that is over and has none. It reads the whole ledger."""
        self._end_if_over()
        due = "ended IS NOT NULL AND NOT backed_up"
        if self._store.path is None or not self._store.row(f"SELECT 1 FROM night WHERE {due}"):
            return None
        made = nightly(self._store, self._store.path.parent)
        self._store.run(f"UPDATE night SET backed_up = 1 WHERE {due}")
        return made

    def note_play(self) -> None:
        """A game is starting, which may be the first of a new night."""
        self._end_if_over()
        now = self._store.clock()
        self._store.run(
            f"UPDATE night SET began = coalesce(began, ?), last_active = ? WHERE id = {TONIGHT}",
            *(now, now),
        )

    def _end_if_over(self) -> None:
        # A clock put back by hours counts as one put forward: it could otherwise never end.
        now = self._store.clock()
        if self._store.value(
            f"SELECT abs(? - last_active) > ? OR ? - began > ? FROM night WHERE id = {TONIGHT}",
            *(now, QUIET_SECONDS, now, LONGEST_SECONDS),
        ):
            with self._store.transaction():
                self._end()

    def _end(self) -> None:
        for tab in self._tabs.open():
            if tab.kind is TabKind.TILL:
                self._tabs.settle(tab.id, EntryKind.RUNG_UP)
        self._store.run(f"UPDATE night SET ended = ? WHERE id = {TONIGHT}", self._store.clock())
        self._store.run("INSERT INTO night DEFAULT VALUES")

    def _drinks(self, night: int, outcome: str) -> Drinks:
        [(count, value)] = self._store.rows(
            "SELECT count(*), coalesce(sum(abs(net)), 0) FROM game JOIN seat ON seat.game = game.id"
            " WHERE night = ? AND state = 'finished' AND drink IS NOT NULL AND account = ?"
            f" AND {outcome}",
            *(night, HOUSE),
        )
        return Drinks(count, value)
