"""Amounts, debts and times, as the bar says them."""

import time

from bardice.engine.talk import Talk
from bardice.games import CATALOGUE
from bardice.house import House
from bardice.ledger import Account, Kind, StoredGame, Unit, tell_apart


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def sum_of(amount: int, unit: Unit, house: House) -> str:
    return house.amount(amount) if unit is Unit.MONEY else counted(amount, "drink")


def between(one: Account, verb: str, other: Account) -> str:
    """ "Ann pays Bob", with namesakes told apart."""
    first, second = tell_apart([one, other])
    return f"{first} {verb} {'the house' if other.kind is Kind.HOUSE else second}"


def when(moment: float) -> str:
    return time.strftime("%a %d %b, %H:%M", time.localtime(moment))


def talk_of(house: House) -> Talk:
    return Talk(house.salty, house.amount)


def title_of(stored: StoredGame, house: House) -> str:
    """A ledger may hold a game that this version does not."""
    titles = (game.title(house.salty) for game in CATALOGUE if game.id == stored.game)
    return next(titles, stored.game)


def heading_of(stored: StoredGame, house: House) -> str:
    return f"{title_of(stored, house)}: {', '.join(stored.players)}"
