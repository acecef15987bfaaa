"""What every screen is, and the doors that lead from one to another."""

from typing import TYPE_CHECKING, Protocol

import pygame

from bardice.kiosk.toolkit import Action, Box, Canvas, Choice, Weight, button, theme
from bardice.ledger import LedgerFault
from bardice.table import News

if TYPE_CHECKING:
    from bardice.kiosk.loop import Kiosk


class Screen:
    """Draws itself afresh whenever anything changes; its controls are made as it draws."""

    floats = False  # true of a dialog, under which the screen before shows dimly

    def __init__(self, kiosk: "Kiosk") -> None:
        self.kiosk = kiosk

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def back(self) -> None:
        """The Back button, or Escape."""
        self.kiosk.pop()

    def key(self, event: pygame.event.Event) -> bool:
        """First refusal of a key going down, or of typed text. True if it was used."""
        return False

    def hear(self, news: News) -> None:
        """Something happened at the table. Every screen on the stack hears it."""

    def tick(self) -> None:
        """Called on the top screen at each turn of the loop, and at least once a second."""

    def frame(
        self,
        canvas: Canvas,
        title: str,
        *,
        back: str | None = "Back",
        leave: Action | None = None,
        bet: bool = True,
    ) -> Box:
        """The rail, with a way back, a title and double or nothing. Gives the felt below."""
        rail, felt = canvas.rail()
        left, rail = rail.cut_left(104, theme.GAP)
        right, rail = rail.cut_right(104, theme.GAP)
        if back:
            button(canvas, left, back, leave or self.back)
        canvas.text(title, rail, theme.LARGE, theme.BRASS, weight=Weight.BLACK, elide=True)
        if bet and (doors := self.kiosk.doors):
            button(canvas, right, "Double or nothing", doors.double_or_nothing, size=theme.SMALL)
        return felt


class Doors(Protocol):
    """The lobby, as the loop and the play screen reach it. Each door pushes its own screen."""

    def open(self) -> None:
        """Show the first screen: the welcome, or the game that a power cut interrupted."""

    def double_or_nothing(self) -> None: ...
    def how_to_play(self) -> None: ...
    def bartender(self) -> None: ...
    def seats(self) -> None: ...
    def tab(self) -> None: ...

    def next_steps(self) -> list[Choice]:
        """What can follow a game that is over: up to four buttons under its result."""

    def leave_game(self) -> None:
        """The game is over or set aside, and the play screen has nothing more to show."""

    def idle(self) -> None:
        """Nobody has touched the screen or a cup for the house's `idle_seconds`."""

    def hear(self, news: News) -> None:
        """Something happened at the table, and the screens have heard it."""

    def fault(self, error: LedgerFault) -> None:
        """The ledger is damaged, or can store nothing."""

    def tick(self) -> None:
        """Called at each turn of the loop, before any touch is heard."""
