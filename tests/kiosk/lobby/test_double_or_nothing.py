import pytest

from bardice.ledger import Unit
from tests.kiosk.lobby_scenes import pick, seat, unlock

GOOD, BAD = (6, 6, 6, 6, 2), (1, 2, 3, 4, 6)


def play_for_the_drink(saloon, winner):
    """The winner is boss twice, and stands each time."""
    patron, house = saloon.state.view.players
    loser = house if winner == patron else patron
    for _ in range(2):
        saloon.cup(house).throw(*GOOD if winner == house else BAD)
        saloon.cup(patron).throw(*GOOD if winner == patron else BAD)
        saloon.cup(winner).press()
        saloon.cup(loser).press()
    return saloon.watch()


@pytest.mark.parametrize(
    ("ann_wins", "verdict", "report"),
    [(True, "On the house", "The house is down"), (False, "Charge Ann $16", "The house is up")],
)
def test_double_or_nothing_in_the_middle_of_a_georgia(saloon, ann_wins, verdict, report):
    seat(saloon, "Ann", "Bob")
    saloon.start("georgia", unit=Unit.MONEY)
    saloon.cup("Ann").throw(1, 2, 3, 3, 4, 6)
    georgia, patron = saloon.state, saloon.watch()

    patron.tap("Double or nothing", "Ann", "Beer")
    assert patron.sees("shake the house's cup") and saloon.state.id == georgia.id
    saloon.cup("House").shake().set_down()
    play_for_the_drink(saloon, "Ann" if ann_wins else saloon.state.view.players[1])
    assert {verdict, f"Beer, $8, {'free' if ann_wins else 'doubled'}"} <= set(patron.texts)

    patron.tap("Back to Georgia")
    saloon.settle()
    assert (saloon.state.id, saloon.moves, saloon.live) == (georgia.id, georgia.view.moves, ["Ann"])
    assert saloon.debts == []
    assert {report, "$8", "1 drink"} <= set(unlock(saloon).tap("Close the night").texts)


@pytest.mark.parametrize(("winner", "how"), [(0, "up"), (1, "down")])
def test_a_drink_that_was_rung_up_is_not_listed_as_a_debt_to_collect(saloon, winner, how):
    saloon.set_pin()
    seat(saloon, "Ann").tap("Double or nothing", "Beer")
    saloon.cup("House").shake().set_down()
    play_for_the_drink(saloon, saloon.state.view.players[winner])
    patron = unlock(saloon).tap("Tabs")
    assert patron.sees(f"Ann is {how} $8") and not patron.sees("pays")


def test_her_shake_after_it_was_cancelled_starts_nothing(saloon):
    saloon.set_pin()
    saloon.patron.tap("Double or nothing", "Wine", "Cancel")
    saloon.cup("House").shake().set_down()
    assert saloon.game is None


def test_an_order_that_nobody_takes_is_dropped_when_the_table_falls_idle(saloon):
    saloon.set_pin()
    saloon.table.settings.change(idle_seconds=10)
    saloon.patron.tap("Double or nothing", "Wine").wait(12_000)
    assert saloon.table.double_or_nothing.waiting is None


def test_somebody_standing_is_not_charged_to_the_one_who_is_seated(saloon):
    saloon.set_pin()
    seat(saloon, "Ann").tap("Double or nothing", "Somebody else", "Shot")
    saloon.cup("House").shake().set_down()
    assert (saloon.state.view.players[0], saloon.state.stake) == ("Guest", "Shot, $7")


def test_the_search_finds_it_too(saloon):
    assert pick(saloon, "double or n").sees("Cocktail")


def test_with_no_pin_it_is_only_for_fun(saloon):
    patron = saloon.patron.tap("Double or nothing")
    assert "Beer" not in patron.labels and patron.sees("PIN")
    patron.tap("Just for fun")
    assert saloon.state.unit is Unit.FUN


def test_another_for_a_drink_waits_for_her_again(saloon):
    saloon.set_pin()
    seat(saloon, "Ann").tap("Double or nothing", "Beer")
    saloon.cup("House").shake().set_down()
    assert play_for_the_drink(saloon, "Ann").tap("Play again").sees("shake the house's cup")
    assert saloon.state.over
