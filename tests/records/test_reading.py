import pytest

from bardice import games, records
from bardice.engine import Match

PLAIN = """game georgia
players Ann "Big Bob"
set stake=500 minimum=300
Ann rolls 1 1 1 2 3 4
Ann keeps 1 1 1
Ann rolls 5 2 2
Ann stands
"Big Bob" rolls 2 2 3 4 6 6
"""


def refusal(text):
    with pytest.raises(records.BadRecord) as caught:
        records.read(text, "tuesday.txt")
    return str(caught.value)


@pytest.mark.parametrize(
    "typed",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace(" ", " \t ").replace("\n", "  # a note\n\n"),
        PLAIN.replace("Ann ", "aNN: ")
        .replace("players aNN:", "PLAYERS Ann")
        .replace("rolls", "Rolls"),
        PLAIN.replace('"Big Bob"', "“Big Bob”"),
        PLAIN.replace('"Big Bob" rolls', "big bob:rolls"),
        PLAIN.replace("1 1 1 2 3 4", "1,1,1, 2,3,4")
        .replace("5 2 2", "5-2-2")
        .replace("1 1 1", "111"),
        'set minimum = 300\nplayers: Ann, "Big Bob"\nset STAKE=500\ngame Georgia!\n'
        + PLAIN.split("\n", 3)[3],
        PLAIN.replace("Ann stands", "Ann keeps 1 1 1 5\nAnn stands"),
    ],
)
def test_what_has_one_meaning_reads_the_same(typed):
    assert records.write(records.read(typed)) == PLAIN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad(tmp_path, encoding):
    (tmp_path / "r.txt").write_text("game boss\nplayers José “Big Bob”\n", encoding)
    assert records.load(tmp_path / "r.txt").players == ("José", "Big Bob")


@pytest.mark.parametrize(
    "name",
    [
        'Bob "the Cup"',
        "#1",
        "O'Brien",
        "a\\b",
        "Ann:",
        "set",
        "Ann rolls",
        "“x”",
        "\x1b[2J",
        "李, 明",
    ],
)
def test_any_name_survives_a_record(name):
    match = records.read(games.example(games.find("boss")))
    renamed = Match(match.game, ["Ann", name], moves=match.moves)
    text = records.write(renamed)
    assert "\x1b" not in text + records.scoresheet(renamed)
    assert records.standing(records.read(text)) == records.standing(renamed)


def test_a_wrong_move_gets_the_line_the_reason_and_what_was_legal():
    text = "game georgia\nplayers Ann Bob\n\nAnn rolls 1 2 2 3 3 5\nAnn keeps 1\n"
    text += "Ann rolls 3 3 3 5 2\nAnn stands"
    assert refusal(text) == (
        "tuesday.txt, line 7: Ann needs 550 to get on the board and has 400. "
        "Ann can keep 3 3 3 or 5, and roll."
    )


@pytest.mark.parametrize(
    "wrong", ["Ann shows 2 2", "Bob shows 4", "Ann rolls 1", "Ann stands", "Ann keeps 4"]
)
def test_an_error_tells_no_hidden_die(wrong):
    record = "game fours-and-threes\nplayers Ann Bob\nAnn rolls {}\nBob rolls {}\n" + wrong
    assert refusal(record.format("4 4 3 3 1", "4 6 6 5 2")) == refusal(
        record.format("6 5 1 1 1", "3 3 3 1 1")
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", 1),
        ("game boss\nplayers Ann Bob Cy", 2),
        ("players Ann Bob Cy\n\ngame boss", 3),
        ("set pull=any\nplayers Ann Bob\ngame boss", 3),
        ("set colour=red\ngame boss\nplayers Ann Bob", 1),
        ("game boss\nplayers Ann ann", 2),
        ('game boss\nplayers Ann "Bob', 2),
        ("game boss\nAnn rolls 1 2 3 4 5\nplayers Ann Bob", 2),
        ("game boss\nplayers Ann Bob\nAnn rolls 1 2 3 4 5\nset stake=5", 4),
        ("game boss\nplayers Ann Bob\nAnn rolls 1 2 3 4 7", 3),
        ("game pee-wee\nplayers Ann Bob\nAnn rolls 1\nBob rolls 2\nAnn rolls 3", 5),
    ],
)
def test_the_line_named_is_the_first_that_no_game_can_follow(text, line):
    assert f"line {line}:" in refusal(text)


def test_moves_that_were_made_for_him_may_be_written_and_are_left_out():
    plain = "game liars\nplayers Ann Bob\nset dice=1 push-away=yes\n"
    plain += "Ann rolls 6\nBob rolls 2\nAnn bids 2x6\n"
    assert records.write(records.read(plain + "Ann shows 6\nBob says liar")) == plain
    assert "line 7" in refusal(plain + "Ann shows 5")


def test_a_name_can_bring_an_option_with_it():
    assert records.read("game Chinese Liars\nplayers Ann Bob").options["push-away"] == "yes"


def test_narration_leaves_hidden_faces_blank():
    match = records.read(games.example(games.find("boss"))).rewound(3)
    assert records.narrate(match.view())[-1] == "Ann keeps 1 1 1 and rolls ? ?"


@pytest.mark.parametrize(
    ("game", "moves", "plain"),
    [
        ("single-reno", "rolls 13562;keeps 1 6;rolls 111", "rolls 13562;rolls 111"),
        ("thirteenth-ace", "rolls 11346;keeps 1 1;rolls 122", "rolls 11346;rolls 122"),
        ("ship", "rolls 65411;keeps 6 5;rolls 22", "rolls 65411;rolls 22"),
        ("ship", "rolls 65461;keeps 6;stands", "rolls 65461;stands"),
        (
            "horse",
            "rolls 66123;keeps 66;rolls 666;keeps 66;rolls 111",
            "rolls 66123;keeps 66;rolls 666;rolls 111",
        ),
        ("ibm", "rolls 66123;rolls 2222;says divide by 2", "rolls 66123;rolls 2222;says divide 2"),
    ],
)
def test_needless_words_change_nothing(game, moves, plain):
    assert records.read(anns(game, moves)).moves == records.read(anns(game, plain)).moves


def anns(game, moves):
    return f"game {game}\nplayers Ann Bob\n" + "".join(f"Ann {m}\n" for m in moves.split(";"))


@pytest.mark.parametrize(
    ("game", "moves", "message"),
    [
        ("ship", "rolls 65461;keeps 6", "line 4: Ann has to throw the dice in play all together"),
        ("ship", "rolls 65461;keeps 6;rolls 2", "line 5: Ann has to throw the dice in play all"),
        ("thirteenth-ace", "rolls 11346;keeps 6", "line 4: Ann has no choice of dice to keep"),
        ("horse", "rolls 66123;keeps 66;rolls 66111", "not 5. Ann can roll 3 dice; or stand."),
        (
            "horse",
            "rolls 66123;keeps 5",
            "Ann can stand; or roll 5 dice; or keep some of 1 2 3 6 6,",
        ),
        ("zilch", "rolls 122346;keeps 1;stands", "has 100. Ann can roll 5 dice."),
    ],
)
def test_a_refusal_fits_what_he_has_kept(game, moves, message):
    assert message in refusal(anns(game, moves))
