"""Who is sitting at the bar, and the cups that are waiting to be picked up."""

from functools import partial

from bardice.kiosk.lobby.seat import SeatScreen
from bardice.kiosk.loop import Kiosk
from bardice.kiosk.toolkit import Action, Box, Canvas, Material, Stance, Weight, cup, theme
from bardice.table import MOST_STOOLS, CupState, Stool

_WIDEST = 132


def free_cups(kiosk: Kiosk) -> list[CupState]:
    taken = {stool.cup for stool in kiosk.table.party.stools}
    return [each for each in kiosk.table.rack.all() if not each.house and each.id not in taken]


def standing_cup(kiosk: Kiosk, canvas: Canvas, box: Box, state: CupState, words: str) -> None:
    """A cup above a few words. A simulated one can be taken hold of."""
    under, stand = box.cut_bottom(38, 2)
    cup(canvas, stand.inset(4), state.colour, Stance.SHAKING if state.shaking else Stance.UPRIGHT)
    canvas.text(words, under, theme.SMALL, theme.MUTED, hang="top", lines=2, elide=True)
    if grip := kiosk.hands.grip(state.id):
        canvas.target(f"{state.name} cup", box, None, grip=grip)


def bench(kiosk: Kiosk, canvas: Canvas, box: Box) -> None:
    """A place for each stool, which a touch names, and a cup for the next to come."""
    stools = kiosk.table.party.stools
    spare = [each for each in free_cups(kiosk) if each.present and len(stools) < MOST_STOOLS][:1]
    places = box.columns(len(stools) + len(spare), 6, _WIDEST)
    for i, (stool, place) in enumerate(zip(stools, places, strict=False)):
        _stool(kiosk, canvas, place, stool)
        canvas.target(f"Seat {i + 1}", place, partial(kiosk.push, SeatScreen(kiosk, stool.account)))
    for state in spare:
        key = kiosk.hands.number(state.id)
        how = f"Hold {key}, or this cup, to sit" if key else "Shake a cup to sit down"
        standing_cup(kiosk, canvas, places[-1], state, how)


def _stool(kiosk: Kiosk, canvas: Canvas, box: Box, stool: Stool) -> None:
    state = kiosk.table.rack.get(stool.cup) if stool.cup else None
    canvas.plate(box, Material.WELL)
    note, room = box.inset(4).cut_bottom(15)
    name, stand = room.cut_bottom(25)
    cup(canvas, stand, stool.colour, Stance.SHAKING if state and state.shaking else Stance.UPRIGHT)
    canvas.text(stool.name, name, weight=Weight.BOLD, lines=2, least=10, elide=True)
    if state and (state.flat or not state.present):
        canvas.text("Cup is flat" if state.flat else "Cup is lost", note, theme.FINE, theme.ALARM)
    elif stool.level:
        canvas.text("House player", note, theme.FINE, theme.MUTED)
    elif state and stool.name.startswith(state.name):
        canvas.text("Touch to name", note, theme.FINE, theme.MUTED)


def chip(
    canvas: Canvas, box: Box, stool: Stool, tap: Action, note: str = "", *, chosen: bool = False
) -> None:
    """A button with a player's cup and name."""
    material = Material.NAPKIN if chosen else Material.HIDE
    canvas.plate(box, material)
    stand, room = box.inset(7, 4).cut_left(min(box.h * 0.6, box.w / 4), 4)
    cup(canvas, stand, stool.colour)
    if note:
        under, room = room.cut_bottom(16)
        canvas.text(note, under, 13, material.ink, weight=Weight.PLAIN)
    canvas.text(stool.name, room, 24, material.ink, weight=Weight.BOLD, lines=2, elide=True)
    canvas.target(stool.name, box, tap)
