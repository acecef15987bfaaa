"""Render every screen of the kiosk at each size, and name any fault in it.

Usage: .venv/bin/python tools/screenshots.py OUT [SCENE...] [--size 800x480]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def size(text: str) -> tuple[int, int]:
    w, h = text.lower().split("x")
    return int(w), int(h)


def main() -> int:
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    sys.path.insert(0, str(ROOT))
    import pygame

    from tests.kiosk.audit import SIZES, faults
    from tests.kiosk.saloon import Saloon
    from tests.kiosk.scenes import SCENES

    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("out", type=Path, help="the folder for the PNGs")
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    parser.add_argument("--size", type=size, action="append", metavar="WxH")
    args = parser.parse_args()
    if unknown := [name for name in args.scenes if name not in SCENES]:
        parser.error(f"no scene is called {unknown[0]}; --help lists them")
    args.out.mkdir(parents=True, exist_ok=True)
    found = 0
    for name in args.scenes or SCENES:
        with tempfile.TemporaryDirectory() as folder, Saloon(folder, cups=8) as saloon:
            SCENES[name](saloon)
            for w, h in args.size or SIZES:
                path = args.out / f"{name}-{w}x{h}.png"
                pygame.image.save(saloon.picture((w, h)), path)
                for fault in faults(saloon.kiosk.canvas):
                    found += 1
                    print(f"{path.name}: {fault}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
