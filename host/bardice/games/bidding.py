"""Bidding and challenging, which every kind of Liars' Dice shares."""

from functools import lru_cache, partial

from bardice.engine.asks import Ask, Play
from bardice.engine.felt import Challenged, Felt
from bardice.engine.game import Round
from bardice.engine.moves import BIDS, Choice, Move, Seat, Seats, say
from bardice.engine.options import Options, one_of
from bardice.engine.results import Result, buys_round
from bardice.engine.spots import Auction, Bidding, Bids
from bardice.games.rounds import for_horses, horses, one_loser, stake

LIAR = say("liar")

LIARS_OPTIONS = (
    stake(),
    horses(),
    one_of("challenger", "single|double", "what a bidder who is caught pays his challenger"),
)


class Rungs:
    """An auction's asks, each made once."""

    def __init__(self, auction: Auction) -> None:
        self.auction = auction
        self._bids = tuple(Choice(BIDS, bid) for bid in auction.ladder)
        self._heights = {choice.word: height for height, choice in enumerate(self._bids)}
        self._asks: dict[tuple[Seat, str | None], Ask] = {}

    def above(self, standing: str | None) -> tuple[Choice, ...]:
        return self._bids[self._heights[standing] + 1 :] if standing else self._bids

    def ask(self, seat: Seat, standing: str | None) -> Ask:
        """Bid higher, or challenge the bid that stands."""
        ask = self._asks.get((seat, standing))
        if not ask:
            spot = Bidding(self.auction, standing)
            ask = Ask(seat, self._bids, "Open the bidding", spot)
            if standing:
                choices = (LIAR, *self.above(standing))
                ask = Ask(seat, choices, "Bid higher, or call liar", spot, press=LIAR)
            self._asks[seat, standing] = ask
        return ask


rungs_of = lru_cache(maxsize=16)(Rungs)


def open_bidding(felt: Felt, seats: Seats) -> list[Move]:
    """The list for the bids, the last of which is kept in sight."""
    bids: list[Move] = []
    felt.aim = Bids(seats, bids)
    return bids


def announce(felt: Felt, auction: Auction, bid: Move) -> None:
    felt.note("Bid", "{}: {}", felt.names[bid.seat], partial(auction.call, bid.choice.word))


def challenge(felt: Felt, auction: Auction, bid: Move, challenger: Seat) -> Seat:
    """Lift every cup, and give the loser."""
    faces = sum(map(felt.lift_cup, felt.rows), ())
    word = bid.choice.word
    good = auction.good(word, faces)
    felt.challenged = Challenged(auction, word, bid.seat, challenger, good)
    verdict = "{} was telling the truth: {}" if good else "{} is a liar: {}"
    felt.shout(verdict, felt.names[bid.seat], lambda: auction.count(word, faces).call)
    return challenger if good else bid.seat


def liar_pays(felt: Felt, seats: Seats, options: Options, play_round: Round) -> Play[Result]:
    decide = for_horses if len(seats) == 2 else one_loser
    loser = yield from decide(felt, seats, options, play_round)
    last = felt.challenged
    doubled = options["challenger"] == "double" and last and not last.good
    return buys_round(
        seats, loser, options.number("stake"), last.challenger if last and doubled else None
    )
