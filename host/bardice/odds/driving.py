"""Plays a game's own rules at full speed, with dice from a seeded generator and no match."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from bardice.engine import (
    BLANK,
    Ask,
    Choice,
    Faces,
    Felt,
    Game,
    Match,
    Move,
    Options,
    Result,
    Seat,
    View,
)
from bardice.odds.sight import Cup, Sight

# None picks uniformly among the legal moves, which needs no sight.
Player = Callable[[Sight, Random], Choice] | None

_MOST_LISTED = 4


class Seating(NamedTuple):
    game: Game
    options: Options
    names: tuple[str, ...]


class Played(NamedTuple):
    result: Result | None  # None if it was abandoned
    moves: int
    decisions: int  # moves that had more than one answer
    dice: int


@cache
def _falls(digits: bool) -> tuple[list[Faces], ...]:
    """Every throw of a few dice, so that one random number makes a whole throw."""
    sides = range(10) if digits else range(1, 7)
    return tuple(list(product(sides, repeat=dice)) for dice in range(_MOST_LISTED + 2 - digits))


def _many(falls: tuple[list[Faces], ...], dice: int, random: Callable[[], float]) -> Faces:
    faces: Faces = ()
    while len(faces) < dice:
        some = falls[min(dice - len(faces), _MOST_LISTED)]
        faces += some[int(random() * len(some))]
    return faces


def play_out(
    seating: Seating,
    players: Sequence[Player],
    rng: Random,
    most_moves: int,
    opening: Iterable[Move] = (),
) -> Played:
    """Play one game on from its opening moves, which are not checked or counted."""
    game, options, names = seating
    felt = Felt(game, names)
    rules = game.play(felt, tuple(range(len(names))), options)
    send, random, new = rules.send, rng.random, tuple.__new__
    spots = _falls(False)
    made: list[Move] = []
    decisions = dice = 0
    begun = None
    match = None
    try:
        ask = next(rules)
        for move in opening:
            while ask.forced:
                ask = send(Move(ask.seat, ask.choices[0]))
            made.append(move)
            ask = send(move)
        begun = len(made)
        while len(made) - begun < most_moves:
            seat, choices = ask.seat, ask.choices
            ways = len(choices)
            if ways > 1:
                decisions += 1
                player = players[seat]
                if player is None:
                    choice = choices[int(random() * ways)]
                else:
                    match = match or _Follower(seating, made)
                    choice = player(_Glance(ask, felt, match), rng)
            else:
                choice = choices[0]
                if not choice.throws and ask.forced:
                    ask = send(new(Move, (seat, choice, ())))
                    continue
            faces: Faces = ()
            if thrown := choice.throws:
                dice += thrown
                if thrown <= 5 and not ask.digits:
                    falls = spots[thrown]
                    faces = falls[int(random() * len(falls))]
                else:
                    faces = _many(_falls(ask.digits), thrown, random)
            # A NamedTuple's own constructor is a Python function, and costs a fifth of the loop.
            move = new(Move, (seat, choice, faces))
            made.append(move)
            ask = send(move)
    except StopIteration as end:
        return Played(end.value, 0 if begun is None else len(made) - begun, decisions, dice)
    return Played(None, most_moves, decisions, dice)


class _Follower:
    """A match that catches up with the moves only when somebody wants a whole view."""

    def __init__(self, seating: Seating, made: list[Move]) -> None:
        self._seating = seating
        self._made = made
        self._match: Match | None = None

    def view(self, seat: Seat) -> View:
        game, options, names = self._seating
        match = self._match = self._match or Match(game, names, options)
        for move in self._made[len(match.moves) :]:
            match.play(move)
        return match.view(seat)


class _Glance(Sight):
    """What the acting seat's view would hold, read off the felt."""

    def __init__(self, ask: Ask, felt: Felt, follower: _Follower) -> None:
        self.ask, self.aim, self.playing = ask, felt.aim, felt.game
        self._felt = felt
        self._follower = follower

    @property
    def view(self) -> View:
        return self._follower.view(self.ask.seat)

    @property
    def cups(self) -> dict[Seat, Cup]:
        felt = self._felt
        return {} if felt.spent else {seat: self._cup(seat) for seat in sorted(felt.rows)}

    @property
    def under_cup(self) -> Faces:
        felt, seat = self._felt, self.ask.seat
        secret = felt.row(seat).secret if seat in felt.rows and not felt.spent else None
        return secret.hidden if secret and seat in secret.watchers else ()

    def _cup(self, seat: Seat) -> Cup:
        row = self._felt.row(seat)
        looking = row.secret and self.ask.seat in row.secret.watchers
        return Cup(row.open, row.hidden if looking else (BLANK,) * len(row.hidden))
