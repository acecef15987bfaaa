"""What things are made of: the felt, and the plates of leather, brass and paper that lie on it."""

import math
from enum import Enum, auto

import pygame
from pygame import Surface

from bardice.kiosk.toolkit import shapes, theme
from bardice.kiosk.toolkit.cache import kept
from bardice.kiosk.toolkit.shapes import Size
from bardice.kiosk.toolkit.theme import BLACK, WHITE, Colour, mix

SHADOW = 6  # units of room round a plate for its shadow
RADIUS = 9


class Material(Enum):
    LEATHER = auto()  # a stitched panel
    HIDE = auto()  # plain leather with a thin rim: an ordinary button
    BRASS = auto()
    OXBLOOD = auto()
    NAPKIN = auto()
    WELL = auto()  # a hollow in whatever lies beneath

    @property
    def ink(self) -> Colour:
        """The colour of lettering that reads on it."""
        return {Material.BRASS: theme.ENGRAVED, Material.NAPKIN: theme.INK}.get(self, theme.CREAM)


@kept(megabytes=9)
def felt(size: Size) -> Surface:
    """Baize under one lamp."""
    lit = Surface((33, 21))
    for x in range(33):
        for y in range(21):
            distance = math.hypot((x - 16) / 21, (y - 10) / 15)
            lit.set_at((x, y), mix(theme.FELT, theme.FELT_SHADE, min(distance**2.2, 1)))
    return shapes.roughen(pygame.transform.smoothscale(lit, size), 9)


@kept(megabytes=3)
def rail(size: Size, scale: float) -> Surface:
    """The padded edge of the table, with its brass trim and the shadow that it casts."""
    w, h = size
    trim, shade = max(round(2 * scale), 2), round(SHADOW * scale)
    picture = shapes.clear((w, h + shade))
    tones = [mix(theme.LEATHER, theme.STITCH, 0.1), theme.LEATHER, theme.LEATHER_SHADE]
    picture.blit(shapes.roughen(shapes.gradient(size, tones), 12, 2), (0, 0))
    metal = [theme.BRASS_SHADE, theme.BRASS, theme.BRASS_SHADE, theme.BRASS, theme.BRASS_SHADE]
    picture.blit(shapes.gradient((w, trim), metal, across=True), (0, h - trim))
    for row in range(shade):
        picture.fill((*BLACK, round(120 * (1 - row / shade) ** 2)), (0, h + row, w, 1))
    return picture


@kept(megabytes=20)
def plate(size: Size, material: Material, scale: float) -> Surface:
    """A plate of this size, with SHADOW units of margin on every side."""
    margin, radius = round(SHADOW * scale), round(RADIUS * scale)
    picture = shapes.clear((size[0] + 2 * margin, size[1] + 2 * margin))
    if material is Material.WELL:
        picture.blit(shapes.rounded(size, radius, BLACK, 84), (margin, margin))
        return picture
    if material is Material.NAPKIN:
        radius = round(2 * scale)
    for spread in (3, 2, 1):
        reach = round(spread * scale)
        shadow = shapes.rounded((size[0] + 2 * reach, size[1] + reach), radius + reach, BLACK, 34)
        picture.blit(shadow, (margin - reach, margin + round(1.5 * scale)))
    picture.blit(shapes.round_off(_face(size, material, scale), radius), (margin, margin))
    return shapes.packed(picture)


def _face(size: Size, material: Material, scale: float) -> Surface:
    if material is Material.NAPKIN:
        return _napkin(size, scale)
    if material is Material.BRASS:
        tones = [mix(theme.BRASS, WHITE, 0.35), theme.BRASS, theme.BRASS_SHADE]
        face, rim = shapes.gradient(size, tones), mix(theme.BRASS, WHITE, 0.45)
    elif material is Material.OXBLOOD:
        tones = [theme.OXBLOOD, mix(theme.OXBLOOD, BLACK, 0.35)]
        face, rim = shapes.roughen(shapes.gradient(size, tones), 10, 2), (206, 96, 84)
    else:
        tones = [mix(theme.LEATHER, theme.STITCH, 0.12), mix(theme.LEATHER, BLACK, 0.25)]
        face = shapes.roughen(shapes.gradient(size, tones), 12, 2)
        rim = theme.STITCH if material is Material.HIDE else theme.LEATHER_SHADE
    if material is Material.LEATHER:
        _sew(face, 5 * scale, scale, theme.STITCH)
    face.blit(shapes.outline(size, round(RADIUS * scale), max(round(scale), 1), rim), (0, 0))
    return face


def _napkin(size: Size, scale: float) -> Surface:
    paper = shapes.gradient(size, [theme.NAPKIN, mix(theme.NAPKIN, theme.STITCH, 0.07)])
    embossed = mix(theme.NAPKIN, theme.STITCH, 0.3)
    _sew(paper, 2.5 * scale, scale, embossed, stitch=1.2, pitch=3)
    _sew(paper, 5 * scale, scale, embossed, stitch=1.2, pitch=3)
    return shapes.roughen(paper, 6)


def _sew(
    face: Surface, inset: float, scale: float, thread: Colour, stitch: float = 4, pitch: float = 7
) -> None:
    w, h = face.get_size()
    thick, long = max(round(scale * 0.9), 1), max(round(stitch * scale), 1)

    def along(length: int) -> list[int]:
        start = inset + pitch * scale / 2
        run = length - 2 * start - long
        count = max(round(run / (pitch * scale)), 1)
        return [round(start + run * i / count) for i in range(count + 1)]

    for x in along(w):
        for y in (round(inset), h - round(inset) - thick):
            face.fill(thread, (x, y, long, thick))
    for y in along(h):
        for x in (round(inset), w - round(inset) - thick):
            face.fill(thread, (x, y, thick, long))


@kept(megabytes=9)
def dusk(size: Size) -> Surface:
    """What dims the table under a dialog."""
    return shapes.rounded(size, 0, (2, 12, 9), 200)
