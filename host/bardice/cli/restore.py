"""`bardice restore`: put a backup back, and keep the old ledger."""

import argparse
from pathlib import Path

from bardice.errors import printable
from bardice.house import data_folder
from bardice.ledger import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup, nightly or your own")


def run(args: argparse.Namespace) -> None:
    kept = restore(data_folder(args.data), args.file)
    print(printable(f"Restored {args.file}." + (f" The old ledger is {kept}." if kept else "")))
