"""The manual tells the truth: its commands run, its examples work and its links lead somewhere."""

import io
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path
from random import Random

import pygame
import pytest

from bardice import games, records
from bardice.cli import COMMANDS, main
from bardice.engine import Match
from tests.games.chance import play_out

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "hardware" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
UNFINISHED = "game ship\nplayers Ann Bob\nAnn rolls 6 5 4 3 4\n"
STAND_INS = {
    "GAME": "ship",
    "[GAME]": "ship",
    "RECORD": "tuesday.txt",
    "ID": "1",
    "FILE": "copy.sqlite",
    "PORT": "no-such-port",
    "CSV": "new.csv",
    "CSV...": "resting.csv",
}
NEEDS_A_BOARD = re.compile(r"flash|cups record")


def text(page):
    return page.read_text(encoding="utf-8")


def shown_commands():
    names = "|".join(COMMANDS)
    inline = rf"`bardice ((?:{names})\b[^`]*)`"
    on_a_line = rf"^ *(?:\$ )?(?:.*\| )?bardice ((?:{names})\b[^>#\n]*)"
    found = (m for page in PAGES for m in re.findall(f"{inline}|{on_a_line}", text(page), re.M))
    return sorted({" ".join("".join(match).split()) for match in found})


@pytest.fixture(scope="module")
def used_folder(tmp_path_factory):
    """A folder where a game has been played, with the files that the manual speaks of."""
    folder = tmp_path_factory.mktemp("manual")
    data = ["--data", str(folder / "data")]
    assert main(["demo", "pee-wee", "--fast", "--seed", "1", *data]) == 0
    assert main(["backup", str(folder / "copy.sqlite"), *data]) == 0
    (folder / "tuesday.txt").write_text(UNFINISHED)
    resting = "".join(f"{ms},0,0,1000\n" for ms in range(0, 1000, 10))
    (folder / "resting.csv").write_text("t_ms,x_mg,y_mg,z_mg\n" + resting)
    return folder


@pytest.mark.parametrize("command", shown_commands())
def test_a_command_in_the_manual_runs(command, used_folder, tmp_path, monkeypatch, bardice):
    shutil.copytree(used_folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    # A board that is really plugged in must not be flashed by a test.
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    Path("game.proof").write_text(bardice("show", 1, "--proof").stdout, encoding="utf-8")
    typed = "2468\n" if command == "pin" else UNFINISHED
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    named_only = {"play": "RECORD", "show": "ID", "verify": "ID", "odds": "GAME", "demo": "GAME"}
    words = shlex.split(f"{command} {named_only.get(command, '')}")
    hurry = {"demo": ["--fast"], "simulate": ["--games", "4", "--cores", "1"]}
    run = bardice(*(STAND_INS.get(word, word) for word in words), *hurry.get(words[0], []))
    if NEEDS_A_BOARD.match(command):
        assert run.returncode == 2
        assert re.search("plugged in|no-such-port|copy.sqlite|esptool|paired", run.stderr)
    else:
        assert run.returncode == 0, run.stderr
        assert run.stdout


def test_every_command_is_in_the_manual():
    assert {command.split()[0] for command in shown_commands()} == set(COMMANDS)


def test_bardice_alone_opens_the_kiosk(bardice, monkeypatch):
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.event.Event(pygame.QUIT)])
    run = bardice("--cups", "simulated")
    assert run.returncode == 0
    assert "dummy" in run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_counts_the_games():
    assert f"{len(games.CATALOGUE)} bar dice games" in text(ROOT / "README.md")


def test_the_example_record_plays():
    (record,) = re.findall(r"```record\n(.*?)```", text(ROOT / "docs" / "records.md"), re.S)
    assert records.standing(records.read(record))["scores"] == {"Ann": 700, "Big Bob": 0}


def test_the_example_of_a_new_game_plays(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", text(ROOT / "docs" / "adding-a-game.md"), re.S)
    (tmp_path / "second_chance.py").write_text(code)
    (game,) = runpy.run_path(str(tmp_path / "second_chance.py"))["GAMES"]
    match = play_out(Match(game, ["Ann", "Bob", "Cy"]), Random(1))
    assert match.scores[match.result.winners[0]] == max(match.scores)
