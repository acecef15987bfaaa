"""Installed as the board's main.py. Starts the firmware in the folder that `current` names."""

import sys


def _start() -> None:
    # In a function, so that nothing holds this firmware in memory while the next is tried.
    with open("current") as file:
        sys.path.insert(0, file.read().strip())
    from dicecup.main import main

    main()


if __name__ == "__main__":
    _start()
