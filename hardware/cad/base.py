"""The base, which the light shines through, and the closed box in it that holds the cell."""

from manifold3d import CrossSection, Manifold

from hardware.cad.deck import M2_CLEAR
from hardware.cad.shapes import (
    Point,
    box,
    corners,
    grown,
    posts,
    rounded,
    slab,
    tie_lug,
    turned,
    union,
)
from hardware.cad.shell import M3_CLEAR, cavity, ribs
from hardware.cad.sizes import BAND, COVER, FLOOR, Sizes

BOX_WALL = 1.6


def pocket(s: Sizes) -> CrossSection:
    return rounded(s.cell_length + 2 * s.foam, s.cell_width + 2 * s.foam, s.foam + 1)


def cover_screws(s: Sizes) -> list[Point]:
    """Outside the box, so that a screw of any length passes the cell by."""
    return corners(10.5, s.cell_width / 2 + s.foam + BOX_WALL + 1.6)


def motor_place(s: Sizes) -> Point:
    """In the base, so that the soft gasket lies between the motor and the accelerometer."""
    return 0, s.inside - 9.5


def light_place(s: Sizes) -> Point:
    return 0, 9.5 - s.inside


def _box_outline(s: Sizes) -> CrossSection:
    return grown(pocket(s), BOX_WALL) + posts(cover_screws(s), 5.2, (0, 1)).project()


def base(s: Sizes) -> Manifold:
    body = turned([(0, 0), (s.radius - 2, 0), (s.radius, 2.2), (s.radius, BAND), (0, BAND)])
    sink = turned([(0, -1), (4.2, -1), (M3_CLEAR / 2, 1.5), (0, 1.5)], 28)
    sockets = [motor_place(s), light_place(s)]
    fittings = slab(_box_outline(s), (1, s.cell_top)) + posts(sockets, 13, (1, FLOOR + 2.5))
    lead_notch = box((0, s.inside - 1), (-3, 3), (s.cell_top - 3, s.height))
    holes = [
        slab(pocket(s), (FLOOR, s.height)),
        lead_notch,
        posts(sockets, 10 + 2 * s.play, (FLOOR, s.height)),
        posts(cover_screws(s), s.m2_pilot, (s.cell_top - 7, s.height)),
        posts(ribs(s), M3_CLEAR, (-1, s.height)),
        *(sink.translate((x, y, 0)) for x, y in ribs(s)),
    ]
    return body - slab(cavity(s), (FLOOR, s.height)) + fittings - union(holes)


def cover(s: Sizes) -> Manifold:
    """Lands on the box's walls, never on the cell, and keeps every lead and joint from it."""
    top = s.cell_top + COVER
    plate = slab(_box_outline(s).hull(), (s.cell_top, top))
    plate -= posts(cover_screws(s), M2_CLEAR, (0, top))
    lugs = ((s.cell_length / 2 - 7, 0), (0, 12), (0, -9))
    return union([plate, *(tie_lug().translate((x, y, top)) for x, y in lugs)])
