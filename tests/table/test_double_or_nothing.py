import pytest

from bardice.errors import BardiceError
from bardice.house import Drink
from bardice.ledger import State, Unit
from bardice.table import Proposal

BEER = Drink("Beer", 800)
GOOD, BAD = (6, 6, 6, 6, 2), (1, 2, 3, 4, 6)


def roll_for_a_beer(bar, who=0):
    bar.set_pin()
    bar.table.double_or_nothing.for_a_drink(BEER, who)
    bar.cup("House").shake().set_down()


def play_to(bar, winner):
    while not bar.state.over:
        for seat in bar.state.seats:
            bar.cup(seat.name).throw(*GOOD if seat.seat == winner else BAD)
        for seat in (winner, 1 - winner):
            bar.cup(bar.state.seats[seat].name).press()


def test_one_touch_has_a_newcomer_roll_the_computer_with_whichever_cup_he_takes(bar):
    bar.table.double_or_nothing.for_fun()
    bar.settle()
    assert bar.live == ["Guest"]
    bar.cup("Yellow").throw(*GOOD)
    assert bar.dice("Guest") == list(GOOD)
    bar.play_out()
    assert bar.state.view.result
    assert bar.state.unit is Unit.FUN
    assert not bar.seated


def test_with_every_cup_asleep_the_one_that_wakes_is_the_newcomers(bar):
    for cup in bar.sim.cups:
        cup.switch_off()
    bar.until(lambda: not bar.table.cups.present)
    bar.table.double_or_nothing.for_fun()
    assert bar.seat("Guest").any_cup
    green = bar.cup("Green")
    green.cup.switch_on()
    bar.until(lambda: green.orders.ticket)
    green.throw()
    assert not bar.seat("Guest").any_cup


def test_a_drink_needs_a_pin_and_a_price(bar):
    with pytest.raises(BardiceError, match="for fun only"):
        bar.table.double_or_nothing.for_a_drink(BEER)
    bar.set_pin()
    with pytest.raises(BardiceError, match="not on the price list"):
        bar.table.double_or_nothing.for_a_drink(Drink("Beer", 1))


def test_for_a_drink_it_starts_only_when_the_houses_cup_is_shaken(bar):
    bar.sit("Ann")
    bar.set_pin()
    bar.table.double_or_nothing.for_a_drink(BEER)
    bar.cup("Ann").throw()
    assert bar.game is None
    bar.cup("House").throw()
    assert bar.state.stake == "Beer, $8"
    assert bar.waiting == ["Ann"]


def test_a_drink_that_she_never_takes_up_lapses(bar):
    bar.set_pin()
    bar.table.double_or_nothing.for_a_drink(BEER)
    bar.pass_time(200_000)
    bar.cup("House").throw()
    assert bar.game is None


@pytest.mark.parametrize(("winner", "verdict"), [(0, "On the house"), (1, "Charge Ann $16")])
def test_it_interrupts_a_georgia_which_goes_on_from_the_same_throw(bar, winner, verdict):
    bar.start("georgia", "Ann", "Bob", unit=Unit.MONEY)
    bar.cup("Ann").throw(1, 5, 3, 3, 4, 6)
    bar.keep("Ann", 1)
    before = bar.state
    roll_for_a_beer(bar)
    play_to(bar, winner)
    assert bar.state.verdict == verdict
    assert bar.table.sequels.offer.returns_to.id == "georgia"
    report = bar.table.bartender.report()
    assert (report.given.count, report.doubled.count) == (1 - winner, winner)
    assert not bar.debts
    bar.power_cut()
    bar.table.games.leave()
    assert (bar.state.id, bar.state.view, bar.state.seats) == (before.id, before.view, before.seats)


@pytest.mark.parametrize("overrule", ["abandon", "void_throw"])
def test_where_she_has_a_seat_her_pin_needs_her_opponents_press(bar, overrule):
    bar.sit("Ann")
    roll_for_a_beer(bar)
    bar.cup("Ann").throw(*GOOD)
    getattr(bar.table.bartender, overrule)()
    bar.settle()
    bar.cup("House").press()
    assert bar.state.vote.waiting == (0,)
    assert bar.moves
    bar.cup("Ann").press()
    assert bar.state.over or not bar.moves


def test_she_cannot_void_a_drink_that_she_has_lost_without_his_press(bar):
    bar.sit("Ann")
    roll_for_a_beer(bar)
    play_to(bar, winner=0)
    game = bar.state.id
    bar.table.games.leave()
    bar.table.bartender.void_game(game)
    bar.settle()
    assert (bar.state.stage, bar.state.vote.proposal) == (State.FINISHED, Proposal.VOID_GAME)
    bar.cup("Ann").press()
    assert bar.state.stage is State.VOIDED
    assert bar.table.bartender.report().given.count == 0


def test_another_drink_needs_her_cup_again(bar):
    bar.sit("Ann")
    roll_for_a_beer(bar)
    play_to(bar, winner=1)
    bar.table.sequels.rematch()
    assert bar.state.over
    bar.cup("House").throw()
    assert bar.state.id == 2
