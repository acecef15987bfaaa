import pytest

from tests.kiosk import play_scenes
from tests.kiosk.audit import SIZES, faults
from tests.kiosk.saloon import Saloon
from tests.kiosk.scenes import SCENES


@pytest.mark.parametrize("name", SCENES)
def test_nothing_is_clipped_overlapping_faint_or_too_small_to_touch(data, name):
    with Saloon(data, cups=8) as saloon:
        SCENES[name](saloon)
        for size in SIZES:
            saloon.picture(size)
            canvas = saloon.kiosk.canvas
            assert faults(canvas) == [], size
            assert canvas.texts
        if name in play_scenes.SCENES:
            assert saloon.patron.wait(0).kiosk.table.game, "an error in drawing ended the game"
