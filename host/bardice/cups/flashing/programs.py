"""Running mpremote and esptool, neither of which may be trusted to give up by itself."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Ran:
    ok: bool
    lines: tuple[str, ...]

    @property
    def last_words(self) -> str:
        return self.lines[-1][:200] if self.lines else "no answer"


def run_module(
    module: str, words: Sequence[str], silence_seconds: float, hear: Callable[[str], None]
) -> Ran:
    """Run `python -m module`, and end it if it prints nothing for so long."""
    lines = []
    alive = threading.Event()
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", module, *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
    ) as program:

        def end_it_when_silent() -> None:
            while alive.wait(silence_seconds) and program.returncode is None:
                alive.clear()
            program.kill()

        threading.Thread(target=end_it_when_silent, daemon=True).start()
        assert program.stdout
        try:
            for line in program.stdout:
                alive.set()
                if line := line.strip():
                    lines.append(line)
                    hear(line)
            program.wait()
        finally:
            program.kill()
            program.wait()
            alive.set()
    return Ran(program.returncode == 0, tuple(lines))
