"""The bought parts, each in its place with room for its solder joints, coloured for pictures."""

from manifold3d import Manifold

from hardware.cad import base, deck
from hardware.cad.shapes import (
    Point,
    along_y,
    around,
    box,
    circle,
    facing,
    polygon,
    posts,
    rounded,
    slab,
    union,
)
from hardware.cad.sizes import (
    BUTTON_SIDE,
    COVER,
    FLOOR,
    STANDOFF,
    SWITCH_SIDE,
    USB_HEIGHT,
    XIAO_BOARD,
    Sizes,
)

Coloured = list[tuple[Manifold, str]]
METAL, BLACK, BLUE, GOLD, WHITE = "#c9ced4", "#25272b", "#2366b8", "#d9ae3e", "#f4f4f0"
GLASS = "#9fdcf2"
PIPS = {
    3: [(-1, -1), (0, 0), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def xiao(s: Sizes) -> Coloured:
    front, under = deck.reach(s) - deck.USB_OVERHANG, s.deck_back - STANDOFF
    top, middle = under - XIAO_BOARD, front - deck.XIAO_LENGTH / 2
    pads = [(x, middle + 2.54 * row) for x in (-7.62, 7.62) for row in range(-3, 4)]
    socket = rounded(9, USB_HEIGHT, 1.2, (0, s.port_z))
    mouth = along_y(rounded(8.2, 2.4, 1, (0, s.port_z)), (front - 4, s.radius))
    return [
        (slab(rounded(deck.XIAO_WIDTH, deck.XIAO_LENGTH, 1.9, (0, middle)), (top, under)), BLACK),
        (along_y(socket, (deck.reach(s) - 7.4, deck.reach(s))) - mouth, METAL),
        (box((-6.2, 6.2), (front - 17, front - 6.8), (top - 2, top)), METAL),
        (posts([(0, front - 19)], 2.4, (top - 2.5, top)), GOLD),
        (posts(pads, 1.5, (top - 1, under + 1)), GOLD),
    ]


def display(s: Sizes) -> Coloured:
    y, back = -s.display_offset, s.deck_back - 1.2
    board = slab(rounded(27.5, 27.8, 1, (0, y)), (back, s.deck_back))
    joints = [(2.54 * (pin - 1.5), y + 12.3) for pin in range(4)]
    dice = []
    for place, face in zip((-1, 0, 1), (6, 5, 3), strict=True):
        pips = [(place * 7.4 + 1.8 * i, 1.8 * j) for i, j in PIPS[face]]
        die = slab(rounded(6.8, 6.8, 1, (place * 7.4, 0)), (s.pixels - 0.1, s.pixels + 0.02))
        dice.append(die - posts(pips, 1.3, (0, s.height)))
    return [
        (board - posts(deck.display_holes(s), 2.1, (0, s.height)), BLUE),
        (box(around(0, 26.7), around(y, 19.3), (s.deck_back, s.pixels)), "#0b0c10"),
        (box((-6.5, 6.5), (y - 13.9, y - 9.65), (s.deck_back, s.pixels - 0.6)), "#b9742a"),
        (box((-9, 9), around(y, 14), (back - 1.4, back)), BLACK),
        (posts(joints, 1.7, (back - 2, s.deck_back + 1.5)), GOLD),
        (union(dice), WHITE),
    ]


def accelerometer(s: Sizes) -> Coloured:
    """Chip and sockets towards the mouth, which is the way that its z axis points."""
    (x, y), face = deck.ACCELEROMETER, s.deck_back - STANDOFF
    board = slab(rounded(25.4, 17.78, 2.54, (x, y)), (face - 1.6, face))
    sockets = (box((x + i * 8, x + i * 12.7), around(y, 6), (face, face + 3)) for i in (-1, 1))
    joints = [(x + 2.54 * (pin - 2.5), y - 6.35) for pin in (0, 2, 3, 4, 5)]
    return [
        (board - posts(deck.ACCELEROMETER_HOLES, 2.5, (0, s.height)), "#4a4f8c"),
        (union([*sockets, box(around(x, 3), around(y, 3), (face, face + 1))]), BLACK),
        (posts(joints, 1.7, (face - 3.6, face + 1)), GOLD),
    ]


def perfboard(s: Sizes) -> Coloured:
    (x, y), under = deck.PERFBOARD, s.deck_back - STANDOFF
    board = slab(rounded(15, 28, 0.5, (x, y)), (under - 1.6, under))
    return [
        (board - posts(deck.PERFBOARD_HOLES, deck.M2_CLEAR, (0, s.height)), "#2f8f57"),
        (box(around(x, 14), around(y, 15), (under - 9.6, under - 1.6)), "#d8c49a"),
        (box(around(x, 14), around(y, 14), (under, under + 2)), METAL),
    ]


def power_switch(s: Sizes) -> Coloured:
    face, z = deck.reach(s) - deck.LEVER, s.clamp_seat + deck.SWITCH_HEIGHT / 2
    back = face - deck.SWITCH_DEPTH
    pins = union(box(around(x, 0.6), (back - 4, back), around(z, 0.4)) for x in (-2.54, 0, 2.54))
    body = box(around(0, deck.SWITCH_WIDTH), (back, face), around(z, deck.SWITCH_HEIGHT))
    lever = box((-2, 2), (face, deck.reach(s)), around(z, 2))  # over the whole of its travel
    return [(facing(body + pins, SWITCH_SIDE), METAL), (facing(lever, SWITCH_SIDE), "#d23c32")]


def tilt_switch(s: Sizes) -> Coloured:
    ledge = s.deck_back - deck.TILT_LEADS
    return [(posts([deck.TILT], deck.TILT_DIAMETER, (ledge - 12, ledge)), GOLD)]


def button(s: Sizes) -> Coloured:
    def barrel(diameter: float, start: float, end: float) -> Manifold:
        return facing(along_y(circle(diameter / 2, (0, s.button_z)), (start, end)), BUTTON_SIDE)

    body = barrel(11.8, s.facet - s.button_length, s.facet) + barrel(17.5, s.facet, s.facet + 3)
    return [
        (body, BLACK),
        (barrel(12, s.facet + 3, s.facet + 6), "#d23c32"),
        (barrel(16.2, s.nut_seat - 2.5, s.nut_seat), METAL),
    ]


def antenna(s: Sizes) -> Coloured:
    wedge = polygon([(0, 0), (s.diameter, -s.diameter * 0.53), (s.diameter, s.diameter * 0.53)])
    sheet = (circle(s.inside - 0.02) - circle(s.inside - 0.4)) ^ wedge
    return [(slab(sheet, (s.deck_back - 23, s.deck_back - 3)), "#b9742a")]


def window(s: Sizes) -> Coloured:
    return [(slab(circle(s.window_diameter / 2), (s.deck_front, s.window_top)), GLASS)]


def o_ring(s: Sizes) -> Coloured:
    """As squeezed: flat where it meets the window and the groove, and wider than its cord."""
    middle = (s.o_ring_bore + s.o_ring_cord) / 2, (s.window_top + s.groove_top) / 2
    cord = rounded(s.o_ring_cord * 1.1, s.groove_top - s.window_top + 0.002, 0.6, middle)
    return [(Manifold.revolve(cord, 72), "#e2542c")]


def cell(s: Sizes) -> Coloured:
    z = (FLOOR + s.foam, s.cell_top - s.foam)
    return [(slab(rounded(s.cell_length, s.cell_width, 1), z), "#aeb6c2")]


def lower_foam(s: Sizes) -> Coloured:
    pad = slab(base.pocket(s).offset(-0.02), (FLOOR, s.cell_top - s.foam))
    return [(pad - cell(s)[0][0], "#f0cf55")]


def upper_foam(s: Sizes) -> Coloured:
    return [(slab(base.pocket(s).offset(-0.02), (s.cell_top - s.foam, s.cell_top)), "#f0cf55")]


def cell_plug(s: Sizes) -> Coloured:
    return [(box((5, 19), (-3.5, 3.5), (s.cell_top + COVER, s.cell_top + COVER + 5.5)), WHITE)]


def motor(s: Sizes) -> Coloured:
    return [(posts([base.motor_place(s)], 10, (FLOOR, FLOOR + 3.4)), "#8a9099")]


def light(s: Sizes) -> Coloured:
    x, y = base.light_place(s)
    return [
        (box(around(x, 5), around(y, 5), (FLOOR, FLOOR + 1.6)), WHITE),
        (posts([(x, y)], 10, (FLOOR + 1.6, FLOOR + 3.2)), "#2f8f57"),
    ]


def screws(places: list[Point], pilot: float, seat: float, length: float) -> Coloured:
    """Pan heads seated at a height, pointing at the mouth, or at the base if length is negative."""
    head = posts(places, pilot * 2.1, (seat, seat - 0.8 * pilot * (1 if length > 0 else -1)))
    return [(head + posts(places, pilot - 0.05, (seat, seat + length)), METAL)]


def sunk_screws(places: list[Point], pilot: float, length: float) -> Coloured:
    head = Manifold.cylinder(1.2, 2.8, 1.6, 28)
    heads = union(head.translate((x, y, 0.4)) for x, y in places)
    return [(heads + posts(places, pilot - 0.05, (0.5, 0.4 + length)), METAL)]
