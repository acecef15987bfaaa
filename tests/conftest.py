import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
OWN_MICROPYTHON = ROOT / ".tools" / "micropython"

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests marked long")
    parser.addoption("--pygame-ce", action="store_true", help="stop unless pygame is pygame-ce")


def pytest_configure(config):
    """Put MicroPython on PATH once, before the workers start."""
    os.environ["PATH"] += f"{os.pathsep}{OWN_MICROPYTHON / 'bin'}"
    installer = shutil.which("micromamba") or shutil.which("conda")
    if installer and not shutil.which("micropython") and not hasattr(config, "workerinput"):
        channel = ["--override-channels", "--channel", "conda-forge"]
        create = [installer, "create", "--yes", "--quiet", "--prefix", OWN_MICROPYTHON]
        subprocess.run([*create, *channel, "micropython"], check=False)


def pytest_sessionstart(session):
    if session.config.getoption("--pygame-ce"):
        import pygame

        if not getattr(pygame, "IS_CE", False):
            pytest.exit("pygame-ce is not first on the path", returncode=1)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


@pytest.fixture(scope="session")
def micropython():
    """The path of MicroPython's unix port."""
    found = shutil.which("micropython")
    if not found:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("FIRMWARE NOT RUN: no micropython on PATH, and no micromamba or conda could get it")
    return found


@pytest.fixture(scope="session")
def shared():
    """The folder of worked games and motion recordings that is kept beside the repository."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent, so its worked games and recordings were not tried")
    return SHARED


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """An empty data folder, so that no test touches the user's own ledger."""
    monkeypatch.setenv("BARDICE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def bardice(capsys):
    """Run a command in this process: `bardice("games", "--json").stdout`."""
    from bardice.cli import main

    def run(*words):
        status = main([str(word) for word in words])
        return subprocess.CompletedProcess(words, status, *capsys.readouterr())

    return run
