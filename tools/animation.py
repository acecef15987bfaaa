"""Make the README's animation, docs/evening.gif, by playing the real kiosk on a fake clock.

It needs Pillow: pip install -e '.[hardware]'. The dice are loaded, to tell a short story.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
SIZE = (800, 480)
FRAME_MS = 60


class Camera:
    """Films a saloon for as long as its time passes."""

    def __init__(self, saloon: Any) -> None:
        self.frames: list[Image.Image] = []
        self._picture = saloon.picture
        self._pass_time = saloon.pass_time
        saloon.pass_time = self.roll

    def roll(self, ms: int) -> None:
        import pygame

        for _ in range(max(ms // FRAME_MS, 1)):
            self._pass_time(FRAME_MS)
            pixels = pygame.image.tobytes(self._picture(), "RGB")
            self.frames.append(Image.frombytes("RGB", SIZE, pixels))

    def save(self, path: Path) -> None:
        # One palette for the whole film lets unchanged pixels be left out of each frame.
        samples = self.frames[:: len(self.frames) // 12]
        strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
        for place, frame in enumerate(samples):
            strip.paste(frame, (0, place * SIZE[1]))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


def play_an_evening(bar: Any) -> Camera:
    from bardice.ledger import Unit

    bar.start("boss", "Ann", "Bob", unit=Unit.MONEY, horses=1, stake=500)
    bar.cup("Ann").throw(6, 6, 2, 6, 4)
    bar.cup("Bob").throw(5, 3, 5, 1, 2)
    bar.watch()
    camera = Camera(bar)
    camera.roll(1800)
    bar.cup("Ann").throw(6, 2)
    camera.roll(1800)
    bar.cup("Ann").press()
    camera.roll(1200)
    bar.cup("Bob").shake().drop()
    camera.roll(1800)
    bar.cup("Bob").throw(5, 4, 4)
    camera.roll(6000)
    return camera


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    sys.path.insert(0, str(ROOT))
    from tests.kiosk.saloon import Saloon

    with tempfile.TemporaryDirectory() as folder, Saloon(folder, size=SIZE) as bar:
        play_an_evening(bar).save(ROOT / "docs" / "evening.gif")


if __name__ == "__main__":
    main()
