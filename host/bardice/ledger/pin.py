"""The bartender's PIN: salted, slow to hash, and slower to guess."""

import hashlib
import hmac
import os
import re
import unicodedata

from bardice.errors import BardiceError
from bardice.ledger.audit import Audit
from bardice.ledger.store import Store

SHORTEST, LONGEST = 4, 12
_COST = 2**14
_FREE_TRIES = 3
_FIRST_DELAY = 5
_LONGEST_DELAY = 3600


def _hash(digits: str, salt: bytes, cost: int) -> bytes:
    return hashlib.scrypt(digits.encode(errors="replace"), salt=salt, n=cost, r=8, p=1, dklen=32)


def _delay(wrong_tries: int) -> int:
    if wrong_tries < _FREE_TRIES:
        return 0
    return min(_FIRST_DELAY << (wrong_tries - _FREE_TRIES), _LONGEST_DELAY)


class Pin:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def is_set(self) -> bool:
        return self._store.row("SELECT 1 FROM pin") is not None

    def set(self, digits: str) -> None:
        """Replace any earlier PIN, and its delay."""
        digits = unicodedata.normalize("NFKC", digits)
        if not re.fullmatch(f"[0-9]{{{SHORTEST},{LONGEST}}}", digits):
            raise BardiceError(f"A PIN is {SHORTEST} to {LONGEST} digits, and nothing else.")
        salt = os.urandom(16)
        hashed = _hash(digits, salt, _COST)
        with self._store.transaction():
            Audit(self._store).note("Reset the PIN" if self.is_set else "Set the PIN")
            self._store.run(
                "REPLACE INTO pin (id, salt, cost, hash) VALUES (1, ?, ?, ?)", salt, _COST, hashed
            )

    def wait(self) -> float:
        """Seconds until another try will be looked at."""
        wrong_tries, last_try = self._store.row("SELECT wrong_tries, last_try FROM pin") or (0, 0)
        delay, now = _delay(wrong_tries), self._store.clock()
        if delay and now < last_try:
            # The clock was put back. She serves the delay again, and not the difference too.
            self._store.run("UPDATE pin SET last_try = ?", now)
            return delay
        return max(0.0, float(last_try + delay - now)) if delay else 0.0

    def check(self, digits: str) -> bool:
        """Whether this is the PIN. During a wait nothing is, and the try is not counted."""
        found = self._store.row("SELECT salt, cost, hash, wrong_tries FROM pin")
        if found is None or self.wait():
            return False
        salt, cost, hashed, wrong_tries = found
        # Counted first, so that pulling the plug does not buy a free try.
        self._store.run(
            "UPDATE pin SET wrong_tries = wrong_tries + 1, last_try = ?", self._store.clock()
        )
        if hmac.compare_digest(_hash(digits, salt, cost), hashed):
            self._store.run("UPDATE pin SET wrong_tries = 0")
            return True
        if _delay(wrong_tries + 1):
            Audit(self._store).note(f"Wrong PIN, {wrong_tries + 1} times in a row")
        return False
