import argparse
import json

from bardice import records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record", metavar="RECORD", help="a file of up to 1 MB, or - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print how the game stands as JSON")


def run(args: argparse.Namespace) -> None:
    match = records.load(args.record)
    print(json.dumps(records.standing(match)) if args.json else records.scoresheet(match))
