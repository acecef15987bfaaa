"""A board's REPL and files, through mpremote."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from bardice.cups.flashing.plug import Plug
from bardice.cups.flashing.programs import run_module
from bardice.errors import BardiceError

SILENCE_SECONDS = 15.0
_TRIES = 3


class NoAnswer(BardiceError):
    """Every try failed."""


class Remote:
    """Whatever is asked of it may be done twice, so it must do no harm the second time."""

    def __init__(self, plug: Plug, on_retry: Callable[[], None]) -> None:
        self._plug = plug
        self._on_retry = on_retry

    def ask(self, code: str, **values: object) -> Any:
        """Run code on the board with these names set. Give the last line of JSON that it prints."""
        names = "".join(f"{name} = {value!r}\n" for name, value in values.items())
        for line in reversed(self._run(["exec", names + code])):
            try:
                return json.loads(line)
            except ValueError:
                continue
        raise NoAnswer("The board's answer made no sense. Replug it, and flash again.")

    def copy(self, files: Sequence[Path], folder: str, copied: Callable[[int, int], None]) -> None:
        places = {f"cp {file} :{folder}/": place for place, file in enumerate(files)}

        def hear(line: str) -> None:
            if line in places:
                copied(places[line], len(files))

        self._run(["fs", "cp", *map(str, files), f":{folder}/"], hear)
        copied(len(files), len(files))

    def restart(self) -> None:
        """The port may vanish under mpremote as the board goes down, which is no failure."""
        words = ["connect", f"port:{self._plug.await_port()}", "resume", "reset"]
        run_module("mpremote", words, SILENCE_SECONDS, lambda _: None)

    def _run(self, words: list[str], hear: Callable[[str], None] = lambda _: None) -> Sequence[str]:
        for attempt in range(_TRIES):
            if attempt:
                self._on_retry()
            # A soft reset would run a stranger's boot.py, and end the unix port.
            connect = ["connect", f"port:{self._plug.await_port()}", "resume"]
            ran = run_module("mpremote", connect + words, SILENCE_SECONDS, hear)
            if ran.ok:
                return ran.lines
        raise NoAnswer(ran.last_words)
