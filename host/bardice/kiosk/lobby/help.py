"""How to play: the rules, the options in force, a worked example, and a catch's clues."""

from collections.abc import Mapping
from functools import cached_property, partial

from bardice import games, records
from bardice.engine import Game
from bardice.kiosk.lobby.options import in_force
from bardice.kiosk.lobby.reel import Reel
from bardice.kiosk.lobby.words import talk_of
from bardice.kiosk.loop import Kiosk
from bardice.kiosk.screen import Screen
from bardice.kiosk.toolkit import Box, Canvas, Material, Weight, button, one_of, theme

_RULES, _EXAMPLE, _CLUES = "The rules", "An example", "Clues"


class HowToPlay(Screen):
    def __init__(self, kiosk: Kiosk, game: Game, options: Mapping[str, str]) -> None:
        super().__init__(kiosk)
        self._game, self._options = game, options
        self._part = _RULES
        self._clues_given = 0

    def draw(self, canvas: Canvas) -> None:
        felt = self.frame(canvas, self._game.title(self.kiosk.table.settings.house.salty))
        row, felt = felt.cut_top(theme.TOUCH, theme.GAP)
        parts = {_RULES: self._draw_rules, _EXAMPLE: self._draw_example}
        if self._game.clues:
            parts[_CLUES] = self._draw_clues
        one_of(canvas, row, list(parts), self._part, self._turn_to)
        parts[self._part](canvas, felt)

    def _turn_to(self, part: str) -> None:
        self._part = part

    def _draw_rules(self, canvas: Canvas, box: Box) -> None:
        game = self._game
        if rules := in_force(game, self._options, self.kiosk.table.settings.house):
            side, box = box.cut_right(290, theme.GAP)
            canvas.plate(side, Material.LEATHER)
            heading, side = side.inset(16, 10).cut_top(28)
            canvas.text("In force", heading, colour=theme.BRASS, weight=Weight.BLACK, align="left")
            for (rule, why), row in zip(rules, side.rows(len(rules), most=62), strict=True):
                said, about = row.cut_top(min(row.h * 0.52, 25))
                canvas.text(rule, said, weight=Weight.BOLD, align="left", elide=True)
                canvas.text(
                    why, about, 14, theme.MUTED, align="left", hang="top", lines=2, least=10
                )
        canvas.plate(box, Material.NAPKIN)
        idea, body = box.inset(20, 14).cut_top(58, 4)
        canvas.text(game.idea, idea, 24, theme.RED_INK, weight=Weight.PEN, align="left", lines=2)
        canvas.text(game.help, body, 24, theme.INK, align="left", hang="top", lines=20)

    def _draw_example(self, canvas: Canvas, box: Box) -> None:
        self._example.draw(canvas, box)

    @cached_property
    def _example(self) -> Reel:
        match = records.read(games.example(self._game))
        talk = talk_of(self.kiosk.table.settings.house)
        captions = records.narrate(match.view(None, talk))
        return Reel(self.kiosk, captions, lambda step: match.rewound(step + 1).view(None, talk))

    def _draw_clues(self, canvas: Canvas, box: Box) -> None:
        clues = self._game.clues
        for nth, place in enumerate(box.rows(len(clues), theme.GAP)):
            if nth < self._clues_given:
                canvas.plate(place, Material.NAPKIN)
                canvas.text(clues[nth], place.inset(16), 36, theme.INK, weight=Weight.PEN, lines=2)
            else:
                tap = partial(self._give, nth + 1) if nth == self._clues_given else None
                button(canvas, place, f"Clue {nth + 1}", tap, size=theme.LARGE)

    def _give(self, clues: int) -> None:
        self._clues_given = clues
