"""The scoresheet of a race to a goal: Pig, Zilch and Georgia."""

from bardice.engine.felt import Felt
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
        self.banked = dict.fromkeys(seats, 0)
        self.napkin = felt.keep_score(Napkin(seats))
        self.napkin.totals = self.banked
        self._felt, self._finish = felt, finish
        self._leader = seats[0]
        self._rivals = {seat: led_by(seats, seat)[1:] for seat in seats}
        self._round = 0
        felt.scores.update(self.banked)

    def next_turn(self, seat: Seat, to_come: int = 0) -> Race:
        """Clear the felt for him, and give what he is playing for."""
        felt, banked = self._felt, self.banked
        felt.sweep()
        self._round += seat == self._leader
        rivals = tuple([banked[rival] for rival in self._rivals[seat]])
        if last_turn := max(rivals) >= self.goal:
            felt.note("Last turn", "{} is {} behind", felt.names[seat], max(rivals) - banked[seat])
        return Race(banked[seat], rivals, self.goal, self._finish, to_come, last_turn)

    def write(self, seat: Seat, points: int, mark: Mark = Mark.NONE) -> None:
        self.banked[seat] += points
        self._felt.scores[seat] = self.banked[seat]
        self.napkin.write(self._round, seat, points, mark)
