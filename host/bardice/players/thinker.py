"""The back room's process: errands come in on standard input, and answers go out."""

import pickle
import sys
from contextlib import suppress


def main() -> None:
    with suppress(EOFError, BrokenPipeError):
        while pickle.load(sys.stdin.buffer):
            pickle.dump(None, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
