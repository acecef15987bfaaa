"""The ledger's format, and its version."""

from pathlib import Path

VERSION = 1
APPLICATION = int.from_bytes(b"DICE")
_APPEND_ONLY = ("event", "entry", "debt", "act")


def script() -> str:
    """What makes an empty database a ledger, in one transaction."""
    guards = [
        f"CREATE TRIGGER no_{change.lower()}_of_{table} BEFORE {change} ON {table}"
        " BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;"
        for table in _APPEND_ONLY
        for change in ("UPDATE", "DELETE")
    ]
    return "\n".join(
        [
            "BEGIN IMMEDIATE;",
            Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"),
            *guards,
            f"PRAGMA application_id = {APPLICATION};",
            f"PRAGMA user_version = {VERSION};",
            "COMMIT;",
        ]
    )
