"""The pictures in the assembly manual."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from manifold3d import Manifold
from PIL import Image

from hardware.cad import assembly, deck, rack, shell
from hardware.cad.assembly import Cup, Mount
from hardware.cad.components import BLACK, GLASS
from hardware.cad.render import Shape, side_by_side, view
from hardware.cad.shapes import box, posts
from hardware.cad.sizes import Sizes

OUTSIDE = ("shell", "rim", "base", "base screws", "button")


def _shapes(
    cup: Cup, names: Iterable[str], lifts: Mapping[str, float] | None = None
) -> list[Shape]:
    return [
        Shape(name, solid.translate((0, 0, (lifts or {}).get(name, 0))), colour)
        for name in names
        for solid, colour in cup[name].coloured
    ]


def _moved(shapes: list[Shape], move: Callable[[Manifold], Manifold]) -> list[Shape]:
    return [replace(shape, solid=move(shape.solid)) for shape in shapes]


def _mouth_down(shapes: list[Shape]) -> list[Shape]:
    return _moved(shapes, lambda solid: solid.rotate((0, 180, 0)))


def _mounted(cup: Cup, mount: Mount) -> list[str]:
    return [name for name, piece in cup.items() if piece.mount is mount]


def outside(cup: Cup, s: Sizes) -> Image.Image:
    opened = [
        *_shapes(cup, (name for name in cup if name != "gasket")),
        Shape("gasket", shell.gasket(s, 150, 150), assembly.SOFT),
    ]
    whole = _shapes(cup, cup)
    return side_by_side(
        {
            "Peeking": view(whole, 20, 66, 4.4),
            "Slammed: button, and a closed flap": view(_mouth_down(whole), 40, 22, 4.4),
            "Flaps open: power switch and USB": view(_mouth_down(opened), 135, 4, 4.4),
        }
    )


def exploded(cup: Cup, s: Sizes) -> Image.Image:
    lifts = dict.fromkeys(_mounted(cup, Mount.DECK), -142.0)
    lifts |= {"rim": 36, "O-ring": -70, "window": -92, "deck": -112, "antenna": -146}
    lifts |= {"gasket": -186, "cover": -230, "cover screws": -230, "cell plug": -230}
    lifts |= {"upper foam": -251, "cell": -265, "lower foam": -286}
    lifts |= {"base": -320, "motor": -320, "light": -320, "base screws": -352}
    names = [n for n in cup if "screws" not in n or n in ("base screws", "cover screws")]
    shapes = _shapes(cup, names, lifts)
    labels = {
        "rim": "Rim, TPU",
        "shell": "Shell, black PETG",
        "button": "Button",
        "O-ring": "O-ring",
        "window": "Window, polycarbonate",
        "deck": "Deck",
        "display": "Display",
        "accelerometer": "Accelerometer,\nchip to the mouth",
        "XIAO": "XIAO",
        "perfboard": "Perfboard",
        "power switch": "Power switch",
        "tilt switch": "Tilt switch",
        "antenna": "Antenna",
        "gasket": "Gasket and flaps, TPU",
        "cover": "Cell's cover",
        "upper foam": "Foam",
        "cell": "Cell",
        "lower foam": "Foam, under and around",
        "base": "Base, clear PETG",
        "light": "Light",
        "base screws": "M3 x 16",
    }
    return view(shapes, 20, 22, 3.8, labels)


def section(cup: Cup, s: Sizes) -> Image.Image:
    half = _moved(_shapes(cup, cup), lambda solid: solid.trim_by_plane((-1, 0, 0), 0))
    half = [replace(x, colour="#8fd4ee") if x.colour == GLASS else x for x in half]
    cut = cup["shell"].solid ^ box((-0.1, 0.02), (-s.radius, s.radius), (0, s.height))
    half.append(Shape("cut", cut, "#b4bcc8"))
    labels = {
        "rim": "Soft rim, in a dovetail",
        "cut": "Shell",
        "O-ring": "O-ring",
        "window": "Window",
        "display": f"Display, {s.display_depth:g} mm down",
        "accelerometer": "Accelerometer",
        "XIAO": "XIAO and its USB port",
        "button": "Button",
        "gasket": "Flap, on the gasket",
        "cover": "Cell's cover",
        "cell": "Cell, in foam",
        "motor": "Motor",
        "light": "Light",
    }
    return view([shape for shape in half if not shape.solid.is_empty()], 90, 0, 7.5, labels)


def loaded_deck(cup: Cup, s: Sizes) -> Image.Image:
    labels = {
        "XIAO": "XIAO, chips up",
        "clamps": "Clamps, M2 x 5",
        "display": "Display, face down,\npins to the XIAO",
        "accelerometer": "Accelerometer, chip down,\nVIN row to the flat edge",
        "perfboard": "Perfboard, with the room\nthat its parts may take",
        "arch": "One of four arches\nfor cable ties",
        "power switch": "Power switch",
        "tilt switch": "Tilt switch, leads down",
    }
    # A spot on top of one arch, for its label to point at.
    arch = posts(deck.LUGS[:1], 0.5, (s.deck_back - 5.3, s.deck_back))
    shapes = [*_shapes(cup, _mounted(cup, Mount.DECK)), Shape("arch", arch, assembly.DECK)]
    return view(_mouth_down(shapes), 12, 58, 8.5, labels)


def window(cup: Cup, s: Sizes) -> Image.Image:
    lifts = dict.fromkeys(_mounted(cup, Mount.DECK), -180.0)
    lifts |= {"O-ring": -88, "window": -128, "deck screws": -212}
    labels = {
        "deck screws": "4. Four M3 x 10",
        "deck": "3. The loaded deck,\nflat edge to the button",
        "window": "2. Window",
        "O-ring": "1. O-ring, into its groove",
        "shell": "Shell, mouth down",
    }
    return view(_mouth_down(_shapes(cup, ["shell", *lifts], lifts)), 20, 34, 3.8, labels)


def packed_base(cup: Cup, s: Sizes) -> Image.Image:
    lifts = {"lower foam": 66, "cell": 94, "upper foam": 114, "cover": 140, "cell plug": 140}
    lifts |= {"cover screws": 152, "base": 0, "motor": 0, "light": 0}
    labels = {
        "cover screws": "Four M2 x 5",
        "cover": "Cover, with three\narches for cable ties",
        "cell plug": "Cell's plug",
        "upper foam": "Foam",
        "cell": "Cell, leads to the notch",
        "lower foam": "Foam, under and around",
        "motor": "Motor",
        "light": "Light, face down",
    }
    return view(_shapes(cup, lifts, lifts), 68, 42, 5, labels)


def neighbour(cup: Cup, s: Sizes) -> Image.Image:
    whole = _shapes(cup, cup)
    return side_by_side(
        {f"{off}° off the axis": view(whole, 65, 90 - off, 3.2) for off in (0, 25, 35, 45)}
    )


def on_the_bed(cup: Cup, s: Sizes) -> Image.Image:
    colours = {"shell": assembly.SHELL, "rim": assembly.SOFT, "gasket": assembly.SOFT}
    colours |= {"base": assembly.CLEAR, "rack": assembly.RACK}
    views = {
        name: view([Shape(name, solid, colours.get(name, assembly.DECK))], 25, 40, 2.9)
        for name, solid in assembly.prints(s).items()
    }
    rows = [
        side_by_side({name: views[name] for name in names})
        for names in (("shell", "deck", "base", "rim"), ("gasket", "cover", "clamp", "rack"))
    ]
    sheet = Image.new("RGB", (max(r.width for r in rows), sum(r.height for r in rows)), "white")
    for row, top in zip(rows, (0, rows[0].height), strict=True):
        sheet.paste(row, ((sheet.width - row.width) // 2, top))
    return sheet


def in_the_rack(cup: Cup, s: Sizes) -> Image.Image:
    one = [*_shapes(cup, OUTSIDE), Shape("gasket", shell.gasket(s, 150, 0), assembly.SOFT)]
    shapes = [Shape("rack", rack.rack(s), assembly.RACK)]
    for bay in rack.BAYS:
        lead = rack.racked(s, rack.usb_plug(s), bay) + rack.cable(s, bay)
        shapes.append(Shape("cable", lead, BLACK))
    full = [
        replace(shape, solid=rack.racked(s, shape.solid, bay)) for bay in rack.BAYS for shape in one
    ]
    return side_by_side(
        {
            "Four cups, draining and charging": view(shapes + full, 20, 35, 2.7),
            "From behind, with two out": view(shapes + _front(full), 200, 35, 2.7),
        }
    )


def _front(shapes: list[Shape]) -> list[Shape]:
    return [shape for shape in shapes if shape.solid.bounding_box()[4] < 0]


PICTURES = {
    "cup": outside,
    "exploded": exploded,
    "section": section,
    "prints": on_the_bed,
    "deck": loaded_deck,
    "window": window,
    "base": packed_base,
    "privacy": neighbour,
    "rack": in_the_rack,
}


def write_pictures(folder: Path, cup: Cup, s: Sizes) -> None:
    for name, draw in PICTURES.items():
        draw(cup, s).save(folder / f"{name}.png", optimize=True)
