"""Lays a view out on the felt: the call, the notes, everybody's place, and the napkin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bardice.engine import MIDDLE, Lie, Note, Seat, View
from bardice.engine.spots import Boxes, Race, Showdown
from bardice.kiosk.play.napkin import draw_napkins, napkin_width
from bardice.kiosk.play.places import Picking, Place, Player, Tumble
from bardice.kiosk.toolkit import Box, Canvas, Material, Spots, Stance, Weight, theme
from bardice.kiosk.toolkit.theme import GAP, Colour

CALL_HEIGHT = 44
_NOTE_HEIGHT = 28
_SPACE = 5
_MOST_PLACES = 8
_TALLEST_PLACE = 200
_STRIP_HEIGHT = 54
_MIDDLE = Player("The table", None)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class Tableau:
    view: View
    players: Sequence[Player]
    tumbles: Mapping[Seat, Tumble] = field(default_factory=dict)
    pickings: Mapping[Seat, Picking] = field(default_factory=dict)
    lifted_at: Mapping[Seat, int] = field(default_factory=dict)

    def draw_sheets(self, canvas: Canvas, box: Box) -> tuple[Box | None, Box]:
        """Gives the box that the napkins took, if there are any, and the room beside them."""
        sheets = self.view.sheets
        if not sheets:
            return None, box
        side, rest = box.cut_right(min(napkin_width(sheets), box.w / 2), GAP)
        colours = [player.colour or theme.INK for player in self.players]
        draw_napkins(canvas, side, sheets, colours, self.view.waiting)
        return side, rest

    def draw_call(self, canvas: Canvas, box: Box) -> None:
        calls = [sentence(call.text) for call in self.view.calls]
        if not calls and self._thrower is not None and (row := self.view.row(self._thrower)):
            calls = [] if self.view.spent else [sentence(row.call)]
        words = ". ".join(call.rstrip(".") for call in calls[-3:])
        canvas.text(words, box, 36, weight=Weight.BLACK, lines=2, least=15, elide=True)

    def draw_notes(self, canvas: Canvas, box: Box, more: Sequence[Note] = ()) -> Box:
        """Across the top of the box, on as many lines as they need. Gives what is left."""
        lines: list[list[tuple[Note, float]]] = [[]]
        for note in (*self.view.notes, *more):
            w = min(
                _label_width(canvas, note) + canvas.width_of(note.text, 20, Weight.BLACK), box.w
            )
            if lines[-1] and sum(each + _SPACE for _, each in lines[-1]) + w > box.w:
                lines.append([])
            lines[-1].append((note, w))
        for line in lines:
            row, box = box.cut_top(_NOTE_HEIGHT, _SPACE)
            row = row.middle(w=sum(w + _SPACE for _, w in line) - _SPACE)
            for note, w in line:
                place, row = row.cut_left(w, _SPACE)
                _draw_note(canvas, place, note)
        return box

    def draw_places(self, canvas: Canvas, box: Box) -> None:
        seats, star = self._seats, self._star
        if star is None:
            self._draw_grid(canvas, box, seats)
            return
        others = [seat for seat in seats if seat != star]
        if self.view.sheets and not self.pickings.keys() & self._hiding:
            others = [seat for seat in others if seat == MIDDLE]
        rows = 1 if len(others) * 125 <= box.w else 2
        if others and box.h - rows * (_STRIP_HEIGHT + _SPACE) >= 110:
            strip, box = box.cut_bottom(rows * (_STRIP_HEIGHT + _SPACE) - _SPACE, _SPACE)
            cells = strip.grid(-(-len(others) // rows), rows, _SPACE)
            for seat, cell in zip(others, cells, strict=False):
                self._place(seat).draw(canvas, cell.middle(w=300), wide=False)
        box, place = box.middle(h=_TALLEST_PLACE + 30), self._place(star)
        # Its call is already written large above it.
        place = place if self.view.calls else replace(place, call="")
        place.draw(canvas, box, wide=box.h < 130 and box.w > 80 * len(place.dice))

    def _draw_grid(self, canvas: Canvas, box: Box, seats: list[Seat]) -> None:
        dice = max((len(row.dice) for row in self.view.rows), default=5)

        def shape(columns: int) -> tuple[float, bool, list[Box]]:
            rows = -(-len(seats) // columns)
            cells = box.middle(h=rows * _TALLEST_PLACE).grid(columns, rows, _SPACE)
            w, h = cells[0].w, cells[0].h
            beside = min(w * 0.6 / max(dice, 3), h * 0.75) if w > 340 else 0
            beneath = min(w * 0.92 / max(dice, 3), (h - max(h * 0.3, 22) - 10) * 0.8)
            return max(beside, beneath) if h >= theme.TOUCH else 0, beside >= beneath, cells

        _, wide, cells = max((shape(columns) for columns in (1, 2, 3, 4)), key=lambda s: s[0])
        for seat, cell in zip(seats, cells, strict=False):
            self._place(seat).draw(canvas, cell, wide=wide)

    @property
    def _thrower(self) -> Seat | None:
        return next((move.seat for move in reversed(self.view.moves) if move.faces), None)

    @property
    def _hiding(self) -> set[Seat]:
        return {row.seat for row in self.view.rows if any(d.lie is Lie.UNSEEN for d in row.dice)}

    @property
    def _seats(self) -> list[Seat]:
        """Who gets a place. Of a crowd, only the last to throw and the next."""
        view, count = self.view, len(self.players)
        few = {seat for seat in (self._thrower, *view.waiting) if seat is not None}
        seats = list(range(count)) if count <= _MOST_PLACES else sorted(few) or [0]
        return [MIDDLE] * bool(view.row(MIDDLE)) + seats

    @property
    def _star(self) -> Seat | None:
        """Whose dice are shown large, when the game is played one turn at a time."""
        view, seats = self.view, self._seats
        alone = isinstance(view.aim, Race | Boxes) and len(view.waiting) <= 1
        if len(seats) <= 2 and not alone:
            return None
        if self.pickings:
            return next(iter(self.pickings))
        if alone or (isinstance(view.aim, Showdown) and len(view.waiting) == 1):
            return next((s for s in (self._thrower, *view.waiting) if s in seats), None)
        return None

    def _place(self, seat: Seat) -> Place:
        view, row = self.view, self.view.row(seat)
        player = _MIDDLE if seat == MIDDLE else self.players[seat]
        if seat in self._hiding and player.stance is Stance.UPRIGHT:
            player = replace(player, stance=Stance.DOWN)
        lifts = view.challenge.lifts if view.challenge else ()
        return Place(
            player,
            row.dice if row else (),
            Spots[view.spots.name],
            row.call if row else "",
            horses=0 if seat == MIDDLE else view.horses[seat],
            up=seat in view.waiting,
            tumble=self.tumbles.get(seat),
            picking=self.pickings.get(seat),
            counted=next((lift.places for lift in lifts if lift.seat == seat), ()),
            lifted_at=self.lifted_at.get(seat),
        )


def _label_width(canvas: Canvas, note: Note) -> float:
    return canvas.width_of(note.label, theme.SMALL) + 26


def _draw_note(canvas: Canvas, box: Box, note: Note) -> None:
    canvas.plate(box, Material.HIDE)
    label, value = box.inset(9, 1).cut_left(_label_width(canvas, note) - 25, 5)
    canvas.text(note.label, label, theme.SMALL, theme.BRASS)
    canvas.text(note.text, value, weight=Weight.BLACK, align="left", lines=2, least=11, elide=True)


def draw_view(
    canvas: Canvas, box: Box, view: View, colours: Sequence[Colour], thrown_at: int | None = None
) -> None:
    """Any view, with nothing to touch. Its latest throw tumbles from `thrown_at`."""
    players = [Player(name, colour) for name, colour in zip(view.players, colours, strict=False)]
    tableau = Tableau(view, players, {} if thrown_at is None else latest_throw(view, thrown_at))
    _, box = tableau.draw_sheets(canvas, box)
    call, box = box.cut_top(CALL_HEIGHT)
    tableau.draw_call(canvas, call)
    tableau.draw_places(canvas, tableau.draw_notes(canvas, box) if view.notes else box)


def latest_throw(view: View, at: int) -> dict[Seat, Tumble]:
    fresh = {row.seat: [i for i, die in enumerate(row.dice) if die.fresh] for row in view.rows}
    return {seat: Tumble(at, places) for seat, places in fresh.items() if places}
