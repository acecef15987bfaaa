"""Regulars who sit down, start a game and play whatever is on the table, with their cups."""

from contextlib import suppress
from random import Random

from bardice.engine import Game
from bardice.errors import BardiceError
from bardice.players import Level, house_move
from bardice.table import MOST_STOOLS, GameState, SeatState
from night_shift.mob import Mob
from night_shift.venue import Venue

# So that every game fits into one night.
_SHORT = {"horses": 1, "wins": 1, "streak": 1, "turns": 2, "games": "boss,liars,ship"}
_LONG_GAME_SHARE = 10


class Patrons:
    def __init__(self, venue: Venue, mob: Mob, chance: Random) -> None:
        self._venue = venue
        self._mob = mob
        self._chance = chance

    def gather(self, count: int) -> None:
        """Until so many sit with cups of their own."""
        table = self._venue.table
        for stool in reversed(range(len(table.party.stools))):
            cups = [sitting.cup for sitting in table.party.stools]
            if not cups[stool] or cups.index(cups[stool]) != stool or stool >= count:
                table.party.remove(stool)
        for cup in table.rack.all():
            if len(table.party.stools) < count and not cup.house and cup.id not in table.party.cups:
                self.throw(cup.id)

    def start(self, game: Game) -> None:
        chance, table = self._chance, self._venue.table
        count = game.players[0]
        if "goal" not in game.defaults and len(game.players) > 1 and count > 1:
            count = chance.choice((count, count, count, 3, 4))
        if game.cup_each(game.defaults) and MOST_STOOLS in game.players and chance.random() < 0.5:
            count = MOST_STOOLS
        twist = chance.random() if count > 1 else 1.0
        shares = twist < 0.15 and not game.cup_each(game.defaults)
        self.gather(count - (shares or 0.15 <= twist < 0.3))
        if shares:
            table.party.add_sharer(0)
        elif 0.15 <= twist < 0.3:
            table.party.add_computer()
        options: dict[str, object] = {k: v for k, v in _SHORT.items() if k in game.defaults}
        if "goal" in game.defaults:
            options["goal"] = game.defaults.number("goal") // _LONG_GAME_SHARE
        crowd = game.by_head_count and twist > 0.6
        units = table.menu.units(game, options, () if crowd else None)
        unit = chance.choice([unit for unit, why in units.items() if not why])
        if crowd:
            table.games.start_crowd(game, 12, options, unit)
        else:
            table.games.start(game, options, unit, opener=chance.random() < 0.15)

    def move(self) -> None:
        """One step of the game on the table. A touch may have changed its ground meanwhile."""
        venue, state = self._venue, self._venue.state
        if not state or state.over:
            return
        asked = [seat for seat in state.seats if seat.asked]
        seat = self._chance.choice([s for s in asked if s.live or s.dark] or asked)
        before = venue.position
        if seat.computer or not seat.cup:
            venue.pass_time(20_000, lambda: venue.position != before, glance=5000)
        elif seat.lost or seat.locked:
            venue.pass_time(2000)
        elif seat.dark:
            self.press(seat.cup)
        else:
            with suppress(BardiceError):
                self._play(state, seat, seat.cup)

    def throw(self, cup: str) -> None:
        self._ready(cup)
        self._venue.cup(cup).throw()
        self.see_through(cup)

    def press(self, cup: str) -> None:
        self._ready(cup)
        self._venue.cup(cup).press()
        self.see_through(cup)

    def see_through(self, cup: str) -> None:
        venue, before = self._venue, self._venue.position
        venue.pass_time(10_000, lambda: not venue.cup(cup).busy)
        venue.pass_time(600, lambda: venue.position != before, glance=600)

    def _ready(self, cup: str) -> None:
        venue = self._venue
        venue.pass_time(0)
        venue.pass_time(5000, lambda: venue.table.cups.told(cup), glance=60)

    def _play(self, state: GameState, seat: SeatState, cup: str) -> None:
        table, question = self._venue.table, state.view.question(seat.seat)
        assert table.game and table._top.play and question
        choice = house_move(Level.CASUAL, table._top.play.match.view(seat.seat), self._chance)
        if choice.throws:
            if choice != question.shake(seat.pick):
                table.game.pick(seat.seat, question.places(choice))
            self.throw(cup)
        elif choice == question.press(seat.pick) and not state.vote:
            self.press(cup)
        elif not seat.live and self._chance.random() < 0.05:
            self._mob.decide()
        else:
            table.game.choose(seat.seat, choice)
            self._venue.pass_time(0)
