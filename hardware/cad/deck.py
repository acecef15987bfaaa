"""The deck, which presses the window on its O-ring and carries the boards on its back."""

from manifold3d import Manifold

from hardware.cad.shapes import (
    Point,
    around,
    box,
    corners,
    facing,
    grown,
    posts,
    rounded,
    slab,
    tie_lug,
    union,
)
from hardware.cad.shell import M3_CLEAR, cavity, deck_screws
from hardware.cad.sizes import CLAMP, STANDOFF, SWITCH_SIDE, XIAO_BOARD, Sizes

M2_CLEAR = 2.3
XIAO_WIDTH, XIAO_LENGTH, USB_OVERHANG = 17.8, 21.0, 1.5
SWITCH_WIDTH, SWITCH_HEIGHT, SWITCH_DEPTH, LEVER = 8.6, 3.7, 3.6, 4.0
ACCELEROMETER = (0.0, -26.5)
ACCELEROMETER_HOLES = corners(10.16, 6.35, ACCELEROMETER)
PERFBOARD = (25.5, 0.0)
PERFBOARD_HOLES = [(PERFBOARD[0], -10.16), (PERFBOARD[0], 10.16)]
TILT, TILT_DIAMETER, TILT_LEADS = (-22.5, -16.5), 5.2, 3.0
LUGS = ((17.5, 20.0), (-18.5, 19.0), (-22.0, 2.0), (19.0, -19.5))
CLAMP_SPAN = 23.4


def reach(s: Sizes) -> float:
    """How far out the USB socket and the switch's lever stand, yet still pass down the shell."""
    return s.inside - 0.7


def clamp_holes(s: Sizes) -> list[Point]:
    """As for the XIAO, at +y. The power switch has the same clamp, turned."""
    return [(side * CLAMP_SPAN / 2, reach(s) - 5.8) for side in (-1, 1)]


def display_holes(s: Sizes) -> list[Point]:
    return corners(s.display_holes_x / 2, s.display_holes_y / 2, (0, -s.display_offset))


def _standoffs(s: Sizes, places: list[Point], top: float) -> Manifold:
    return posts(places, 4.8, (top, s.deck_back)) - posts(places, s.m2_pilot, (0, s.deck_back))


def _xiao_cradle(s: Sizes) -> Manifold:
    """Rests the board on its two ends, clear of its pads, with stops against a plug's thrust."""
    front = reach(s) - USB_OVERHANG
    rear = front - XIAO_LENGTH
    rest = (s.deck_back - STANDOFF, s.deck_back)
    stop = (rest[0] - XIAO_BOARD - 0.6, s.deck_back)
    return union(
        [
            box((-5.5, 5.5), (front - 5, front + 1), rest),
            box((-5.5, 5.5), (rear - 1, rear + 3), rest),
            box((-5.5, 5.5), (rear - 3.2, rear - 0.2), stop),
            *(box((x * 5, x * 8), (front + 0.2, reach(s)), stop) for x in (-1, 1)),
        ]
    )


def _switch_cradle(s: Sizes) -> Manifold:
    face, floor = reach(s) - LEVER, s.clamp_seat + SWITCH_HEIGHT
    block = box((-6.5, 6.5), (face - SWITCH_DEPTH - 1.8, face + 1.6), (s.clamp_seat + 0.4, floor))
    pocket = box(
        around(0, SWITCH_WIDTH + s.play), (face - SWITCH_DEPTH - 0.15, face + 0.15), (0, floor)
    )
    slot = box((-3.3, 3.3), (0, s.radius), (0, floor))
    plinth = slab(block.project(), (floor, s.deck_back))
    return block - pocket - slot + plinth


def _tilt_socket(s: Sizes) -> Manifold:
    """Holds the can with its leads to the mouth; they leave by the slot."""
    top, ledge = s.deck_back - 12, s.deck_back - TILT_LEADS
    bore = posts([TILT], TILT_DIAMETER + s.play, (0, ledge))
    slot = box(around(TILT[0], 3), (TILT[1] - 1.5, TILT[1] + 6), (0, s.deck_back))
    return posts([TILT], 8.8, (top, s.deck_back)) - bore - slot


def deck(s: Sizes) -> Manifold:
    outline, middle = grown(cavity(s), -s.play), (0, -s.display_offset)
    glass_and_joints = rounded(27.8, 20.3, 0.4, middle) + rounded(15, 29, 0.4, middle)
    through = (0, s.height)
    plate = slab(outline - glass_and_joints, (s.deck_back, s.deck_front))
    plate -= posts(deck_screws(s), M3_CLEAR, through) + posts(display_holes(s), s.m2_pilot, through)
    clamp_posts = _standoffs(s, clamp_holes(s), s.clamp_seat)
    lug = tie_lug().rotate((180, 0, 0))
    fittings = [
        (_xiao_cradle(s) ^ slab(grown(outline, -0.05), through)) + clamp_posts,
        facing(_switch_cradle(s) + clamp_posts, SWITCH_SIDE),
        _standoffs(s, ACCELEROMETER_HOLES + PERFBOARD_HOLES, s.deck_back - STANDOFF),
        _tilt_socket(s),
        *(lug.translate((x, y, s.deck_back)) for x, y in LUGS),
    ]
    return union([plate, *fittings])


def clamp(s: Sizes) -> Manifold:
    holes = clamp_holes(s)
    bar = posts(holes, 4.8, (s.clamp_seat - CLAMP, s.clamp_seat)).hull()
    return bar - posts(holes, M2_CLEAR, (0, s.height))
