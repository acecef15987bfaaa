"""The project's virtual environment, made on first use and again when pyproject.toml changes."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def pip_install(*arguments: str) -> None:
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*command, *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(f"pip could not install {arguments[-1]}. Mend what it says above, and run again.")


def prepare(extra: str = "") -> None:
    """Install bardice in .venv, with any extras that are named, commas between."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this runs on whatever the user has)
        sys.exit(f"bardice needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'play'}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr, flush=True)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True)
    pip_install("--editable", f".[{extra}]" if extra else ".")
    stamp.write_text(wanted)
