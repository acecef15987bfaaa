"""`bardice flash`: install the firmware on a board, and pair it."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from bardice.cups import Radio, flashing
from bardice.errors import CheckFailed, printable
from bardice.house import Settings, data_folder
from bardice.ledger import Ledger

# What to say of a part that did not answer.
_ADVICE = {
    "sensor": "not found: check the LIS3DH's four wires",
    "radio": "did not start: it can play only on a cable",
    "display": "not found: this cup cannot show hidden dice",
    "battery": "not found: this cup needs its cable",
    "button": "stuck down: check that it is not shorted",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", help="the board's serial port, where there is more than one")
    parser.add_argument("--hub", action="store_true", help="make it the hub, and not a cup")
    parser.add_argument(
        "--image", type=Path, metavar="FILE", help="first erase it, and install this MicroPython"
    )


class _Bench:
    """Shows each step, and gives the ledger the key."""

    def __init__(self, ledger: Ledger) -> None:
        self._cups = ledger.cups
        self._bar: tqdm[NoReturn] | None = None

    def step(self, doing: str) -> None:
        self.close()
        print(printable(doing), file=sys.stderr)

    def count(self, done: int, of: int) -> None:
        if self._bar is None:
            self._bar = tqdm(total=of, unit="file", leave=False, disable=None)
        self._bar.update(done - self._bar.n)

    def pair(self, address: str, key: bytes | None) -> None:
        known = self._cups.get(address)
        in_service = known is not None and not known.retired
        if key is None and in_service:
            self._cups.retire(address)
        elif key and not (known and in_service and known.key == key):
            self._cups.pair(address, key)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def run(args: argparse.Namespace) -> None:
    if args.image:
        flashing.check_image(args.image)
    plug = flashing.choose_plug(args.port)
    folder = data_folder(args.data)
    settings = Settings(folder, read_only=True)
    if settings.mistake:
        print(printable(settings.mistake), file=sys.stderr)
    radio = Radio(settings.house.channel, settings.house.power)
    # Both come first, so that no board is erased for a job that cannot be finished.
    with Ledger.open(folder, kiosk=False) as ledger, tempfile.TemporaryDirectory() as scratch:
        bench = _Bench(ledger)
        bench.step(f"Compiling for the board on {plug.device}")
        build = flashing.build(Path(scratch))
        try:
            if args.image:
                bench.step("Installing MicroPython")
                flashing.write_image(plug.free_port(), args.image, lambda s: bench.step(f"  {s}"))
            flashed = flashing.install(plug, build, args.hub, radio, bench)
        finally:
            bench.close()
        cup = ledger.cups.get(flashed.address)
    _report(flashed, f"The cup {cup.name}" if cup and not flashed.hub else "The hub")


def _report(flashed: flashing.Flashed, who: str) -> None:
    keyed = "kept its key" if flashed.kept_its_key else "has a new key"
    line = f"{who} ({flashed.address}) runs firmware {flashed.version}"
    print(printable(f"{line}." if flashed.hub else f"{line}, and {keyed}."))
    for part, works in sorted(flashed.parts.items()):
        print(printable(f"  {part:8} {'ok' if works else _ADVICE.get(part, 'not found')}"))
    if not flashed.hub:
        print("  A light and a motor, where fitted, came on for a moment.")
    needed = "radio" if flashed.hub else "sensor"
    if not flashed.parts.get(needed):
        raise CheckFailed(f"{who} is flashed, but is no use until its {needed} works.")
