from collections import Counter

import pytest

from bardice import games
from bardice.engine import BadOption, Shelf
from bardice.errors import BardiceError
from bardice.games.catalogue import bare
from tools import rules_page


@pytest.mark.parametrize(
    ("name", "game_id"),
    [
        ("Ship, Captain & Crew", "ship"),
        ("LIAR’S DICE", "liars"),
        ("yahtzee", "yacht"),
        ("4-5-6", "four-five-six"),
        ("Chinese", "three-to-ten"),
        ("Reno/Keno Low", "single-reno-low"),
        ("High Two Dice to Ten", "two-to-ten"),
        ("Razzle", "accept-refuse"),
        ("Razzle Dazzle", "horse"),
    ],
)
def test_a_game_is_found_by_any_name(name, game_id):
    assert games.find(name).id == game_id


def test_no_name_means_two_games():
    claims = Counter(
        name
        for game in games.CATALOGUE
        for name in set(map(bare, (game.id, game.name, *game.aliases, *game.unlisted)))
    )
    assert max(claims.values()) == 1


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(BardiceError, match="did you mean georgia"):
        games.find("gerogia")


def test_search_puts_whole_names_first():
    assert [game.id for game in games.search("razzle")] == ["accept-refuse", "horse"]


def test_the_trade_mark_is_never_shown(bardice):
    shown = [bardice("games", "--json"), bardice("games"), bardice("games", "yahtzee")]
    assert "yahtzee" not in "".join(run.stdout for run in shown).casefold()


def test_the_catches_all_have_the_same_help():
    catches = [game for game in games.CATALOGUE if game.shelf is Shelf.CATCHES]
    assert len({(game.idea, game.help) for game in catches}) == 1
    assert games.find("reciprocals").name == "X-Ray"


@pytest.mark.parametrize(
    ("game_id", "option", "value"),
    [
        ("liars", "tie", "replay"),
        ("liars", "dice", "6"),
        ("boss", "horses", "0"),
        ("boss", "stake", "-1"),
        ("boss", "stake", "1.50"),
        ("knockout", "game", "red-dog"),
        ("medley", "games", "boss,ship"),
        ("accept-refuse", "menu", "boss"),
        ("accept-refuse", "menu", "boss,yacht"),
        ("thirteenth-ace", "ace", "7,11,21"),
    ],
)
def test_a_bad_option_is_refused_by_name(game_id, option, value):
    with pytest.raises(BadOption, match=option):
        games.find(game_id).settle({option: value})


def test_ibm_by_the_point_is_a_cent_a_point_unless_said():
    ibm = games.find("ibm")
    assert ibm.settle({"pay": "points"})["stake"] == "1"
    assert ibm.unusual(ibm.settle({"pay": "points", "stake": 100})) == {
        "pay": "points",
        "stake": "100",
    }


def test_the_page_of_rules_is_up_to_date():
    assert rules_page.PAGE.read_text(encoding="utf-8") == rules_page.page()
