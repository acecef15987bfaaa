"""The ledger's files in the data folder, and the lock that keeps it to one kiosk."""

import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from bardice.ledger.faults import LedgerInUse, LedgerStopped

LEDGER = "ledger.sqlite"
BACKUPS = "backups"
_LOCK = "kiosk.lock"
_NIGHTLY = re.compile(r"night-(\d+)-[\d-]+\.sqlite")


def backups(folder: Path) -> list[Path]:
    """The nightly backups, newest first. They go by number, since a clock can be wrong."""
    found = [path for path in (folder / BACKUPS).glob("night-*") if _NIGHTLY.fullmatch(path.name)]
    return sorted(found, key=backup_number, reverse=True)


def backup_number(path: Path) -> int:
    return int(path.name.split("-")[1])


def make_private(path: Path) -> None:
    """See that there is a file, if only an empty one, and that only its owner can read it."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any handle on an open database would drop this process's locks on it.
        if not path.exists():
            path.touch(mode=0o600)
        # One that was copied in by hand; on a disk without modes, it stays as it is.
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)
    except FileExistsError:
        raise LedgerStopped(f"{path.parent} is a file, and a folder is needed.") from None
    except OSError as error:
        raise LedgerStopped(f"Cannot write in {path.parent}: {error.strerror}.") from None


def lock(folder: Path) -> sqlite3.Connection:
    """Hold the folder until the result is closed, or this process dies.

    It is SQLite's own lock on an empty file, and so is the same on every system.
    """
    make_private(folder / _LOCK)
    held = None
    try:
        held = sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None)
        held.execute("PRAGMA journal_mode = MEMORY")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if held:
            held.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise LedgerInUse(
                f"A kiosk is already running on the ledger in {folder}. Close it first."
            ) from None
        why = f"its folder is read-only, or the disk is full ({error})"
        raise LedgerStopped(f"Cannot lock {folder / _LOCK}: {why}.") from None
    return held
