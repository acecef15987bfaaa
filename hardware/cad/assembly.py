"""The whole cup, piece by piece, and what is sent to the printer."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from manifold3d import Manifold

from hardware.cad import base, deck, rack, shell
from hardware.cad import components as bought
from hardware.cad.shapes import facing, union
from hardware.cad.sizes import CLAMP, COVER, STANDOFF, SWITCH_SIDE, Sizes

# Lighter than the black that they are printed in, so that their shape shows in a picture.
SHELL, DECK, CLEAR, SOFT, RACK = "#5f6875", "#8f9aa8", "#cfe6e2", "#2b9c9a", "#c79a62"


class Mount(Enum):
    """Which of the three assemblies a piece is built into."""

    SHELL = 1
    DECK = 2
    BASE = 3


@dataclass(frozen=True)
class Piece:
    mount: Mount
    coloured: bought.Coloured
    seated_on: tuple[str, ...] = ()  # it must touch these, and nothing else

    @cached_property
    def solid(self) -> Manifold:
        return union(solid for solid, _ in self.coloured)


Cup = dict[str, Piece]


def assemble(s: Sizes) -> Cup:
    return _shell_pieces(s) | _deck_pieces(s) | _base_pieces(s)


def _shell_pieces(s: Sizes) -> Cup:
    def piece(coloured: bought.Coloured, *seated_on: str) -> Piece:
        return Piece(Mount.SHELL, coloured, seated_on)

    deck_screws = bought.screws(shell.deck_screws(s), s.m3_pilot, s.deck_back, 10)
    return {
        "shell": piece([(shell.shell(s), SHELL)]),
        "rim": piece([(shell.rim(s), SOFT)], "shell"),
        "O-ring": piece(bought.o_ring(s), "shell"),
        "window": piece(bought.window(s), "O-ring", "shell", "deck"),
        "deck screws": piece(deck_screws, "deck", "shell"),
        "button": piece(bought.button(s), "shell"),
        "antenna": piece(bought.antenna(s), "shell"),
        "gasket": piece([(shell.gasket(s), SOFT)], "shell", "base"),
    }


def _deck_pieces(s: Sizes) -> Cup:
    def piece(coloured: bought.Coloured, *seated_on: str) -> Piece:
        return Piece(Mount.DECK, coloured, ("deck", *seated_on))

    def m2(places: list[tuple[float, float]], seat: float) -> bought.Coloured:
        return bought.screws(places, s.m2_pilot, seat, 5)

    clamp, boards = deck.clamp(s), s.deck_back - STANDOFF - 1.6
    clamp_holes = [at for x, y in deck.clamp_holes(s) for at in ((x, y), (-y, x))]
    clamps = clamp + facing(clamp, SWITCH_SIDE)
    return {
        "deck": Piece(Mount.DECK, [(deck.deck(s), DECK)], ("shell",)),
        "display": piece(bought.display(s)),
        "accelerometer": piece(bought.accelerometer(s)),
        "XIAO": piece(bought.xiao(s)),
        "perfboard": piece(bought.perfboard(s)),
        "power switch": piece(bought.power_switch(s)),
        "tilt switch": piece(bought.tilt_switch(s)),
        "clamps": piece([(clamps, SHELL)], "XIAO", "power switch"),
        "clamp screws": piece(m2(clamp_holes, s.clamp_seat - CLAMP), "clamps"),
        # These stop just short of the window, in holes that go right through the deck.
        "display screws": piece(m2(deck.display_holes(s), s.deck_back - 1.2), "display"),
        "accelerometer screws": piece(m2(deck.ACCELEROMETER_HOLES, boards), "accelerometer"),
        "perfboard screws": piece(m2(deck.PERFBOARD_HOLES, boards), "perfboard"),
    }


def _base_pieces(s: Sizes) -> Cup:
    def piece(coloured: bought.Coloured, *seated_on: str) -> Piece:
        return Piece(Mount.BASE, coloured, seated_on)

    cover_screws = bought.screws(base.cover_screws(s), s.m2_pilot, s.cell_top + COVER, -5)
    return {
        "base": piece([(base.base(s), CLEAR)]),
        "lower foam": piece(bought.lower_foam(s), "base"),
        "cell": piece(bought.cell(s), "lower foam", "upper foam"),
        "upper foam": piece(bought.upper_foam(s), "base", "lower foam", "cover"),
        "cover": piece([(base.cover(s), DECK)], "base"),
        "cover screws": piece(cover_screws, "cover", "base"),
        "cell plug": piece(bought.cell_plug(s), "cover"),
        "motor": piece(bought.motor(s), "base"),
        "light": piece(bought.light(s), "base"),
        "base screws": piece(bought.sunk_screws(shell.ribs(s), s.m3_pilot, 16), "base", "shell"),
    }


def prints(s: Sizes) -> dict[str, Manifold]:
    """Each printed part as it lies on the bed."""

    def flipped(solid: Manifold) -> Manifold:
        return solid.rotate((0, 180, 0))

    def bedded(solid: Manifold) -> Manifold:
        left, near, low, right, far, _ = solid.bounding_box()
        return solid.translate((-(left + right) / 2, -(near + far) / 2, -low)).simplify(0.002)

    parts = {
        "shell": flipped(shell.shell(s)),
        "rim": flipped(shell.rim(s)),
        "gasket": shell.gasket(s, 90, 90),
        "deck": flipped(deck.deck(s)),
        "clamp": deck.clamp(s),
        "base": base.base(s),
        "cover": base.cover(s),
        "rack": rack.rack(s),
    }
    return {name: bedded(solid) for name, solid in parts.items()}
