"""Everything that patrons see between games, and the ways from one screen to another."""

from bardice.kiosk.lobby.doors import Lobby

__all__ = ["Lobby"]
