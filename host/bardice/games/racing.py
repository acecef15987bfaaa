"""The scoresheet of a race to a goal: Pig, Zilch and Georgia."""

from typing import cast

from bardice.engine.felt import Aiming, Felt
from bardice.engine.moves import Seat, Seats
from bardice.engine.napkin import Mark, Napkin
from bardice.engine.options import Option, Options, points
from bardice.engine.spots import Finish, Race
from bardice.games.rounds import led_by


def goal(default: int, step: int) -> Option:
    return points("goal", default, "the score to reach", step, least=1)


class Racers:
    def __init__(self, felt: Felt, seats: Seats, options: Options, finish: Finish) -> None:
        self.goal = options.number("goal")
        self.goal_banked = False
        self.banked = cast(dict[Seat, int], felt.scores)
        self.banked.update(dict.fromkeys(seats, 0))
        self.napkin = felt.keep_score(Napkin(seats))
        self.napkin.totals = self.banked
        self._felt, self._seats, self._finish = felt, seats, finish
        self._seat, self._to_come, self._round = seats[0], 0, 0

    def next_turn(self, seat: Seat, to_come: int = 0) -> Aiming:
        """Clear the felt for him, and give what he is playing for."""
        self._felt.sweep()
        self._seat, self._to_come = seat, to_come
        self._round += seat == self._seats[0]
        if self.goal_banked:
            behind = max(self.banked.values()) - self.banked[seat]
            self._felt.note("Last turn", "{} is {} behind", self._felt.names[seat], behind)
        return self._aim

    def write(self, seat: Seat, points: int, mark: Mark = Mark.NONE) -> None:
        total = self.banked[seat] = self.banked[seat] + points
        if total >= self.goal:
            self.goal_banked = True
        self.napkin.write(self._round, seat, points, mark)

    def _aim(self) -> Race:
        own, *rivals = (self.banked[seat] for seat in led_by(self._seats, self._seat))
        return Race(own, tuple(rivals), self.goal, self._finish, self._to_come, self.goal_banked)
