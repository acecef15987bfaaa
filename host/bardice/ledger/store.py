"""The SQLite connection: opening it safely, transactions, and its errors in a bar's words."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from bardice.errors import BardiceError
from bardice.ledger import schema
from bardice.ledger.faults import LedgerDamaged, LedgerFault, LedgerStopped, LedgerTooNew
from bardice.ledger.folder import backups, make_private

Clock = Callable[[], float]
Row = tuple[Any, ...]
TONIGHT = "(SELECT max(id) FROM night)"

_BUSY_SECONDS = 5
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Free some space, or replace it",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only. Make them writable",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only or forbidden. Check its owner",
    sqlite3.SQLITE_BUSY: "another program is holding it. Close that program",
}


def damaged(path: Path, why: object) -> LedgerDamaged:
    newest = next(iter(backups(path.parent)), None)
    advice = f"`bardice restore {newest}` puts the last backup back." if newest else ""
    return LedgerDamaged(f"{path} is damaged or is no ledger ({why}). {advice}".strip(), newest)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's complaints about a file into faults that say what to do."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
            raise
        # Text that cannot be decoded is reported with no code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGE:
            raise damaged(path, error) from None
        cause = _CAUSES.get(code, str(error))
        raise LedgerStopped(f"Nothing can be recorded in {path}: {cause}.") from None
    except OverflowError:
        raise BardiceError("That number is too large for the ledger.") from None
    except UnicodeDecodeError:
        raise damaged(path, "its schema is garbled") from None


def _has_log(path: Path) -> bool:
    try:
        return path.with_name(f"{path.name}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def _writable(path: Path) -> bool:
    as_now = os.access in os.supports_effective_ids
    return all(os.access(each, os.W_OK, effective_ids=as_now) for each in (path, path.parent))


def connect(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)


def peek(path: Path) -> sqlite3.Connection:
    """Open a file that nobody is writing, or its log, in a way that leaves no trace."""
    return connect(path, "mode=ro" if _has_log(path) else "immutable=1")


def _at_this_instant(db: sqlite3.Connection) -> sqlite3.Connection:
    """Whatever a running kiosk does next, this connection sees the books as they are now."""
    try:
        db.execute("PRAGMA query_only = ON")
        db.execute("BEGIN")
        db.execute("PRAGMA user_version").fetchall()
    except BaseException:
        db.close()
        raise
    return db


def is_ledger(path: Path) -> bool:
    """False for a ledger not yet made. Refuses what this version must not touch."""
    if not path.exists():
        return False
    if path.stat().st_size == 0:
        if _has_log(path) or backups(path.parent):
            raise damaged(path, "it is empty")
        return False
    with explained(path), closing(peek(path)) as db:
        db.execute("BEGIN")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (application,) = db.execute("PRAGMA application_id").fetchone()
        if version > schema.VERSION and application == schema.APPLICATION:
            raise LedgerTooNew(
                f"{path} was written by a newer bardice (format {version}; this one reads up to"
                f" {schema.VERSION}), and has not been touched. Upgrade bardice."
            )
        (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if tables and application != schema.APPLICATION:
        raise damaged(path, "it is some other database")
    return bool(tables)


class Store:
    """One connection. A statement outside a transaction is committed when it returns."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None, clock: Clock) -> None:
        self.connection = connection
        self.path = path
        self.clock = clock
        self._name = path or Path("memory")
        self._on_rollback: list[Callable[[], None]] = []

    @classmethod
    def writing(cls, path: Path, clock: Clock) -> Self:
        made = is_ledger(path)
        make_private(path)
        with explained(path):
            store = cls(connect(path, "mode=rw"), path, clock)
        try:
            store._prepare(made)
        except LedgerFault:
            store.connection.close()
            raise
        return store

    @classmethod
    def reading(cls, path: Path, clock: Clock) -> Self:
        if not is_ledger(path):
            return cls.in_memory(clock)
        if _writable(path):
            # On a full disk there is no room for the files that a shared reader needs.
            with suppress(LedgerStopped), explained(path):
                return cls(_at_this_instant(connect(path, "mode=rw")), path, clock)
        with explained(path):
            return cls(_at_this_instant(peek(path)), path, clock)

    @classmethod
    def in_memory(cls, clock: Clock) -> Self:
        store = cls(sqlite3.connect(":memory:", isolation_level=None), None, clock)
        store._prepare(made=False)
        return store

    def _prepare(self, made: bool) -> None:
        # fullfsync is what makes a sync reach the disk on macOS.
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "journal_mode=WAL"):
            self.run(f"PRAGMA {pragma}")
        if not made:
            try:
                with explained(self._name):
                    self.connection.executescript(schema.script())
            except LedgerDamaged:
                # Another command may have made it first.
                self.connection.rollback()
                if not self.value("PRAGMA user_version"):
                    raise
        # SQLite opens a read-only file without a word, and objects only to a write.
        with self.transaction():
            self.run("DELETE FROM memory WHERE key = ''")

    def run(self, sql: str, *values: object) -> int:
        """Make a change, and give the id of the row that it added."""
        with explained(self._name):
            return self.connection.execute(sql, values).lastrowid or 0

    def each(self, sql: str, *values: object) -> Iterator[Row]:
        with explained(self._name):
            cursor = self.connection.execute(sql, values)
            while rows := cursor.fetchmany(500):
                yield from rows

    def rows(self, sql: str, *values: object) -> list[Row]:
        with explained(self._name):
            return self.connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        found = self.row(sql, *values)
        return found[0] if found else None

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """SQLite keeps no checksums, so damage can also show as a value that makes no sense."""
        try:
            yield
        except LedgerFault:
            raise
        except (ValueError, TypeError, BardiceError) as error:
            raise damaged(self._name, error) from None

    def on_rollback(self, forget: Callable[[], None]) -> None:
        """Have something in memory dropped if the transaction in hand is not committed."""
        self._on_rollback.append(forget)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is stored, or none. An inner one is committed with the outermost."""
        inner = self.connection.in_transaction
        earlier = len(self._on_rollback)
        self.run("SAVEPOINT inner" if inner else "BEGIN IMMEDIATE")
        try:
            yield
            self.run("RELEASE inner" if inner else "COMMIT")
        except BaseException:
            # After a full disk SQLite may have rolled back already.
            with suppress(sqlite3.Error):
                for step in ("ROLLBACK TO inner", "RELEASE inner") if inner else ("ROLLBACK",):
                    self.connection.execute(step)
            for forget in self._on_rollback[earlier:]:
                forget()
            raise
        finally:
            if not inner:
                self._on_rollback.clear()
