import sqlite3
from dataclasses import replace

import pytest

from bardice.engine import Feat
from bardice.errors import BardiceError
from bardice.ledger import EntryKind, TabKind, Unit
from tests.ledger.evening import spelt


def test_a_party_clears_its_tab_in_the_fewest_payments(evening):
    evening.beats("Ann", "Bob", "Cy")
    evening.beats("Bob", "Ann", stake=200)
    assert evening.owing() == [("Cy", "Bob", 100)]
    assert spelt(evening.ledger.tabs.settle(evening.tab)) == [("Cy", "Bob", 100)]
    assert evening.ledger.tabs.open() == []


def test_a_second_tap_settles_nothing(evening):
    evening.beats("Ann", "Bob")
    tabs = evening.ledger.tabs
    [payment] = tabs.payments(evening.tab)
    tabs.pay(evening.tab, payment)
    with pytest.raises(BardiceError, match="Bob owes Ann nothing"):
        tabs.pay(evening.tab, payment)
    assert tabs.settle(evening.tab) == []
    assert len(tabs.entries()) == 2


def test_nobody_is_asked_to_pay_a_stranger(evening):
    evening.beats("Bob", "Ann")
    evening.beats("Cy", "Bob")
    assert evening.owing() == evening.standing() == [("Ann", "Bob", 100), ("Bob", "Cy", 100)]
    evening.beats("Ann", "Cy", unit=Unit.FUN)
    assert evening.owing() == [("Ann", "Cy", 100)]


def test_nothing_is_paid_through_the_house(evening):
    evening.beats("Ann", "Bob", "house")
    evening.beats("house", "Bob")
    assert evening.owing() == [("Bob", "Ann", 100)]
    assert evening.standing() == [
        ("Bob", "Ann", 100),
        ("Bob", "The house", 100),
        ("The house", "Ann", 100),
    ]
    evening.ledger.tabs.settle(evening.tab)
    assert evening.standing() == [("Bob", "The house", 100), ("The house", "Ann", 100)]


def test_units_are_never_added_together(evening):
    evening.beats("Ann", "Bob", stake=1)
    evening.beats("Bob", "Ann", stake=1, unit=Unit.DRINKS)
    evening.beats("Bob", "Ann", unit=Unit.FUN)
    assert evening.standing(Unit.MONEY) == [("Bob", "Ann", 1)]
    assert evening.standing(Unit.DRINKS) == [("Ann", "Bob", 1)]
    assert len(evening.ledger.tabs.entries()) == 2


def test_a_part_payment_and_a_forgiven_debt_are_new_entries(evening):
    evening.beats("Ann", "Bob", stake=500)
    tabs = evening.ledger.tabs
    [payment] = tabs.payments(evening.tab)
    tabs.pay(evening.tab, replace(payment, amount=300))
    tabs.forgive(evening.tab, replace(payment, amount=50))
    assert evening.owing() == [("Bob", "Ann", 150)]
    assert [entry.kind for entry in tabs.entries(evening.tab)] == ["forgiven", "paid", "game"]


@pytest.mark.parametrize("amount", [0, -5, 101, 1.5])
def test_a_payment_is_a_whole_part_of_what_is_owed(evening, amount):
    evening.beats("Ann", "Bob")
    [payment] = evening.ledger.tabs.payments(evening.tab)
    with pytest.raises(BardiceError):
        evening.ledger.tabs.pay(evening.tab, replace(payment, amount=amount))
    assert evening.owing() == [("Bob", "Ann", 100)]


def test_a_carried_debt_leaves_the_party_and_meets_next_weeks(evening):
    evening.beats("Ann", "Bob", stake=500)
    tabs = evening.ledger.tabs
    tabs.carry_over(evening.tab, *tabs.payments(evening.tab))
    assert [tab.kind for tab in tabs.open()] == [TabKind.CARRIED]
    assert evening.acts()[0] == "Carried over Bob to Ann, 500 cents"
    evening.tab = tabs.party()
    evening.beats("Bob", "Ann", stake=200)
    assert evening.standing() == [("Bob", "Ann", 300)]


def test_only_a_regular_can_carry_a_debt(evening):
    evening.accounts["Red"] = evening.ledger.patrons.guest("Red")
    evening.beats("Ann", "Red")
    with pytest.raises(BardiceError, match="Red is not a regular"):
        evening.ledger.tabs.carry_over(evening.tab, *evening.ledger.tabs.payments(evening.tab))


def test_a_correction_is_a_reversal_and_a_new_entry(evening):
    game = evening.beats("Ann", "Bob", stake=500)
    tabs = evening.ledger.tabs
    [wrong] = tabs.entries()
    tabs.correct(wrong.id, 50)
    assert evening.owing() == [("Bob", "Ann", 50)]
    assert [(e.kind, e.reversed) for e in tabs.entries()] == [
        (EntryKind.CORRECTION, False),
        (EntryKind.REVERSAL, False),
        (EntryKind.GAME, True),
    ]
    with pytest.raises(BardiceError, match="reversed already"):
        tabs.correct(wrong.id, 50)
    game.void()
    assert evening.owing() == []


def test_a_mistaken_reversal_can_be_reversed(evening):
    game = evening.beats("Ann", "Bob")
    tabs = evening.ledger.tabs
    for _ in range(2):
        tabs.correct(tabs.entries()[0].id)
    assert evening.owing() == [("Bob", "Ann", 100)]
    game.void()
    assert evening.owing() == []


def test_a_refused_correction_reverses_nothing(evening):
    evening.beats("Ann", "Bob")
    with pytest.raises(BardiceError, match="whole number from 1"):
        evening.ledger.tabs.correct(1, -5)
    assert evening.owing() == [("Bob", "Ann", 100)]


def test_voiding_a_game_that_was_paid_has_the_money_handed_back(evening):
    game = evening.beats("Ann", "Bob")
    evening.ledger.tabs.settle(evening.tab)
    evening.ledger.games.void(game.id)
    assert evening.owing() == [("Ann", "Bob", 100)]


@pytest.mark.parametrize(
    "change",
    ["UPDATE debt SET amount = 1", "DELETE FROM entry", "DELETE FROM event", "DELETE FROM act"],
)
def test_the_books_are_append_only(evening, change):
    evening.beats("Ann", "Bob")
    with pytest.raises(sqlite3.IntegrityError, match="append only"):
        evening.ledger._store.run(change)


def throws_a_feat(evening, face, honoured=tuple(Feat)):
    sitting = evening.start("flip-flop", "Ann", "Bob", "Cy", unit=Unit.FUN)
    sitting.customs = honoured
    evening.throw(sitting, 0, (face,) * 5)
    return sitting


def test_five_aces_go_on_the_plaque_and_only_the_bartender_enters_the_round(evening):
    throws_a_feat(evening, 1)
    customs = evening.ledger.customs
    assert [member.account.name for member in customs.plaque()] == ["Ann"]
    assert evening.standing(Unit.DRINKS) == []
    [earned] = customs.pending()
    customs.put_on_tab(earned.id, drinks=12)
    assert evening.standing(Unit.DRINKS) == [("Ann", "The house", 12)]
    assert customs.pending() == []
    with pytest.raises(BardiceError, match="on a tab already"):
        customs.put_on_tab(earned.id)


def test_five_sixes_owe_the_party_until_the_throw_is_voided(evening):
    sitting = throws_a_feat(evening, 6)
    evening.ledger.customs.put_on_tab(evening.ledger.customs.pending()[0].id)
    assert evening.owing() == [("Ann", "Bob", 1), ("Ann", "Cy", 1)]
    assert evening.ledger.customs.plaque() == []
    sitting.void_throw()
    assert evening.owing() == evening.ledger.customs.pending() == []


def test_a_custom_that_the_house_has_off_is_not_stored(evening):
    throws_a_feat(evening, 1, honoured=[Feat.FIVE_SIXES])
    assert evening.ledger.customs.plaque() == []
