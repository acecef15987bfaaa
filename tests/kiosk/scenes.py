"""Every screen of the kiosk, by name."""

from tests.kiosk import lobby_scenes, play_scenes

SCENES = {**lobby_scenes.SCENES, **play_scenes.SCENES}
assert len(SCENES) == len(lobby_scenes.SCENES) + len(play_scenes.SCENES), "two scenes share a name"
