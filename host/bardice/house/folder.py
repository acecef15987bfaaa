"""Where the ledger and the settings are kept."""

import os
from pathlib import Path

from bardice.errors import BardiceError


def data_folder(given: Path | None = None) -> Path:
    """The folder given, or BARDICE_DATA, or the user's own. It need not exist yet."""
    named = given or os.environ.get("BARDICE_DATA")
    if not named:
        from platformdirs import user_data_path

        return user_data_path("bardice", appauthor=False)
    folder = Path(os.path.expanduser(named))
    if folder.exists() and not folder.is_dir():
        raise BardiceError(f"{folder} is a file. The data folder must be a folder.")
    return folder
