"""`bardice show`: a stored game as a record, or as a proof."""

import argparse

from bardice import records
from bardice.fairness import final_match
from bardice.house import data_folder
from bardice.ledger import Ledger, State


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=int, metavar="ID", help="its number in `bardice history`")
    parser.add_argument("--proof", action="store_true", help="print what `bardice verify` checks")


def run(args: argparse.Namespace) -> None:
    with Ledger.read(data_folder(args.data)) as ledger:
        story = ledger.games.story(args.id)
        state = ledger.games.get(args.id).state
    if args.proof:
        print(story.proof(), end="")
        return
    record = records.write(final_match(story))
    if state is not State.FINISHED:
        print(f"# This game was {state}, and nothing is owed.")
    print(record.rstrip("\n"))
