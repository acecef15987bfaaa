"""One seat's place on the felt: his cup, his name, his horses and his dice."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from bardice.engine import Die, Lie
from bardice.kiosk.toolkit import Action, Box, Canvas, Face, Material, Spots, Stance, Weight, theme
from bardice.kiosk.toolkit import cup as draw_cup
from bardice.kiosk.toolkit import die as draw_die
from bardice.kiosk.toolkit.canvas import Grip, Sprite
from bardice.kiosk.toolkit.cups import cup_picture
from bardice.kiosk.toolkit.dice import FOOTPRINT, die_size
from bardice.kiosk.toolkit.theme import Colour

_TAG = 17  # the height of the word under a die
_LIFT = 7
_LIFT_MS = 450
_HORSESHOE = tuple(
    (
        0.5 + radius * math.sin(math.radians(angle)),
        0.44 + 1.1 * radius * math.cos(math.radians(angle)),
    )
    for radius, angles in ((0.5, range(-143, 144, 13)), (0.27, range(143, -144, -13)))
    for angle in angles
)


@dataclass(frozen=True)
class Player:
    """How a seat looks. With no `colour` it is the middle of the table, which has no cup."""

    name: str
    colour: Colour | None
    stance: Stance = Stance.UPRIGHT
    trouble: str = ""
    tap: Action | None = None
    grip: Grip | None = None


@dataclass(frozen=True)
class Picking:
    """The dice that can be tapped, and those that have been."""

    places: Collection[int]
    picked: Collection[int]
    tag: str
    toggle: Callable[[int], object] | None  # None while the keep is locked


@dataclass(frozen=True)
class Tumble:
    at: int
    places: Collection[int]


@dataclass(frozen=True)
class Place:
    player: Player
    dice: tuple[Die, ...] = ()
    spots: Spots = Spots.PLAIN
    call: str = ""
    horses: int = 0
    up: bool = False  # it is his turn
    tumble: Tumble | None = None
    picking: Picking | None = None
    counted: Collection[int] = ()  # the dice that count towards a challenged bid
    lifted_at: int | None = None

    def draw(self, canvas: Canvas, box: Box, *, wide: bool) -> None:
        """His card goes beside the dice if the place is `wide`, and above them if not."""
        canvas.plate(box, Material.WELL)
        if self.up:
            canvas.outline(box, theme.BRASS)
        room = box.inset(6, 3)
        if wide:
            card, tray = room.cut_left(min(room.w * 0.34, 230), 4)
        else:
            card, tray = room.cut_top(min(max(room.h * 0.3, 22), 50) if self.dice else room.h)
        self._draw_card(canvas, card)
        if self.dice:
            self._draw_dice(canvas, tray)
            self._lift_cup(canvas, tray)
        player = self.player
        handle = card if self.picking else box
        if (player.tap or player.grip) and min(handle.w, handle.h) >= theme.TOUCH:
            canvas.target(f"{player.name}'s cup", handle, player.tap, grip=player.grip)

    def _lift_cup(self, canvas: Canvas, tray: Box) -> None:
        start, colour = self.lifted_at, self.player.colour
        if start is None or not colour or canvas.calm or canvas.now >= start + _LIFT_MS:
            return
        tall = min(tray.h * 1.3, 120)
        picture = cup_picture(canvas.pixels(tall), colour, True).copy()

        def rising(now: int) -> list[Sprite]:
            done = min((now - start) / _LIFT_MS, 1)
            picture.set_alpha(round(255 * (1 - done**3)))
            return [canvas.centred(picture, tray.moved(0, -tall * done))]

        canvas.animate(rising, start + _LIFT_MS)

    def _draw_card(self, canvas: Canvas, box: Box) -> None:
        player = self.player
        if player.colour:
            stand, box = box.cut_left(min(box.h * 0.8, box.w * 0.3, 64), 5)
            draw_cup(canvas, stand.inset(0, 1), player.colour, player.stance)
        words, colour = (
            (player.trouble, theme.ALARM) if player.trouble else (self.call, theme.BRASS)
        )
        if box.h >= 40:
            size = min(box.h * 0.42, theme.LARGE)
            box = box.middle(h=size * 1.2 + 48 * bool(words))
            heading, under = box.cut_top(size * 1.2)
        else:
            size = min(box.h * 0.8, theme.LARGE)
            if not player.trouble and canvas.width_of(words, theme.FINE) + 4 > box.w * 0.6:
                words = ""  # his dice say it better than half a call would
            wanted = canvas.width_of(words, min(size, theme.BODY)) if words else 0
            under, heading = box.cut_right(min(wanted + 4, box.w * 0.6))
        shoe = min(size * 0.85, 22)
        shoes = min(self.horses, 3)
        name, _ = heading.cut_left(heading.w - shoes * (shoe + 3) - 2)
        used = canvas.text(
            player.name, name, round(size), weight=Weight.BOLD, align="left", elide=True
        )
        for nth in range(shoes):
            nail = Box(used.right + 4 + nth * (shoe + 3), heading.y, shoe, heading.h).middle(h=shoe)
            canvas.polygon(nail, _HORSESHOE, theme.BRASS)
            canvas.figure("horse", nail)
        if box.h >= 40:
            canvas.text(words, under, 20, colour, align="left", hang="top", lines=3, elide=True)
        else:
            canvas.text(words, under, theme.BODY, colour, align="right", elide=True)

    def _draw_dice(self, canvas: Canvas, tray: Box) -> None:
        count = len(self.dice)
        least = theme.TOUCH if self.picking else 0

        def slots(rows: int) -> list[Box]:
            across = -(-count // rows)
            cells = tray.middle(h=rows * 132).rows(rows)
            return [slot for row in cells for slot in row.columns(across, most=98)]

        def merit(layout: list[Box]) -> tuple[bool, int]:
            return min(layout[0].w, layout[0].h) >= least, die_size(self._bed(layout[0]))

        layout = max((slots(rows) for rows in (1, 2, 3, 4) if rows <= count), key=merit)
        for at, (die, slot) in enumerate(zip(self.dice, layout, strict=False)):
            self._draw_die(canvas, slot, at, die)

    def _tagged(self, slot: Box) -> bool:
        return slot.h >= 66 and slot.w >= 40

    def _bed(self, slot: Box) -> Box:
        """Where the die lies, leaving room to lift it and to say why."""
        above, below = (_LIFT, _TAG) if self._tagged(slot) else (1, 4)
        side = max(slot.w * 0.05, 1)
        return Box(slot.x + side, slot.y + above, slot.w - 2 * side, slot.h - above - below)

    def _draw_die(self, canvas: Canvas, slot: Box, at: int, die: Die) -> None:
        picking, bed = self.picking, self._bed(slot)
        size = die_size(bed)
        bed = bed.middle(size, size * FOOTPRINT)
        thrown_at = self.tumble.at if self.tumble and at in self.tumble.places else None
        tag = ""
        if picking and at in picking.picked:
            tag = picking.tag
            bed = bed.moved(0, -_LIFT + 3 if self._tagged(slot) else 0)
            below = _TAG + 3 if self._tagged(slot) else 4
            holder = Box(bed.x - 3, bed.y - 3, size + 6, bed.h + 3 + below)
            canvas.fill(holder, theme.BRASS, size / 6)
        elif at in self.counted:
            canvas.fill(bed.inset(-max(size / 14, 2)), theme.BRASS, size / 5)
        elif die.lie is Lie.ASIDE and thrown_at is None:
            tag = "aside"
        under = Box(slot.x, bed.bottom + 2, slot.w, _TAG - 2)
        face = Face(die.face, self.spots, die.letter if die.face is None else "")
        draw_die(canvas, bed, face, thrown_at, at)
        if tag and self._tagged(slot):
            colour = theme.MUTED if tag == "aside" else theme.ENGRAVED
            canvas.text(tag, under.middle(w=size + 4), 13, colour, weight=Weight.BLACK, least=10)
        elif (tag == "aside" or die.scoring) and not (self.counted or (picking and picking.picked)):
            canvas.fill(Box(bed.x + 2, under.y, size - 4, max(size / 16, 2)), theme.BRASS, 2)
        if picking and picking.toggle and at in picking.places:
            canvas.target(f"Die {at + 1}", slot, partial(picking.toggle, at))
