"""Backups, and putting one back. No ledger is ever overwritten without a copy being kept."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from bardice.errors import BardiceError
from bardice.ledger.audit import Audit
from bardice.ledger.faults import LedgerDamaged, LedgerStopped
from bardice.ledger.folder import BACKUPS, LEDGER, backup_number, backups, lock, make_private
from bardice.ledger.store import Store, connect, damaged, explained, is_ledger, peek

NIGHTS_KEPT = 30


def _sync(path: Path) -> None:
    # Windows cannot open a folder, and syncs only what is open for writing.
    if path.is_file() or os.name == "posix":
        handle = os.open(path, os.O_RDWR if path.is_file() else os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def _whole_or_not_at_all(target: Path) -> Iterator[Path]:
    """Give an empty private file, which becomes `target` only once it is complete and synced."""
    draft = _beside(target, ".partial")
    try:
        draft.unlink(missing_ok=True)
        make_private(draft)
        try:
            yield draft
            _sync(draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        _sync(target.parent)
    except OSError as error:
        raise LedgerStopped(f"Cannot write {target}: {error.strerror}.") from None


def _check(db: sqlite3.Connection, path: Path) -> None:
    with explained(path):
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def _copy(source: sqlite3.Connection, path: Path, target: Path) -> None:
    """Write one self-contained file, unless the source, which is at `path`, is damaged."""
    _check(source, path)
    with (
        _whole_or_not_at_all(target) as draft,
        explained(target),
        closing(connect(draft, "mode=rw")) as copy,
    ):
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def back_up(store: Store, target: Path) -> None:
    """Copy the ledger as it is at one instant. An earlier backup is all that it will replace."""
    if store.path is None:
        raise BardiceError("There is no ledger to back up: no game has been played here.")
    if target.is_dir():
        raise BardiceError(f"{target} is a folder. Name a file, such as {target / 'copy.sqlite'}.")
    if not target.parent.is_dir():
        raise BardiceError(f"There is no folder {target.parent}.")
    if target.exists():
        if target.samefile(store.path) or _beside(target, "-wal").exists():
            raise BardiceError(f"{target} is a ledger in use. Name another file.")
        if not target.is_file() or (target.stat().st_size and not _holds_a_ledger(target)):
            raise BardiceError(f"{target} exists and is not a backup. Name another file.")
    elif target.resolve() in (_beside(store.path.resolve(), end) for end in ("-wal", "-shm")):
        raise BardiceError(f"{target} is a part of the ledger. Name another file.")
    _copy(store.connection, store.path, target)


def _holds_a_ledger(path: Path) -> bool:
    try:
        return is_ledger(path)
    except LedgerDamaged:
        return False


def nightly(store: Store, folder: Path) -> Path:
    """Add to the nightly backups, and only then drop the oldest."""
    earlier = backups(folder)
    number = backup_number(earlier[0]) + 1 if earlier else 1
    day = time.strftime("%Y-%m-%d", time.localtime(store.clock()))
    target = folder / BACKUPS / f"night-{number:04}-{day}.sqlite"
    for cut_off in list(target.parent.glob("night-*.partial")):
        cut_off.unlink()
    _copy(store.connection, folder / LEDGER, target)
    for old in earlier[NIGHTS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return target


def restore(folder: Path, backup: Path) -> Path | None:
    """Put a backup in the ledger's place. Gives where the old ledger now is, if there was one."""
    ledger = folder / LEDGER
    if not backup.is_file():
        raise BardiceError(f"There is no file {backup}.")
    if ledger.exists() and backup.samefile(ledger):
        raise BardiceError(f"{backup} is the ledger itself. Name a backup.")
    if not _holds_a_ledger(backup):
        raise BardiceError(f"{backup} is damaged, or is not a backup. Nothing was changed.")
    with closing(lock(folder)), closing(peek(backup)) as source:
        try:
            _check(source, backup)
        except LedgerDamaged:
            raise BardiceError(f"{backup} is damaged. Nothing was changed.") from None
        try:
            kept = _write_over(ledger, source)
        except LedgerDamaged:
            kept = _keep_damaged(ledger)
            _copy(source, backup, ledger)
        _note(ledger, f"Restored {backup}", kept)
    return kept


def start_afresh(folder: Path) -> Path | None:
    """Set a damaged ledger aside, and begin an empty one. Gives where the old one now is."""
    ledger = folder / LEDGER
    with closing(lock(folder)):
        kept = _keep_damaged(ledger) if ledger.exists() else None
        with closing(Store.in_memory(time.time).connection) as empty:
            _copy(empty, ledger, ledger)
        _note(ledger, "Began a new ledger", kept)
    return kept


def _write_over(ledger: Path, source: sqlite3.Connection) -> Path | None:
    """Replace a sound ledger's contents in one transaction, which a power cut cannot halve."""
    kept = _free_name(ledger, "before-restore") if is_ledger(ledger) else None
    with closing(Store.writing(ledger, time.time).connection) as old, explained(ledger):
        if kept:
            _copy(old, ledger, kept)
        source.backup(old)
    return kept


def _keep_damaged(ledger: Path) -> Path:
    """Copy it byte for byte, with its log, and leave it ready to be replaced."""
    kept = _free_name(ledger, "damaged")
    for suffix in ("-wal", ""):
        if _beside(ledger, suffix).exists():
            with _whole_or_not_at_all(_beside(kept, suffix)) as draft:
                shutil.copyfile(_beside(ledger, suffix), draft)
    for suffix in ("-wal", "-shm"):
        _beside(ledger, suffix).unlink(missing_ok=True)
    return kept


def _free_name(ledger: Path, why: str) -> Path:
    names = (ledger.with_stem(f"{ledger.stem}-{why}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _note(ledger: Path, act: str, kept: Path | None) -> None:
    store = Store.writing(ledger, time.time)
    with closing(store.connection):
        Audit(store).note(f"{act}; the old ledger is {kept.name}" if kept else act)
