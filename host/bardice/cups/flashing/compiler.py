"""The firmware, compiled for a board."""

import hashlib
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import dicecup
from bardice.errors import BardiceError

SOURCE = Path(dicecup.__file__).parent
LOADER = SOURCE / "loader.py"
FOLDER_PREFIX = "fw-"


@dataclass(frozen=True)
class Build:
    """`folder` is what the board will call it, and changes whenever any file does."""

    folder: str
    digests: Mapping[Path, str]
    mpy_version: int


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def build(into: Path, source: Path = SOURCE) -> Build:
    # It exits at import where it has no program for this machine.
    try:
        import mpy_cross
    except (ImportError, SystemExit) as error:
        raise BardiceError(f"mpy-cross, which compiles the firmware, is missing: {error}") from None

    digests = {}
    for module in sorted(source.glob("*.py")):
        if module.name == LOADER.name:
            continue
        compiled = into / f"{module.stem}.mpy"
        # The name in tracebacks, and so the bytes, must not depend on where bardice is installed.
        words = ["-s", module.name, "-o", str(compiled), str(module)]
        compiler = mpy_cross.run(*words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        complaint = " ".join(compiler.communicate()[0].decode(errors="replace").split())
        if compiler.returncode:
            raise BardiceError(f"mpy-cross could not compile {module.name}: {complaint}")
        digests[compiled] = digest(compiled)
    whole = hashlib.sha256("".join(digests.values()).encode()).hexdigest()
    return Build(FOLDER_PREFIX + whole[:8], digests, next(iter(digests)).read_bytes()[1])
