"""Play whole nights at the bar on a fake clock, with everything going wrong that can.

Usage: .venv/bin/python tools/night.py [--nights 20] [--seed 1]
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path


def main() -> int:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from night_shift.evening import play_night

    from bardice import games

    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--nights", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1, help="of the first night")
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--trouble", type=float, default=0.06, help="the chance of a mishap a move")
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all of them")
    args = parser.parse_args()
    played = [games.find(name) for name in args.games] or games.CATALOGUE

    total: Counter[str] = Counter()
    hitches = 0
    for seed in range(args.seed, args.seed + args.nights):
        folder, began = Path(tempfile.mkdtemp(prefix="bardice-night-")), time.process_time()
        try:
            total += play_night(folder, seed, played, args.hours, args.trouble)
        except Exception:
            traceback.print_exc()
            print(f"Night {seed} had a hitch. Its ledger is in {folder}.", flush=True)
            hitches += 1
        else:
            print(f"Night {seed}: no hitch, {time.process_time() - began:.0f} s of CPU", flush=True)
            shutil.rmtree(folder)
    for what, count in sorted(total.items()):
        print(f"{count:10,} {what}")
    return 1 if hitches else 0


if __name__ == "__main__":
    sys.exit(main())
