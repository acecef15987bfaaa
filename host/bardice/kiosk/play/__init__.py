"""The game as it is played, and any view of one."""

from bardice.kiosk.play.screen import PlayScreen
from bardice.kiosk.play.tableau import draw_view

__all__ = ["PlayScreen", "draw_view"]
