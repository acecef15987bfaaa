"""The settings file in the data folder, and the last good copy of it."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from bardice.errors import BardiceError, printable
from bardice.house.reading import LARGEST_FILE, Mistake, TooNew, decode, read, template
from bardice.house.value import House

FILE = "house.toml"
LAST_GOOD = "house.last-good.toml"
REPLACED = "house.replaced.toml"


class Settings:
    """`house` is always usable. `mistake` says why, when it is not what the file says."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self.path = folder / FILE
        self.mistake: str | None = None
        self._too_new = False
        self._text, self.house = self._load()
        if not read_only and not self.mistake:
            # A folder that cannot be written stops play at the ledger, with its own message.
            with suppress(OSError):
                if not self.path.exists():
                    _write(self.path, self._text.encode())
                self._keep_as_last_good()

    def change(self, **fields: Any) -> list[str]:
        """Set some fields of the house, on disk and here. Gives a line for each difference."""
        from bardice.house.writing import differences, rewrite, write_afresh

        # The owner may have edited the file since it was read.
        text, on_disk = self._load()
        if self._too_new:
            raise BardiceError(str(self.mistake))
        afresh = decode(write_afresh(replace(on_disk, **fields)).encode(errors="replace"))
        house = read(afresh)
        edited = rewrite(text, on_disk, house)
        text = edited or afresh
        try:
            if self.path.exists() and (self.mistake or not edited):
                _write(self.path.with_name(REPLACED), self.path.read_bytes())
            _write(self.path, text.encode())
        except OSError as error:
            raise BardiceError(f"Cannot write {self.path}: {error.strerror}.") from None
        changed = list(differences(self.house, house))
        self._text, self.house, self.mistake = text, house, None
        with suppress(OSError):
            self._keep_as_last_good()
        return changed

    def _load(self) -> tuple[str, House]:
        self.mistake, self._too_new = None, False
        if not os.path.exists(self.path):
            return template(), House()
        try:
            text = _text_of(self.path)
            return text, read(text)
        except Mistake as mistake:
            where = f"{self.path}, line {mistake.line}" if mistake.line else str(self.path)
            self.mistake = printable(f"{where}: {mistake}")
            self._too_new = isinstance(mistake, TooNew)
        try:
            text = _text_of(self.path.with_name(LAST_GOOD))
            return text, read(text)
        except Mistake:
            return template(), House()

    def _keep_as_last_good(self) -> None:
        copy = self.path.with_name(LAST_GOOD)
        if not copy.exists() or copy.read_bytes() != self._text.encode():
            _write(copy, self._text.encode())


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise Mistake(f"it cannot be read ({error.strerror}).") from None


def _write(path: Path, content: bytes) -> None:
    """After a power cut the file is the old one or the new one."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.partial")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
