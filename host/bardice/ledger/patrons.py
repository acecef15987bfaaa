"""Everybody who can sit, win or owe."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from bardice.errors import BardiceError
from bardice.ledger.audit import Audit
from bardice.ledger.names import plain_name, unlike
from bardice.ledger.store import Store

HOUSE = 1


class Kind(StrEnum):
    """Of namesakes, the kind listed first keeps the plain name."""

    HOUSE = "house"
    REGULAR = "regular"
    GUEST = "guest"
    COMPUTER = "computer"
    DEMO = "demo"


@dataclass(frozen=True)
class Account:
    """The same account, whatever it has been renamed to."""

    id: int
    name: str = field(compare=False)
    kind: Kind = field(compare=False)
    waiver: bool = field(default=False, compare=False)


def tell_apart(accounts: Sequence[Account]) -> list[str]:
    """A different name for each."""
    taken = {account.name.casefold() for account in accounts}
    kept: set[str] = set()
    names = {}
    for account in sorted(accounts, key=lambda a: (list(Kind).index(a.kind), a.id)):
        name = account.name
        if name.casefold() in kept:
            name = unlike(f"{name} (demo)" if account.kind is Kind.DEMO else name, taken)
            taken.add(name.casefold())
        kept.add(name.casefold())
        names[account] = name
    return [names[account] for account in accounts]


class Patrons:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, account: int) -> Account:
        found = self._select("id = ?", account)
        if not found:
            raise BardiceError(f"There is no account {account}.")
        return found[0]

    def house(self) -> Account:
        return self.get(HOUSE)

    def regulars(self) -> list[Account]:
        """Whoever played last comes first."""
        return self._select("kind = ? ORDER BY last_game DESC, id DESC", Kind.REGULAR)

    def guest(self, name: str) -> Account:
        """Somebody new, who is not offered on later visits."""
        return self._add(plain_name(name), Kind.GUEST)

    def regular(self, name: str) -> Account:
        """Somebody new, to be remembered. A second Ann becomes Ann 2."""
        return self._add(self._unlike_regulars(plain_name(name)), Kind.REGULAR)

    def computer(self, name: str) -> Account:
        return self._find_or_add(plain_name(name), Kind.COMPUTER)

    def demo(self, name: str) -> Account:
        return self._find_or_add(plain_name(name), Kind.DEMO)

    def rename(self, account: int, name: str) -> Account:
        """Past games keep the name that they were played under."""
        return self._rewrite(account, plain_name(name), self._patron(account).kind)

    def remember(self, account: int) -> Account:
        return self._rewrite(account, self._patron(account).name, Kind.REGULAR)

    def forget(self, account: int) -> Account:
        """Take a regular off the list. His debts stand."""
        return self._rewrite(account, self._patron(account).name, Kind.GUEST)

    def grant_waiver(self, account: int, on: bool = True) -> Account:
        name = self.get(account).name
        with self._store.transaction():
            self._store.run("UPDATE account SET waiver = ? WHERE id = ?", on, account)
            Audit(self._store).note(f"{'Granted' if on else 'Withdrew'} the waiver for {name}")
        return self.get(account)

    def _patron(self, account: int) -> Account:
        found = self.get(account)
        if found.kind not in (Kind.GUEST, Kind.REGULAR):
            raise BardiceError(f"{found.name} is not a patron.")
        return found

    def _rewrite(self, account: int, name: str, kind: Kind) -> Account:
        if kind is Kind.REGULAR:
            name = self._unlike_regulars(name, besides=account)
        self._store.run("UPDATE account SET name = ?, kind = ? WHERE id = ?", name, kind, account)
        return self.get(account)

    def _unlike_regulars(self, name: str, besides: int | None = None) -> str:
        return unlike(name, {one.name.casefold() for one in self.regulars() if one.id != besides})

    def _find_or_add(self, name: str, kind: Kind) -> Account:
        found = self._select("kind = ? AND name = ?", kind, name)
        return found[0] if found else self._add(name, kind)

    def _add(self, name: str, kind: Kind) -> Account:
        added = self._store.run("INSERT INTO account (name, kind) VALUES (?, ?)", name, kind)
        return Account(added, name, kind)

    def _select(self, where: str, *values: object) -> list[Account]:
        rows = self._store.rows(
            f"SELECT id, name, kind, waiver FROM account WHERE {where}", *values
        )
        with self._store.decoding():
            return [Account(id, name, Kind(kind), bool(waiver)) for id, name, kind, waiver in rows]
