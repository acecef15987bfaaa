"""Solids placed by where they start and end, and the few shapes that recur."""

import math
from collections.abc import Iterable, Sequence

from manifold3d import CrossSection, JoinType, Manifold, OpType

Point = tuple[float, float]
Span = tuple[float, float]
ROUND = 120  # sides of a circle the size of the cup


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def polygon(points: Sequence[Point]) -> CrossSection:
    return CrossSection.non_zero([list(points)])


def circle(radius: float, at: Point = (0, 0)) -> CrossSection:
    return CrossSection.circle(radius, ROUND if radius > 15 else 28).translate(at)


def rounded(width: float, depth: float, radius: float, at: Point = (0, 0)) -> CrossSection:
    core = CrossSection.square((width - 2 * radius, depth - 2 * radius), True)
    return grown(core, radius).translate(at)


def grown(outline: CrossSection, by: float) -> CrossSection:
    return outline.offset(by, JoinType.Round, 2, ROUND if by > 15 else 24)


def slab(outline: CrossSection, z: Span) -> Manifold:
    return Manifold.extrude(outline, abs(z[1] - z[0])).translate((0, 0, min(z)))


def box(x: Span, y: Span, z: Span) -> Manifold:
    size = (abs(x[1] - x[0]), abs(y[1] - y[0]), abs(z[1] - z[0]))
    return Manifold.cube(size).translate((min(x), min(y), min(z)))


def around(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def posts(places: Iterable[Point], diameter: float, z: Span) -> Manifold:
    return union(slab(circle(diameter / 2, at), z) for at in places)


def turned(profile: Sequence[Point], sides: int = ROUND) -> Manifold:
    """A profile of (radius, z) spun about the axis."""
    return Manifold.revolve(polygon(profile), sides)


def along_y(outline: CrossSection, y: Span) -> Manifold:
    """An outline in (x, z), drawn out along y."""
    return slab(outline, (-y[0], -y[1])).rotate((90, 0, 0))


def facing(solid: Manifold, degrees: float) -> Manifold:
    return solid.rotate((0, 0, degrees))


def corners(x: float, y: float, at: Point = (0, 0)) -> list[Point]:
    return [(at[0] + i * x, at[1] + j * y) for i in (-1, 1) for j in (-1, 1)]


def on_circle(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def tie_lug() -> Manifold:
    """An arch for a 2.5 mm cable tie, standing on z = 0. Its pointed roof needs no bridge."""
    arch = polygon([(-3.4, 0), (3.4, 0), (3.4, 3), (1.2, 5.2), (-1.2, 5.2), (-3.4, 3)])
    tunnel = polygon([(-1.7, -1), (1.7, -1), (1.7, 1.6), (0, 3.3), (-1.7, 1.6)])
    return along_y(arch - tunnel, (-1.6, 1.6))
