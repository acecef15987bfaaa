"""`--set k=v`, for the commands that take a game."""

import argparse

from bardice import games
from bardice.errors import BardiceError


def add_set_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="set one of the game's options; may be repeated",
    )


def chosen_options(args: argparse.Namespace) -> dict[str, str]:
    """Those that were set, over any that go with the name that `args.game` was called by."""
    chosen = games.preset(args.game) if getattr(args, "game", None) else {}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise BardiceError(f"--set takes OPTION=VALUE, such as stake=500, not {setting[:40]!r}")
        chosen[name.strip().casefold()] = value
    return chosen
