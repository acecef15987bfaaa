"""`bardice backup`: a consistent copy of the ledger, in use or not."""

import argparse
from pathlib import Path

from bardice.errors import printable
from bardice.house import data_folder
from bardice.ledger import Ledger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")


def run(args: argparse.Namespace) -> None:
    with Ledger.read(data_folder(args.data)) as ledger:
        ledger.back_up(args.file)
    print(printable(f"Backed up to {args.file}. It holds the cups' keys: keep it private."))
