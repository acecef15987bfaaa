"""Sitting down, sharing a cup, stepping away, and spares."""

import pytest

from bardice import games
from bardice.errors import BardiceError
from bardice.ledger import Kind, Unit
from bardice.table import MOST_STOOLS, Sat


def test_a_shaken_cup_takes_the_next_seat_in_its_own_colour(bar):
    bar.cup("Green").shake().set_down()
    bar.cup("Red").shake().set_down()
    bar.cup("Green").shake().set_down()
    bar.cup("House").shake().set_down()
    assert bar.seated == ["Green", "Red"]
    assert [news for news in bar.news if isinstance(news, Sat)] == [Sat(0), Sat(1)]
    green = bar.cup("Green")
    assert green.orders.seated
    assert green.orders.colour == bar.table.rack.get(green.id).colour


def test_two_people_with_one_name_are_told_apart_and_a_regular_is_remembered(bar):
    party = bar.table.party
    bar.sit("Ann", "Bob")
    party.name(0, "Ann", remember=True)
    party.name(1, "ann")
    assert bar.seated == ["Ann", "ann 2"]
    [ann] = bar.ledger.patrons.regulars()
    with pytest.raises(BardiceError, match="Ann has a seat already"):
        party.seat_regular(1, ann)
    party.name(0, "Cy")
    party.seat_regular(1, ann)
    assert [(s.name, s.account.kind) for s in party.stools] == [
        ("Cy", Kind.GUEST),
        ("Ann", Kind.REGULAR),
    ]


def test_a_name_that_is_refused_changes_nothing(bar):
    bar.sit("Ann")
    with pytest.raises(BardiceError, match="1 to 40 characters"):
        bar.table.party.name(0, " ")
    assert bar.seated == ["Ann"]


def test_seats_can_be_moved_and_stay_over_a_power_cut(bar):
    bar.sit("Ann", "Bob", "Cy")
    bar.table.party.add_computer("best")
    bar.table.party.move(2, 0)
    bar.table.party.remove(2)
    bar.power_cut()
    assert bar.seated == ["Cy", "Ann", "Computer"]
    assert bar.table.party.stools[2].level == "best"


def test_the_table_has_eight_seats(bar):
    for _ in range(MOST_STOOLS):
        bar.table.party.add_computer()
    with pytest.raises(BardiceError, match="8 seats"):
        bar.table.party.add_computer()
    bar.cup("Red").throw()
    assert len(bar.seated) == MOST_STOOLS


def test_last_nights_party_has_left_by_the_next_evening(bar):
    bar.sit("Ann")
    bar.wall += 20 * 3600
    bar.power_cut()
    assert not bar.seated


@pytest.fixture
def sharing(bar):
    bar.sit("Ann")
    bar.table.party.add_sharer(0)
    bar.table.party.name(1, "Bob")
    return bar


def test_a_shared_cup_is_dead_until_the_player_named_presses_its_button(sharing):
    bar, cup = sharing, sharing.cup("Ann")
    bar.start("horse")
    assert (bar.seat("Ann").dark, bar.seat("Ann").press) == (True, "take the cup")
    assert cup.cup.light == (0, 0, 0)
    cup.throw()
    assert not bar.moves
    cup.press().throw().press()
    assert bar.seat("Bob").dark
    cup.throw()
    assert [move.seat for move in bar.moves] == [0, 0]
    assert not bar.no_rolls
    cup.press().throw()
    assert bar.moves[-1].seat == 1


def test_after_an_undo_a_shared_cup_must_be_pressed_for_again(sharing):
    sharing.start("horse")
    sharing.cup("Ann").press().throw().press()
    sharing.game.undo()
    assert sharing.seat("Ann").dark
    assert not sharing.live


def test_a_shared_cup_never_shows_one_players_dice_to_the_next(sharing):
    bar, cup = sharing, sharing.cup("Ann")
    bar.start("liars-pass")
    cup.press().throw(2, 3, 5, 5, 6)
    assert cup.orders.hidden.values == (2, 3, 5, 5, 6)
    bar.game.choose(0, bar.state.view.question(0).ask.listed[0])
    bar.settle()
    assert not cup.orders.hidden.values
    cup.press()
    assert not cup.orders.hidden.values
    bar.say("Bob", "accept")
    assert cup.orders.hidden.values == (2, 3, 5, 5, 6)


def test_boss_is_played_out_with_one_cup_but_liars_needs_one_each(sharing):
    assert sharing.table.menu.obstacle(games.find("liars")) == "Needs a cup each"
    sharing.start("boss", horses=1)
    sharing.play_out()
    assert sharing.state.view.result


def test_a_crowd_plays_from_a_head_count_with_whichever_cup_is_picked_up(bar):
    bar.table.games.start_crowd(games.find("thirteenth-ace"), 12, {"ace": 3})
    bar.settle()
    bar.cup("Green").shake().set_down()
    assert {seat.cup for seat in bar.state.seats} == {bar.cup("Green").id}
    assert bar.state.seats[11].name == "No. 12"
    bar.play_out()
    assert len(bar.state.view.result.losers) == 1
    assert not bar.seated


def test_he_hands_his_seat_to_a_friends_cup_and_takes_it_back(bar):
    bar.start("pig", "Ann", "Bob")
    anns, bobs = bar.cup("Ann"), bar.cup("Bob")
    bar.game.hand_to(0, bobs.id)
    bar.settle()
    anns.throw()
    assert not bar.moves
    bobs.press().throw(3, 2)
    assert bar.dice("Ann") == [3, 2]
    bar.game.take_back(0)
    bar.settle()
    assert bobs.orders.ticket is None
    anns.throw()
    assert [move.seat for move in bar.moves] == [0, 0]


def test_no_seat_is_handed_to_a_cup_that_would_show_a_rival_its_dice(bar):
    bar.start("liars", "Ann", "Bob")
    with pytest.raises(BardiceError, match="cannot take this seat"):
        bar.game.hand_to(0, bar.cup("Bob").id)
    bar.start("liars-pass", "Ann", "Bob")
    assert bar.game.friends(0)
    bar.cup("Ann").throw()
    assert not bar.game.friends(0)


def test_the_house_stands_in_for_a_stake_until_he_is_back(bar):
    bar.start("pig", "Ann", "Bob", unit=Unit.MONEY)
    bar.game.stand_in(0)
    assert bar.seat("Ann").computer
    assert not bar.live
    bar.until(lambda: bar.moves)
    bar.game.take_back(0)
    moves = bar.moves
    bar.pass_time(10_000)
    assert bar.moves == moves
    assert bar.live == bar.waiting


def test_a_lost_cup_is_shown_and_the_turn_goes_on_when_it_returns(bar):
    bar.start("boss", "Ann", "Bob")
    ann = bar.cup("Ann")
    ann.cup.switch_off()
    bar.until(lambda: bar.seat("Ann").lost)
    ann.cup.switch_on()
    bar.until(lambda: not bar.seat("Ann").lost)
    bar.settle()
    ann.throw()
    assert bar.waiting == ["Bob"]


def test_a_spare_takes_the_seat_of_a_lost_cup_with_its_hidden_dice(bar):
    bar.start("liars", "Ann", "Bob")
    old = bar.cup("Ann").throw(5, 1, 4, 2, 2)
    with pytest.raises(BardiceError, match="lost or flat"):
        bar.game.call_for_spare(0)
    old.cup.switch_off()
    bar.until(lambda: bar.seat("Ann").lost)
    bar.game.call_for_spare(0)
    spare = bar.cup("Green").shake().set_down()
    assert spare.orders.hidden.values == (5, 1, 4, 2, 2)
    assert bar.seat("Ann").cup == bar.table.party.stools[0].cup == spare.id
    assert bar.seated == ["Ann", "Bob"]
    assert not old.orders.hidden.values


def test_the_closing_report_names_flat_and_missing_cups(bar):
    bar.sit("Ann")
    bar.cup("Blue").cup.switch_off()
    flat = bar.cup("Green").cup
    flat.set_battery(0)
    flat.restart()
    bar.until(lambda: bar.table.bartender.report().missing and bar.table.bartender.report().flat)
    report = bar.table.bartender.close_night()
    assert (report.missing, report.flat) == (("Blue",), ("Green",))
    assert not bar.seated
