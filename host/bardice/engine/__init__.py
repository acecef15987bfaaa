"""Asks, moves, turns, a match, and what each seat may see. No input, output, clock or chance."""

from bardice.engine.asks import Ask, Play
from bardice.engine.faces import Faces
from bardice.engine.felt import MIDDLE, Felt
from bardice.engine.game import Game, Shelf, Spots
from bardice.engine.imagining import imagine
from bardice.engine.match import Match
from bardice.engine.moves import Choice, IllegalMove, Move, Seat, Seats
from bardice.engine.napkin import Cell, Line, Mark, Sheet
from bardice.engine.offers import Amount, Ladder, Offer, Pick, Question, Rung, Throw, Words
from bardice.engine.options import BadOption, Number, Option, Options
from bardice.engine.results import Result
from bardice.engine.rows import BLANK
from bardice.engine.talk import Talk
from bardice.engine.views import Call, Challenge, Custom, DiceRow, Die, Feat, Lie, Note, View

__all__ = [
    "BLANK",
    "MIDDLE",
    "Amount",
    "Ask",
    "BadOption",
    "Call",
    "Cell",
    "Challenge",
    "Choice",
    "Custom",
    "DiceRow",
    "Die",
    "Faces",
    "Feat",
    "Felt",
    "Game",
    "IllegalMove",
    "Ladder",
    "Lie",
    "Line",
    "Mark",
    "Match",
    "Move",
    "Note",
    "Number",
    "Offer",
    "Option",
    "Options",
    "Pick",
    "Play",
    "Question",
    "Result",
    "Rung",
    "Seat",
    "Seats",
    "Sheet",
    "Shelf",
    "Spots",
    "Talk",
    "Throw",
    "View",
    "Words",
    "imagine",
]
