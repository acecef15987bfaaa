"""One game leads to the next."""

import pytest

from bardice.errors import BardiceError
from bardice.ledger import Unit


def pee_wee(bar, **faces):
    for name, face in faces.items():
        bar.cup(name).throw(face)


@pytest.mark.parametrize(
    ("first", "order"), [(True, ("Bob", "Cy", "Ann")), (False, ("Cy", "Ann", "Bob"))]
)
def test_the_openers_winner_goes_first_or_last(bar, first, order):
    bar.start("ship", "Ann", "Bob", "Cy", unit=Unit.MONEY, opener=True, stake=300)
    assert (bar.state.stake, bar.state.opens.id) == ("for fun", "ship")
    pee_wee(bar, Ann=2, Bob=6, Cy=3)
    assert not bar.debts
    bar.power_cut()
    assert bar.table.sequels.offer.lead.seat == 1
    bar.table.sequels.lead(first)
    assert (bar.state.view.players, bar.state.stake) == (order, "for $3")


def test_only_the_winners_button_takes_the_choice_suggested(bar):
    bar.start("boss", "Ann", "Bob", opener=True)
    pee_wee(bar, Ann=6, Bob=2)
    assert bar.cup("Ann").orders.word == "go last"
    bar.cup("Bob").press()
    assert bar.state.over
    bar.cup("Ann").press()
    assert bar.state.view.players == ("Bob", "Ann")


def test_a_house_player_who_wins_the_opener_chooses_for_himself(bar):
    bar.sit("Ann")
    bar.table.party.add_computer()
    bar.load([6])
    bar.start("boss", opener=True)
    bar.until(lambda: bar.moves)
    pee_wee(bar, Ann=1)
    bar.until(lambda: bar.state.view.game.id == "boss")


def test_a_rematch_skips_the_opener_has_the_loser_lead_and_takes_in_a_newcomer(bar):
    bar.start("flip-flop", "Ann", "Bob", unit=Unit.MONEY, opener=True)
    pee_wee(bar, Ann=6, Bob=2)
    bar.table.sequels.lead(first=True)
    bar.settle()
    bar.cup("Ann").throw(6, 6, 6, 6, 6)
    with pytest.raises(BardiceError, match="no game to play again"):
        bar.table.sequels.rematch()
    bar.cup("Bob").throw(2, 3, 4, 5, 6)
    bar.sit("Cy")
    bar.table.sequels.rematch()
    view = bar.state.view
    assert (view.game.id, view.players, bar.state.stake) == (
        "flip-flop",
        ("Bob", "Ann", "Cy"),
        "for $1",
    )


def buy_a_round(bar, unit, *names):
    bar.start("thirteenth-ace", *names, unit=unit, stake=400, ace=1)
    bar.cup(names[0]).throw(2, 3, 4, 5, 6)
    bar.cup(names[1]).throw(1, 3, 4, 5, 6)


@pytest.mark.parametrize(("unit", "price"), [(Unit.MONEY, "$8"), (Unit.DRINKS, "2 drinks")])
def test_whoever_has_bought_a_round_is_offered_queen_bee_at_that_price(bar, unit, price):
    buy_a_round(bar, unit, "Ann", "Bob", "Cy")
    offer = bar.table.sequels.offer.revenge
    assert (offer.seat, offer.game.id, offer.price) == (1, "queen-bee", price)
    bar.table.sequels.revenge()
    assert (bar.state.view.players, bar.state.stake) == (("Bob", "Cy", "Ann"), f"for {price}")


def test_queen_bee_is_not_offered_for_two_for_fun_or_over_the_houses_limit(bar):
    buy_a_round(bar, Unit.MONEY, "Ann", "Bob")
    assert bar.table.sequels.offer.revenge is None
    buy_a_round(bar, Unit.FUN, "Ann", "Bob", "Cy")
    assert bar.table.sequels.offer.revenge is None
    bar.table.bartender.change_settings(stake_cap=500)
    buy_a_round(bar, Unit.MONEY, "Ann", "Bob", "Cy")
    assert bar.table.sequels.offer.revenge is None


def test_a_game_set_aside_is_taken_up_with_the_same_hidden_dice(bar):
    bar.start("liars", "Ann", "Bob")
    ann = bar.cup("Ann").throw(5, 1, 4, 2, 2)
    bar.table.games.set_aside()
    bar.settle()
    assert bar.game is None
    assert (ann.orders.hidden.values, bar.cup("Bob").orders.ticket) == ((), None)
    bar.table.games.take_up(bar.table.games.aside()[0].id)
    bar.settle()
    assert ann.orders.hidden.values == (5, 1, 4, 2, 2)
    assert bar.live == ["Bob"]
