"""Moves what may be left on the screen all night, so that it does not burn in."""

from bardice.kiosk.toolkit import Box, Canvas

SHIFT_MS = 20_000
DRIFT = 12  # units each way


def drifted(canvas: Canvas, box: Box, since: int = 0) -> Box:
    """Where the box lies at present. It needs DRIFT to spare on every side."""
    shift, span = (canvas.now - since) // SHIFT_MS, 2 * DRIFT + 1
    canvas.redraw_at(since + (shift + 1) * SHIFT_MS)
    return box.moved(shift * 7 % span - DRIFT, shift * 11 % span - DRIFT)
