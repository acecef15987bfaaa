"""How much slower is a ledger of 100,000 games than one of 100?

    python tools/bench_ledger.py [--games N] [--json]

One night of 100 games is really played. The large ledger holds copies of that night, settled,
before the same last night. Each figure is the least CPU time of interleaved runs.
"""

import argparse
import json
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bardice import games
from bardice.engine import Move
from bardice.ledger import Ledger, Sitting, Unit
from bardice.ledger.folder import LEDGER

A_NIGHT = 100
A_PARTY = 5
RUNS = 9
UNTIL_THE_FIRST_FRAME = """
import os, pygame
from bardice.cli import main
pygame.display.update = pygame.display.flip = lambda *_: os._exit(0)
raise SystemExit(main([]) or 1)
"""
# The columns that tie a night's rows together. No id in one night reaches the stride.
STRIDE = 1000
LINKS = {
    "night": ["id"],
    "account": ["id"],
    "tab": ["id"],
    "met": ["tab", "first", "second"],
    "game": ["id", "night", "tab"],
    "seat": ["game", "account"],
    "event": ["game"],
    "throw": [],
    "entry": ["id", "night", "game"],
    "debt": ["entry", "tab", "debtor", "creditor"],
}


def play_out(sitting: Sitting, rng: random.Random) -> None:
    while not sitting.match.result:
        ask = sitting.match.asks[0]
        choice = rng.choice(ask.choices)
        if choice.throws:
            ticket = rng.randbytes(8)
            sitting.issue(ticket, ask.seat, "020000000001")
            sitting.throw(ticket, rng.randbytes(16), choice)
        else:
            sitting.play(Move(ask.seat, choice))


def play_a_night(folder: Path, parties_owing: int) -> None:
    rng = random.Random(1)
    with Ledger.open(folder) as ledger, ledger.transaction():
        ledger.pin.set("0000")
        for to_come in reversed(range(A_NIGHT // A_PARTY)):
            tab = ledger.tabs.party()
            party = [ledger.patrons.guest(name) for name in ("Red", "Blue", "Green")]
            for _ in range(A_PARTY):
                game = games.find(rng.choice(["horse", "ship", "liars"]))
                sitting = ledger.games.start(
                    game, {}, party, Unit.MONEY, tab, secret=rng.randbytes(32)
                )
                play_out(sitting, rng)
            if to_come >= parties_owing:
                ledger.tabs.settle(tab)


def repeat_the_night(folder: Path, nights: int) -> None:
    with closing(sqlite3.connect(folder / LEDGER)) as db, db:
        db.execute("UPDATE night SET ended = last_active, backed_up = 1")
        for table, links in LINKS.items():
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
            copied = {name: f"{name} + :shift" for name in links} | {"ticket": "randomblob(8)"}
            values = ", ".join(copied.get(name, name) for name in columns)
            patrons = "WHERE kind != 'house'" if table == "account" else ""
            db.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table} {patrons}")
            db.executemany(
                f"INSERT INTO {table} SELECT {values} FROM one_{table}",
                ({"shift": STRIDE * night} for night in range(1, nights)),
            )
        db.execute("INSERT INTO night DEFAULT VALUES")


def open_ledger(folder: Path) -> float:
    """What the kiosk asks of the ledger as it opens."""
    began = time.process_time()
    with Ledger.open(folder, kiosk=True) as ledger:
        ledger.games.unfinished()
        ledger.cups.all()
        ledger.patrons.regulars()
        ledger.nights.leaders()
        ledger.customs.plaque()
        ledger.tabs.open()
    return time.process_time() - began


def run_python(folder: Path, *words: str) -> float:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = spent()
    unseen = {"BARDICE_DATA": str(folder), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    subprocess.run(
        [sys.executable, *words],
        env=os.environ | unseen,
        check=True,
        capture_output=True,
        timeout=120,
    )
    return spent() - began


def open_kiosk(folder: Path) -> float:
    return run_python(folder, "-c", UNTIL_THE_FIRST_FRAME)


def run_tabs(folder: Path) -> float:
    return run_python(folder, "-m", "bardice", "tabs")


def ratio(measure: Callable[[Path], float], small: Path, large: Path) -> float:
    pairs = [(measure(small), measure(large)) for _ in range(RUNS)]
    return round(min(pair[1] for pair in pairs) / min(pair[0] for pair in pairs), 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        play_a_night(large, parties_owing=0)
        repeat_the_night(large, args.games // A_NIGHT - 1)
        for folder in (small, large):
            play_a_night(folder, parties_owing=3)
        with Ledger.read(large) as ledger:
            stored = sum(1 for _ in ledger.games.all())
        figures = {
            "games": stored,
            "megabytes": round((large / LEDGER).stat().st_size / 1e6),
            "open_ratio": ratio(open_ledger, small, large),
            "kiosk_ratio": ratio(open_kiosk, small, large),
            "tabs_ratio": ratio(run_tabs, small, large),
        }
    print(json.dumps(figures) if args.json else "\n".join(f"{k}: {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
