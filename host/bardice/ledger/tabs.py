"""Who owes whom, and the ways that a debt ends."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from bardice.errors import BardiceError
from bardice.ledger.audit import Audit
from bardice.ledger.clearing import Transfer, fewest_payments
from bardice.ledger.journal import Debt, Entry, EntryKind, Journal, Unit
from bardice.ledger.patrons import HOUSE, Account, Kind, Patrons
from bardice.ledger.store import Store


class TabKind(StrEnum):
    PARTY = "party"
    DEMO = "demo"
    CARRIED = "carried"  # between two people, from one visit to the next
    HOUSE = "house"  # between a patron and the house
    TILL = "till"  # a patron's double or nothings tonight, which go on his bill


@dataclass(frozen=True)
class Tab:
    id: int
    kind: TabKind


@dataclass(frozen=True)
class Payment:
    payer: Account
    payee: Account
    amount: int
    unit: Unit

    def on(self, tab: int) -> Debt:
        """The debt that this would pay."""
        return Debt(self.payer, self.payee, self.amount, self.unit, tab)


@dataclass(frozen=True)
class Standing:
    """All open tabs together, in one unit. Whoever is owed has a positive balance."""

    balances: Mapping[Account, int]
    payments: tuple[Payment, ...]


def _spelt(debt: Debt) -> str:
    unit = "cents" if debt.unit is Unit.MONEY else "in drinks"
    return f"{debt.debtor.name} to {debt.creditor.name}, {debt.amount} {unit}"


class Tabs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._journal = Journal(store)
        self._account = Patrons(store).get

    def party(self) -> int:
        """Open a tab for people who have just sat down."""
        return self._store.run("INSERT INTO tab (kind) VALUES (?)", TabKind.PARTY)

    def get(self, tab: int) -> Tab:
        kind = self._store.value("SELECT kind FROM tab WHERE id = ?", tab)
        if kind is None:
            raise BardiceError(f"There is no tab {tab}.")
        return Tab(tab, TabKind(kind))

    def open(self) -> list[Tab]:
        """The tabs with anything owing, newest first."""
        rows = self._store.rows(
            "SELECT id, kind FROM tab WHERE id IN (SELECT tab FROM balance) ORDER BY id DESC"
        )
        return [Tab(id, TabKind(kind)) for id, kind in rows]

    def balances(self, tab: int, unit: Unit) -> dict[Account, int]:
        """Positive for whoever is owed. Whoever is square is left out."""
        return {self._account(who): amount for who, amount in self._owed(tab, unit).items()}

    def payments(self, tab: int) -> list[Payment]:
        """The fewest that clear the tab: money, then drinks."""
        met = self._met(tab)
        return [
            payment
            for unit in (Unit.MONEY, Unit.DRINKS)
            for payment in self._named(fewest_payments(self._owed(tab, unit), met), unit)
        ]

    def standing(self, unit: Unit) -> Standing:
        among_patrons: Counter[int] = Counter()
        with_house: Counter[int] = Counter()
        met: list[tuple[int, int]] = []
        for tab in self.open():
            owed = self._owed(tab.id, unit)
            if HOUSE in owed:
                with_house.update(owed)
            elif owed:
                among_patrons.update(owed)
                met += self._met(tab.id)
        transfers = fewest_payments(among_patrons, met) + [
            Transfer(who, HOUSE, -amount) if amount < 0 else Transfer(HOUSE, who, amount)
            for who, amount in sorted(with_house.items())
            if amount and who != HOUSE
        ]
        involved = sorted({who for transfer in transfers for who in transfer[:2]})
        balances = {self._account(who): among_patrons[who] + with_house[who] for who in involved}
        return Standing(balances, tuple(self._named(transfers, unit)))

    def entries(self, tab: int | None = None, limit: int = 50) -> list[Entry]:
        """The latest on one tab, or on all. Newest first."""
        return self._journal.recent(tab, limit)

    def history(self) -> Iterator[Entry]:
        """Every entry ever made, oldest first."""
        return self._journal.all()

    def settle(self, tab: int, how: EntryKind = EntryKind.PAID) -> list[Payment]:
        """Mark everything paid, and give the payments that did it."""
        with self._store.transaction():
            payments = self.payments(tab)
            self._end(tab, payments, how)
        return payments

    def pay(self, tab: int, payment: Payment) -> None:
        """Mark one of the tab's payments made, or a part of it."""
        with self._store.transaction():
            self._end(tab, [self._due(tab, payment)], EntryKind.PAID)

    def forgive(self, tab: int, payment: Payment) -> None:
        with self._store.transaction():
            self._end(tab, [self._due(tab, payment)], EntryKind.FORGIVEN)

    def carry_over(self, tab: int, payment: Payment) -> None:
        """Take a debt off a party's tab, and keep it on the regular's name."""
        payer = self._account(payment.payer.id)
        if payer.kind is not Kind.REGULAR:
            raise BardiceError(f"{payer.name} is not a regular, so has no name to carry it on.")
        if self.get(tab).kind is not TabKind.PARTY:
            raise BardiceError("Only a debt on a party's tab can be carried over.")
        with self._store.transaction():
            debt = self._due(tab, payment).on(tab)
            carried = self.between(TabKind.CARRIED, payer, payment.payee)
            self._journal.enter(EntryKind.CARRIED, [debt.backwards(), replace(debt, tab=carried)])
            Audit(self._store).note(f"Carried over {_spelt(debt)}")

    def correct(self, entry: int, amount: int = 0) -> None:
        """Reverse an entry. Given an amount, enter its one debt again at that amount."""
        with self._store.transaction():
            wrong = self._journal.get(entry)
            if amount and (len(wrong.debts) > 1 or wrong.kind is EntryKind.REVERSAL):
                raise BardiceError(f"Entry {entry} is not one debt, so it can only be reversed.")
            note = f"corrects entry {entry}"
            self._journal.reverse(wrong, note)
            was = "; ".join(map(_spelt, wrong.debts))
            if amount:
                right = replace(wrong.debts[0], amount=amount)
                self._journal.enter(EntryKind.CORRECTION, [right], note, wrong.game)
                Audit(self._store).note(f"Corrected entry {entry} ({was}) to {amount}")
            else:
                Audit(self._store).note(f"Reversed entry {entry} ({was})")

    def between(self, kind: TabKind, one: Account, other: Account) -> int:
        """The tab of this kind that stands between two accounts, opened if need be."""
        return self._find_or_open(kind, *sorted((one.id, other.id)))

    def demo(self) -> int:
        """The one tab that all demos share."""
        return self._find_or_open(TabKind.DEMO, None, None)

    def introduce(self, tab: int, players: Iterable[Account]) -> None:
        """These have sat in one game, and so may be asked to pay each other."""
        for pair in combinations(sorted({player.id for player in players} - {HOUSE}), 2):
            self._store.run("INSERT OR IGNORE INTO met VALUES (?, ?, ?)", tab, *pair)

    def debts_of(
        self, tab: int, net: Mapping[Account, int], unit: Unit, with_house: TabKind = TabKind.HOUSE
    ) -> list[Debt]:
        """Turn a result into debts between its players.

        Those with the house are kept off the party's tab, so that nothing is paid through it.
        """
        owed = {account.id: amount for account, amount in net.items()}
        return [
            payment.on(self.between(with_house, payment.payer, payment.payee))
            if HOUSE in (payment.payer.id, payment.payee.id)
            else payment.on(tab)
            for payment in self._named(fewest_payments(owed), unit)
        ]

    def _find_or_open(self, kind: TabKind, first: int | None, second: int | None) -> int:
        found: int | None = self._store.value(
            "SELECT id FROM tab WHERE kind = ? AND first IS ? AND second IS ?", kind, first, second
        )
        return found or self._store.run(
            "INSERT INTO tab (kind, first, second) VALUES (?, ?, ?)", kind, first, second
        )

    def _owed(self, tab: int, unit: Unit) -> dict[int, int]:
        sql = "SELECT account, amount FROM balance WHERE tab = ? AND unit = ?"
        return dict(self._store.rows(sql, tab, unit))

    def _met(self, tab: int) -> list[tuple[int, int]]:
        return self._store.rows(
            "SELECT first, second FROM met WHERE tab = ? UNION ALL"
            " SELECT first, second FROM tab WHERE id = ? AND first IS NOT NULL",
            *(tab, tab),
        )

    def _named(self, transfers: Iterable[Transfer], unit: Unit) -> list[Payment]:
        return [
            Payment(self._account(payer), self._account(payee), amount, unit)
            for payer, payee, amount in transfers
        ]

    def _due(self, tab: int, payment: Payment) -> Payment:
        """Refuse more than is owed, so that a second tap cannot pay a debt twice."""
        owed = [due for due in self.payments(tab) if replace(due, amount=payment.amount) == payment]
        if not owed or payment.amount > owed[0].amount:
            how_much = "less than that" if owed else "nothing on this tab"
            raise BardiceError(f"{payment.payer.name} owes {payment.payee.name} {how_much}.")
        return payment

    def _end(self, tab: int, payments: list[Payment], how: EntryKind) -> None:
        behind_pin = self.get(tab).kind is not TabKind.PARTY and how is not EntryKind.RUNG_UP
        # An entry each, so that one can be corrected without the others.
        for payment in payments:
            self._journal.enter(how, [payment.on(tab).backwards()])
            if behind_pin:
                Audit(self._store).note(f"Marked {how} {_spelt(payment.on(tab))}")
