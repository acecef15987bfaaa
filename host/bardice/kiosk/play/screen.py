"""The play screen. It follows whatever game is on the table, and knows none by name."""

from typing import TYPE_CHECKING

import pygame

from bardice.kiosk.play import asides
from bardice.kiosk.play.showing import Showing
from bardice.kiosk.screen import Screen
from bardice.kiosk.toolkit import Canvas
from bardice.table import News, Threw

if TYPE_CHECKING:
    from bardice.kiosk.loop import Kiosk


class PlayScreen(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self._showing: Showing | None = None
        self._follow()

    def _follow(self) -> Showing | None:
        game = self.kiosk.table.game
        if game is None:
            self._showing = None
        elif self._showing is None or self._showing.game is not game:
            self._showing = Showing(self.kiosk, game)
        else:
            self._showing.follow()
        return self._showing

    def hear(self, news: News) -> None:
        if showing := self._follow():
            if isinstance(news, Threw) and self.kiosk.top is self and showing.game.state.view.moves:
                showing.spill()
            showing.hear(news)

    def tick(self) -> None:
        if showing := self._follow():
            showing.tick()
        elif self.kiosk.doors:
            self.kiosk.doors.leave_game()

    def draw(self, canvas: Canvas) -> None:
        if showing := self._follow():
            showing.draw(canvas)

    def key(self, event: pygame.event.Event) -> bool:
        showing = self._follow()
        return bool(showing and event.type == pygame.KEYDOWN and showing.key(event.key))

    def back(self) -> None:
        if game := self.kiosk.table.game:
            self.kiosk.push(asides.more(self.kiosk, game))
