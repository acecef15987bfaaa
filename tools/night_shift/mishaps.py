"""What goes wrong in a bar, and what else interrupts a game. Each is over when it returns."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from bardice.cups import SimulatedCup
from bardice.errors import BardiceError
from bardice.table import GameState, Proposal, Referee, SeatState
from night_shift.mob import Mob
from night_shift.patrons import Patrons
from night_shift.venue import Venue
from night_shift.watch import Watch


class Mishaps:
    def __init__(self, venue: Venue, watch: Watch, mob: Mob, patrons: Patrons, chance: Random):
        self._venue = venue
        self._watch = watch
        self._mob = mob
        self._patrons = patrons
        self._chance = chance
        self._bag: list[Callable[[], None]] = []

    def strike(self) -> None:
        """They are drawn from a bag, so that even a short night has them all."""
        if not self._bag:
            self._bag = [
                *(self.dropped_cup, self.cocked_cup, self.throw_out_of_turn, self.bad_radio),
                *(self.cup_restarts, self.flat_battery, self.hub_unplugged, self.wall_clock_jumps),
                *(self.power_cut, self.power_cut_mid_throw, self.disk_fails, self.vote),
                *(self.double_or_nothing, self.steps_away),
            ]
            self._chance.shuffle(self._bag)
        if any(seat.asked and seat.cup for seat in self._state.seats):
            mishap = self._bag.pop()
            self._watch.counts[mishap.__name__.replace("_", " ")] += 1
            with suppress(BardiceError):
                mishap()

    def dropped_cup(self) -> None:
        cup = self._cup
        cup.drop()
        self._patrons.see_through(cup.id)
        if self._chance.random() < 0.5:
            self._venue.table.bartender.allow()

    def cocked_cup(self) -> None:
        cup = self._cup
        self._venue.table.bartender.change_settings(cocked=self._chance.choice(("roll", "rethrow")))
        cup.throw(cocked=True)
        self._patrons.see_through(cup.id)

    def throw_out_of_turn(self) -> None:
        """Two cups at once, whoever holds them."""
        cups = self._chance.sample(self._venue.sim.cups, 2)
        for cup in cups:
            cup.throw()
        self._patrons.see_through(cups[0].id)

    def bad_radio(self) -> None:
        sim = self._venue.sim
        sim.loss, sim.repeat = 0.3, 0.2
        for _ in range(6):
            self._patrons.move()
        sim.loss, sim.repeat = 0.02, 0.02

    def cup_restarts(self) -> None:
        cup = self._cup
        cup.throw()
        self._venue.pass_time(self._chance.randint(1200, 1500))
        self._watch.cup_loses_power(cup.id)
        cup.restart()
        self._patrons.see_through(cup.id)

    def flat_battery(self) -> None:
        venue, seat, cup = self._venue, self._seat, self._cup
        self._watch.cup_loses_power(cup.id)
        cup.set_battery(0)
        cup.restart()
        venue.pass_time(15_000, lambda: venue.table.rack.get(cup.id).flat)
        self._watch.cup_loses_power(cup.id)
        cup.switch_off()
        try:
            venue.pass_time(10_000, lambda: cup.id not in venue.table.cups.present)
            self._referee.call_for_spare(seat.seat)
            taken = venue.table.party.cups
            for spare in [c for c in venue.sim.cups[:-1] if c.id not in taken and c is not cup][:1]:
                self._patrons.throw(spare.id)
        finally:
            cup.set_battery(90)
            cup.switch_on()

    def hub_unplugged(self) -> None:
        venue = self._venue
        self._cup.throw()
        venue.pass_time(self._chance.randint(0, 1500))
        venue.sim.unplug_hub()
        venue.pass_time(self._chance.randint(2000, 15_000))
        self._mob.swarm()
        venue.sim.plug_hub()
        self.await_cups()

    def wall_clock_jumps(self) -> None:
        self._venue.wall_error = self._chance.choice((-1e9, -86_400, -3600, 0, 3600, 400_000))

    def power_cut(self) -> None:
        self._cup.throw()
        self._venue.pass_time(self._chance.randint(0, 1600))
        self._venue.power_up()
        self.await_cups()

    def power_cut_mid_throw(self) -> None:
        with self._venue.fuse(self._chance.randint(1, 14)):
            self._patrons.move()
        self.await_cups()

    def disk_fails(self) -> None:
        venue = self._venue
        venue.table.ledger._store.run("PRAGMA query_only = ON")
        self._patrons.throw(self._cup.id)
        self._mob.swarm()
        venue.table.ledger._store.run("PRAGMA query_only = OFF")
        venue.pass_time(5000, lambda: not venue.table.stopped)

    def vote(self) -> None:
        self._referee.propose(Proposal.VOID_THROW)
        state = self._state
        for seat in state.vote.waiting if state.vote else ():
            if cup := state.seats[seat].cup:
                self._patrons.press(cup)

    def double_or_nothing(self) -> None:
        table = self._venue.table
        if self._chance.random() < 0.3 or not table.settings.house.prices:
            table.double_or_nothing.for_fun()
        else:
            table.double_or_nothing.for_a_drink(self._chance.choice(table.settings.house.prices))
            self._patrons.throw(self._venue.sim.cups[-1].id)

    def steps_away(self) -> None:
        referee, seat = self._referee, self._seat.seat
        if friends := referee.friends(seat):
            referee.hand_to(seat, self._chance.choice(friends).id)
        else:
            referee.stand_in(seat)
        for _ in range(3):
            self._patrons.move()
        referee.take_back(seat)

    def await_cups(self) -> None:
        venue = self._venue
        venue.pass_time(30_000, lambda: len(venue.table.cups.present) == len(venue.sim.cups))

    @property
    def _referee(self) -> Referee:
        if not self._venue.table.game:
            raise BardiceError("The game has left the table.")
        return self._venue.table.game

    @property
    def _state(self) -> GameState:
        return self._referee.state

    @property
    def _seat(self) -> SeatState:
        return next(seat for seat in self._state.seats if seat.asked and seat.cup)

    @property
    def _cup(self) -> SimulatedCup:
        return self._venue.cup(self._seat.cup or "")
