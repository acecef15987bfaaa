"""Time `bardice odds`, cold and from the cache, and the slowest hint, for every game.

    python tools/bench_odds.py [GAME ...]

The command is timed whole, by the clock; the baseline for the cache is `bardice games GAME`,
which does no more than start. Hints are timed in CPU time, with their tables built, at every
decision of a few games between regulars.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from bardice.engine import Game, Match, Move, View
from bardice.games import CATALOGUE, find
from bardice.house.folder import data_folder
from bardice.odds.tables import Tables
from bardice.players import Level, has_house_player, house_move
from bardice.players.best import advise

MOST_HINTS = 24


def command_seconds(*words: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "bardice", *words], check=True, capture_output=True)
    return time.perf_counter() - began


def slowest_hints(game: Game, tables: Tables) -> dict[bool, float]:
    """In seconds, by whether the decision had a spot for a solver."""
    rng = Random(1)
    views: list[View] = []
    while len(views) < MOST_HINTS:
        match = Match(game, ["Ann", "Bob", "Cy"][: max(game.players[0], 2)])
        while match.asks:
            ask = match.asks[0]
            views.append(match.view(ask.seat))
            choice = house_move(Level.CASUAL, views[-1], rng)
            match.play(Move(ask.seat, choice, tuple(rng.choices(range(1, 7), k=choice.throws))))
    slowest = {True: 0.0, False: 0.0}
    for view in rng.sample(views[:-4], MOST_HINTS - 4) + views[-4:]:
        solver = view.questions[0].ask.spot is not None
        if solver or view.aim:
            advise(view, tables)
            tables.workings.clear()
            tables.this_turn.clear()
        began = time.process_time()
        advise(view, tables)
        slowest[solver] = max(slowest[solver], time.process_time() - began)
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", help="default: all")
    parser.add_argument("--hints", action="store_true", help="time only hints, in the usual cache")
    args = parser.parse_args()
    print(
        f"{'':20}{'cold s':>8}{'cached s':>10}{'/ baseline':>12}{'solver ms':>11}{'other ms':>10}"
    )
    for game in map(find, args.game) if args.game else filter(has_house_player, CATALOGUE):
        with tempfile.TemporaryDirectory() as fresh:
            line, data = f"{game.id:50}", data_folder()
            if not args.hints:
                data = Path(fresh)
                cold, cached = (command_seconds("odds", game.id, "--data", fresh) for _ in range(2))
                ratio = cached / command_seconds("games", game.id)
                line = f"{game.id:20}{cold:8.1f}{cached:10.2f}{ratio:12.1f}"
            hints = slowest_hints(game, Tables(data))
        print(f"{line}{hints[True] * 1000:11.0f}{hints[False] * 1000:10.0f}", flush=True)


if __name__ == "__main__":
    main()
