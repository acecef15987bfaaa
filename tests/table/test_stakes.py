"""What may be played for, and that nobody escapes a loss."""

import pytest

from bardice import games
from bardice.errors import BardiceError
from bardice.ledger import State, Unit
from bardice.table import Proposal


def refusals(bar, game, **options):
    return bar.table.menu.units(games.find(game), options)


def test_play_is_for_fun_only_until_there_is_a_pin(bar):
    bar.sit("Ann", "Bob")
    assert [unit for unit, why in refusals(bar, "boss").items() if not why] == [Unit.FUN]
    with pytest.raises(BardiceError, match="for fun only until"):
        bar.table.games.start(games.find("boss"), unit=Unit.MONEY)
    assert bar.game is None
    bar.set_pin()
    assert not any(refusals(bar, "boss").values())


def test_the_house_limits_the_stakes_and_the_games(bar):
    bar.sit("Ann", "Bob")
    bar.set_pin()
    assert refusals(bar, "boss", stake=2001)[Unit.MONEY] == "The house's limit is $20"
    assert refusals(bar, "georgia")[Unit.DRINKS] == "This game is not played for drinks"
    with pytest.raises(BardiceError, match="does not offer it"):
        bar.start("four-five-six")
    bar.table.bartender.change_settings(money=False, drinks=False)
    assert all(refusals(bar, "boss")[unit] for unit in (Unit.MONEY, Unit.DRINKS))


def test_the_computer_plays_only_for_fun_and_never_a_catch(bar):
    bar.sit("Ann")
    bar.set_pin()
    bar.table.party.add_computer()
    assert refusals(bar, "boss")[Unit.MONEY] == "The computer plays only for fun"
    menu, passed_along = bar.table.menu, games.find("thirteenth-ace")
    assert menu.units(passed_along)[Unit.MONEY]
    assert not menu.units(passed_along, stools=())[Unit.MONEY]
    assert menu.obstacle(games.find("petals")) == "Needs 1 player"
    assert menu.obstacle(games.find("petals"), [1]) == "The computer does not play it"
    assert menu.obstacle(games.find("petals"), [0]) is None


def test_options_are_remembered_over_the_houses_rules(bar):
    boss = games.find("boss")
    bar.start("boss", "Ann", "Bob", horses=3)
    bar.table.bartender.change_settings(rules={"boss": {"aces": "wild"}})
    bar.power_cut()
    options = bar.table.menu.options(boss)
    assert (options["horses"], options["aces"]) == ("3", "wild")


def test_a_game_for_a_drink_has_a_stake_of_one(bar):
    bar.start("pee-wee", "Ann", "Bob", unit=Unit.DRINKS, stake=500)
    assert bar.state.stake == "for a drink"
    bar.cup("Ann").throw(2)
    bar.cup("Bob").throw(5)
    assert bar.debts == [("Ann", "Bob", 1)]


@pytest.fixture
def staked(bar):
    bar.start("pee-wee", "Ann", "Bob", unit=Unit.MONEY, stake=500)
    bar.cup("Ann").throw(2)
    return bar


def test_a_stake_is_abandoned_only_when_every_player_presses(staked):
    staked.game.propose(Proposal.ABANDON)
    staked.settle()
    assert staked.cup("Bob").orders.word == "abandon"
    staked.cup("Ann").press().press()
    assert staked.state.vote.waiting == (1,)
    assert not staked.state.over
    staked.cup("Bob").press()
    assert staked.state.stage is State.ABANDONED
    assert not staked.debts


def test_a_friend_cannot_agree_for_him(staked):
    anns = staked.cup("Ann")
    staked.game.hand_to(1, anns.id)
    staked.game.propose(Proposal.ABANDON)
    staked.settle()
    anns.press().press()
    assert staked.state.vote.waiting == (1,)


def test_whoever_objects_has_only_to_throw(staked):
    staked.game.propose(Proposal.VOID_THROW)
    staked.settle()
    staked.cup("Ann").press()
    staked.cup("Bob").throw(5)
    assert staked.state.vote is None
    assert staked.debts == [("Ann", "Bob", 500)]


def test_the_players_can_agree_to_void_a_throw(staked):
    staked.game.propose(Proposal.VOID_THROW)
    staked.settle()
    staked.cup("Bob").press()
    staked.cup("Ann").press()
    assert staked.call == "The players voided Ann's throw"
    assert staked.live == ["Ann", "Bob"]
    assert staked.state.needs_vote


def test_a_game_for_fun_is_abandoned_at_a_touch(bar):
    bar.start("boss", "Ann", "Bob")
    bar.cup("Ann").throw()
    bar.game.propose(Proposal.ABANDON)
    assert bar.state.stage is State.ABANDONED


def test_the_bartender_abandons_alone_and_it_is_audited(staked):
    staked.table.bartender.abandon()
    assert staked.state.stage is State.ABANDONED
    assert staked.ledger.audit.recent(1)[0].text == "Abandoned game 1"


def test_neither_another_game_nor_going_home_gets_rid_of_a_stake(staked):
    staked.start("boss", "Ann", "Bob")
    with pytest.raises(BardiceError, match="stake is unfinished"):
        staked.table.party.done()
    staked.table.party.leave()
    [kept] = staked.table.games.aside()
    staked.table.games.take_up(kept.id)
    staked.settle()
    staked.cup("Bob").throw(5)
    assert staked.state.debts[0].amount == 500


def test_we_are_done_marks_the_tab_paid_and_empties_the_seats(staked):
    staked.cup("Bob").throw(5)
    tab = staked.table.party.tab
    staked.table.party.done()
    assert not staked.ledger.tabs.payments(tab)
    assert (staked.seated, staked.game) == ([], None)
    assert staked.table.party.tab != tab


def test_undoing_a_finished_game_reverses_its_debt_and_goes_on_under_a_new_secret(staked):
    staked.cup("Bob").throw(5)
    game, commitment = staked.state.id, staked.state.commitment
    staked.table.games.leave()
    staked.table.bartender.reopen(game)
    staked.settle()
    assert not staked.debts
    assert staked.live == ["Bob"]
    assert staked.state.commitment != commitment
    staked.cup("Bob").throw(1)
    assert staked.debts == [("Bob", "Ann", 500)]
    assert len(staked.ledger.tabs.entries()) == 3
    assert staked.ledger.games.verify(game).throws == 3


def test_a_game_that_ended_on_hidden_dice_can_only_be_voided(bar):
    bar.start("liars", "Ann", "Bob", unit=Unit.MONEY)
    bar.play_out()
    game = bar.state.id
    bar.start("boss", "Ann", "Bob")
    with pytest.raises(BardiceError, match="can only be voided"):
        bar.table.bartender.reopen(game)
    assert bar.debts
    bar.table.bartender.void_game(game)
    assert not bar.debts
    assert bar.state.view.game.id == "boss"
