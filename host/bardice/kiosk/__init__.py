"""The screen: draws what the table makes public, and turns touches into moves."""

import os
import sys
from importlib import import_module


def _import_pygame_lightly() -> None:
    """pygame loads these two if it can, which doubles the wait for a first frame."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    unwanted = [name for name in ("numpy", "pkg_resources") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unwanted))  # type: ignore[arg-type]  # None refuses an import
    try:
        import_module("pygame")
    finally:
        for name in unwanted:
            del sys.modules[name]


_import_pygame_lightly()
