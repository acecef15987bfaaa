from dataclasses import replace

from bardice.games import find
from bardice.odds import tables
from bardice.odds.tables import Recent, Tables

SHIP = find("ship")


def fetch(data, built, game=SHIP, subject=("turn", 1), **watching):
    def build(step):
        step(0.5)
        built.append(subject)
        return b"table"

    return Tables(data, **watching).get(game, subject, build, bytes.decode)


def test_a_table_is_built_once_for_each_game_subject_and_rules_version(data):
    built = []
    assert fetch(data, built) == fetch(data, built) == "table"
    assert len(built) == 1
    fetch(data, built, subject=("turn", 2))
    fetch(data, built, game=find("horse"))
    fetch(data, built, game=replace(SHIP, rules_version=SHIP.rules_version + 1))
    assert len(built) == 4


def test_building_reports_its_progress(data):
    seen = []
    fetch(data, [], report=seen.append)
    assert [(SHIP.name in each.title, each.share) for each in seen] == [(True, 0.5)]


def test_a_torn_file_is_built_again(data):
    built = []
    fetch(data, built)
    (file,) = (data / "odds").iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert fetch(data, built) == fetch(data, built) == "table"
    assert len(built) == 2


def test_a_folder_that_cannot_be_written_costs_only_time(data):
    data.mkdir()
    (data / "odds").touch()
    assert fetch(data, []) == "table"


def test_the_disk_is_not_filled(data, monkeypatch):
    monkeypatch.setattr(tables, "_MOST_BYTES_ON_DISK", 100)
    for subject in range(5):
        fetch(data, [], subject=("turn", subject))
    assert len(list((data / "odds").iterdir())) == 2


def test_memory_keeps_what_was_used_last():
    recent = Recent(2)
    for key in "abac":
        recent.get(key, key.upper)
    assert [recent.get(key, lambda: "forgotten") for key in "acb"] == ["A", "C", "forgotten"]
