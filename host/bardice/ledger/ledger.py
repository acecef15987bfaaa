"""An open ledger, and its parts."""

import time
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Self

from bardice.ledger.audit import Audit
from bardice.ledger.copies import back_up
from bardice.ledger.customs import Customs
from bardice.ledger.folder import LEDGER, lock
from bardice.ledger.games import Games
from bardice.ledger.memory import Memory
from bardice.ledger.nights import Nights
from bardice.ledger.patrons import Patrons
from bardice.ledger.pin import Pin
from bardice.ledger.rack import Rack
from bardice.ledger.store import Clock, Store
from bardice.ledger.tabs import Tabs


class Ledger:
    """Whatever a call changes is on disk when it returns. It belongs to one thread."""

    def __init__(self, store: Store, held: ExitStack | None = None) -> None:
        self._store = store
        self._held = held or ExitStack()
        self._held.callback(store.connection.close)
        self.audit = Audit(store)
        self.cups = Rack(store)
        self.customs = Customs(store)
        self.games = Games(store)
        self.memory = Memory(store)
        self.nights = Nights(store)
        self.patrons = Patrons(store)
        self.pin = Pin(store)
        self.tabs = Tabs(store)

    @classmethod
    def open(cls, folder: Path, *, kiosk: bool = False, clock: Clock = time.time) -> Self:
        """Open it for writing, and make it if there is none. One kiosk at a time may."""
        with ExitStack() as held:
            if kiosk:
                held.callback(lock(folder).close)
            return cls(Store.writing(folder / LEDGER, clock), held.pop_all())

    @classmethod
    def read(cls, folder: Path) -> Self:
        """The books as they are at this instant. A folder with no ledger reads as empty."""
        return cls(Store.reading(folder / LEDGER, time.time))

    @classmethod
    def scratch(cls, clock: Clock = time.time) -> Self:
        """A ledger in memory, for games that must leave no trace."""
        return cls(Store.in_memory(clock))

    def transaction(self) -> AbstractContextManager[None]:
        """Make the calls inside one commit: all of them are stored, or none."""
        return self._store.transaction()

    def back_up(self, target: Path) -> None:
        back_up(self._store, target)

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
