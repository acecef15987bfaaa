"""The first screen: a welcome while nobody is seated, and then the party's menu."""

from functools import partial

import pygame

from bardice.kiosk.lobby.aside import SetAside
from bardice.kiosk.lobby.bench import bench, free_cups, standing_cup
from bardice.kiosk.lobby.menu import AllGames, first_page, search_by_typing, tile
from bardice.kiosk.lobby.tab import Settling, Tally
from bardice.kiosk.lobby.ways import and_play_on
from bardice.kiosk.lobby.words import counted
from bardice.kiosk.loop import Kiosk
from bardice.kiosk.screen import Screen
from bardice.kiosk.toolkit import (
    Box,
    Canvas,
    Choice,
    Face,
    Material,
    Pages,
    Weight,
    button,
    buttons,
    dice_row,
    theme,
)
from bardice.table import MOST_STOOLS

_ROLL = "Roll the bartender"
_ON_THE_PLAQUE = [Face(value) for value in (6, 6, 6, 1, 5)]
_TILE = 110


class Home(Screen):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._pages, self._opened_at = Pages(), kiosk.now

    def draw(self, canvas: Canvas) -> None:
        table = self.kiosk.table
        seated = bool(table.party.stools)
        title = "Pick a game" if seated else table.settings.house.name or "Bar Dice"
        felt = self.frame(canvas, title, back=None)
        if doors := self.kiosk.doors:
            button(canvas, Box(theme.GAP, 3, 104, theme.TOUCH), "Bartender", doors.bartender)
        cups, felt = felt.cut_bottom(112, theme.GAP)
        if table.cups.trouble:
            _ask_for_hub(canvas, cups, table.cups.trouble)
        elif seated:
            bench(self.kiosk, canvas, cups)
        else:
            self._draw_rack(canvas, cups)
        if seated:
            self._draw_menu(canvas, felt)
        else:
            self._draw_welcome(canvas, felt)

    def key(self, event: pygame.event.Event) -> bool:
        return search_by_typing(self.kiosk, event)

    def _draw_welcome(self, canvas: Canvas, felt: Box) -> None:
        invitation, felt = felt.cut_bottom(40, 4)
        side, plaque = felt.inset(8, 4).cut_right(170, 12)
        canvas.plate(plaque, Material.BRASS)
        dice, room = plaque.inset(24, 18).cut_top(88)
        note, heading = room.cut_bottom(30)
        dice_row(canvas, dice, _ON_THE_PLAQUE, self._opened_at)
        canvas.text(_ROLL, heading, 56, theme.ENGRAVED, weight=Weight.BLACK)
        canvas.text("Touch here for a game, just for fun", note, 22, theme.ENGRAVED)
        roll = and_play_on(self.kiosk, self.kiosk.table.double_or_nothing.for_fun)
        canvas.target(_ROLL, plaque, roll, primary=True)
        choices = [self._all_games(), *self._set_aside()]
        for choice, place in zip(choices, side.rows(len(choices), theme.GAP), strict=True):
            button(canvas, place, choice.label, choice.tap, note=choice.note, size=theme.LARGE)
        if not self.kiosk.table.cups.trouble:
            how = "Playing with friends? Shake a cup each to sit down."
            if self.kiosk.hands.numbered:
                how = "To sit down, shake a cup: hold it or its key, and let go."
            canvas.text(how, invitation, theme.LARGE, weight=Weight.BOLD)

    def _draw_rack(self, canvas: Canvas, box: Box) -> None:
        cups = free_cups(self.kiosk)[:MOST_STOOLS]
        for state, place in zip(cups, box.columns(len(cups), 4, most=110), strict=True):
            key = self.kiosk.hands.number(state.id)
            words = f"{state.name}\nkey {key}" if key else state.name
            standing_cup(self.kiosk, canvas, place, state, words)

    def _draw_menu(self, canvas: Canvas, felt: Box) -> None:
        kiosk, party = self.kiosk, self.kiosk.table.party
        row, felt = felt.cut_bottom(52, theme.GAP)
        page = first_page(kiosk.table.settings.house)
        height = (felt.h - theme.GAP) / max(felt.h // _TILE, 1) - 0.01
        for entry, place in self._pages.place(canvas, felt, page, columns=3, height=height):
            tile(kiosk, canvas, place, entry)
        room = len(party.stools) < MOST_STOOLS
        choices = [
            self._all_games(),
            *(Choice(choice.label, choice.tap) for choice in self._set_aside()),
            Choice("Add a house player", party.add_computer if room else None),
            Choice("Tab", partial(kiosk.push, Tally(kiosk))),
            Choice("We're done", partial(kiosk.push, Settling(kiosk))),
        ]
        buttons(canvas, row, choices, most=row.w)

    def _all_games(self) -> Choice:
        return Choice("All games", partial(self.kiosk.push, AllGames(self.kiosk)))

    def _set_aside(self) -> list[Choice]:
        count = len(self.kiosk.table.games.aside())
        show = partial(self.kiosk.push, SetAside(self.kiosk))
        return [Choice("Set aside", show, note=counted(count, "game"))] if count else []


def _ask_for_hub(canvas: Canvas, box: Box, trouble: str) -> None:
    canvas.plate(box, Material.OXBLOOD)
    heading, rest = box.inset(16, 10).cut_top(44)
    canvas.text("The table cannot hear its cups", heading, theme.LARGE, weight=Weight.BLACK)
    canvas.text(trouble, rest, lines=2, elide=True)
