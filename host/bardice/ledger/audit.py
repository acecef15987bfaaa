"""What was done behind the PIN, and when."""

from dataclasses import dataclass

from bardice.errors import printable
from bardice.ledger.store import Store


@dataclass(frozen=True)
class Act:
    time: float
    text: str


class Audit:
    def __init__(self, store: Store) -> None:
        self._store = store

    def note(self, text: str) -> None:
        self._store.run(
            "INSERT INTO act (time, text) VALUES (?, ?)", self._store.clock(), printable(text)
        )

    def recent(self, limit: int = 50) -> list[Act]:
        """Newest first."""
        rows = self._store.rows("SELECT time, text FROM act ORDER BY id DESC LIMIT ?", limit)
        return [Act(*row) for row in rows]
