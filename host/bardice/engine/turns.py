"""The one generator that plays any turn."""

from collections.abc import Collection, Hashable
from typing import Any

from bardice.engine.asks import Ask, Play, ask_throw
from bardice.engine.faces import Faces, in_order
from bardice.engine.felt import Felt
from bardice.engine.moves import SCORES, Move, Seat, roll
from bardice.engine.rows import Trail
from bardice.engine.spots import END, Aim, Cast, Done, Position, Turn, Ways

# Choices remembered before all are forgotten: enough for a simulation to run from memory,
# and few enough that a kiosk's stays flat.
_MOST_REMEMBERED = 12_000

_Decisions = dict[tuple[Hashable, Faces], tuple[Ask, Ways]]


class _Memory:
    """Decisions met before, since a turn gives the same ways every time."""

    def __init__(self) -> None:
        self.turns: dict[tuple[Turn[Any], Seat], tuple[Cast, _Decisions]] = {}
        self.choices = 0

    def begin(self, turn: Turn[Any], seat: Seat) -> tuple[Cast, _Decisions]:
        if self.choices > _MOST_REMEMBERED:
            self.turns, self.choices = {}, 0
        known = self.turns.get((turn, seat))
        return known or self.turns.setdefault((turn, seat), (turn.start(), {}))

    def work_out(
        self, turn: Turn[Any], seat: Seat, held: Hashable, faces: Faces
    ) -> tuple[Ask, Ways]:
        ways = turn.after(held, faces)
        self.choices += len(ways)
        return Ask(seat, tuple(ways), spot=Position(turn, held, faces, ways)), ways


_memory = _Memory()


def play_turn(
    felt: Felt, seat: Seat, turn: Turn[Any], aim: Aim | None, filled: Collection[str] = ()
) -> Play[Done]:
    """Ask for a turn's throws and decisions. Boxes that are `filled` are not offered."""
    felt.aim = aim
    cast, decisions = _memory.begin(turn, seat)
    if felt.dealt:
        move = Move(seat, roll(cast.dice), felt.dealt.pop(seat))
    else:
        move = yield ask_throw(seat, cast.dice)
    throws = [(cast, move)]
    trail = Trail(turn, throws)
    felt.lay(seat, trail)
    while True:
        position = cast.held, in_order(move.faces)
        if position not in decisions:
            decisions[position] = _memory.work_out(turn, seat, *position)
        ask, ways = decisions[position]
        way = ways.get(END)
        if way is None:
            move = yield _leave_out(ask, filled) if filled else ask
            way = ways[move.choice]
        if isinstance(way, Done):
            trail.over = True
            return way
        cast = way
        if not move.faces:
            trail.waiting = cast
            move = yield ask_throw(seat, cast.dice)
            trail.waiting = None
        throws.append((cast, move))


def _leave_out(ask: Ask, filled: Collection[str]) -> Ask:
    choices = tuple(c for c in ask.choices if c.verb != SCORES or c.word not in filled)
    return ask._replace(choices=choices)
