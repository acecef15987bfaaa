"""Smooth-edged shapes, in pixels. pygame's own are jagged, so these are drawn large and shrunk."""

import random
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import Surface

from bardice.kiosk.toolkit.cache import kept
from bardice.kiosk.toolkit.theme import BLACK, WHITE, Colour

Size = tuple[int, int]
Point = tuple[float, float]

_GRAIN_TILE = 192


def clear(size: Size, fringe: Colour = BLACK) -> Surface:
    """A transparent picture. Shrinking bleeds its hidden colour into edges, hence `fringe`."""
    picture = Surface((max(size[0], 1), max(size[1], 1)), pygame.SRCALPHA)
    picture.fill((*fringe, 0))
    return picture


def packed(picture: Surface) -> Surface:
    """Run-length encode a finished picture, so that its clear and solid parts need no blending."""
    picture.set_alpha(255, pygame.RLEACCEL)
    return picture


@kept(megabytes=2)
def disc(diameter: int, colour: Colour, alpha: int = 255) -> Surface:
    large = clear((diameter * 4, diameter * 4), colour)
    pygame.draw.circle(large, (*colour, alpha), (diameter * 2, diameter * 2), diameter * 2)
    return pygame.transform.smoothscale(large, (diameter, diameter))


def rounded(size: Size, radius: int, colour: Colour, alpha: int = 255) -> Surface:
    picture = clear(size)
    picture.fill((*colour, alpha))
    return round_off(picture, radius)


def round_off(picture: Surface, radius: int) -> Surface:
    """Cut the corners of this picture round, in place."""
    w, h = picture.get_size()
    radius = min(radius, w // 2, h // 2)
    if radius > 0:
        stencil = disc(2 * radius, WHITE)
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            corner = (right * (w - radius), low * (h - radius))
            quarter = (right * radius, low * radius, radius, radius)
            picture.blit(stencil, corner, quarter, pygame.BLEND_RGBA_MULT)
    return picture


@kept(megabytes=4)
def outline(size: Size, radius: int, width: int, colour: Colour) -> Surface:
    picture = rounded(size, radius, colour)
    hole = rounded((size[0] - 2 * width, size[1] - 2 * width), radius - width, BLACK)
    picture.blit(hole, (width, width), special_flags=pygame.BLEND_RGBA_SUB)
    return picture


@kept(megabytes=1)
def polygon(size: Size, corners: tuple[Point, ...], colour: Colour) -> Surface:
    """`corners` are shares of the picture's width and height."""
    large = clear((size[0] * 4, size[1] * 4), colour)
    w, h = large.get_size()
    pygame.draw.polygon(large, colour, [(x * w, y * h) for x, y in corners])
    return pygame.transform.smoothscale(large, size)


def gradient(size: Size, colours: Sequence[Colour], *, across: bool = False) -> Surface:
    strip = clear((len(colours), 1) if across else (1, len(colours)))
    for i, colour in enumerate(colours):
        strip.set_at((i, 0) if across else (0, i), colour)
    line = pygame.transform.smoothscale(strip, (size[0], 1) if across else (1, size[1]))
    # smoothscale rounds full opacity down.
    line.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.scale(line, size)


def blurred(picture: Surface, by: int) -> Surface:
    w, h = picture.get_size()
    small = pygame.transform.smoothscale(picture, (max(w // by, 2), max(h // by, 2)))
    # Growing starts from the pixels' corners, which would drag the picture up and left.
    grown = pygame.transform.smoothscale(small, (max(w - by, 1), max(h - by, 1)))
    result = clear((w, h))
    result.blit(grown, (by // 2, by // 2))
    return result


@cache
def _grain(depth: int, coarseness: int) -> Surface:
    side = _GRAIN_TILE // coarseness
    levels = bytes(value * depth // 255 for value in range(256))
    specks = random.Random(depth).randbytes(side * side).translate(levels)
    grey = bytearray(4 * len(specks))
    grey[0::4] = grey[1::4] = grey[2::4] = specks
    tile = pygame.image.frombuffer(grey, (side, side), "BGRA")
    return pygame.transform.smoothscale(tile, (_GRAIN_TILE, _GRAIN_TILE))


def roughen(picture: Surface, depth: int, coarseness: int = 1) -> Surface:
    """Darken each pixel by up to `depth`, in place: the nap of felt, the grain of hide."""
    grain = _grain(depth, coarseness)
    for x in range(0, picture.get_width(), _GRAIN_TILE):
        for y in range(0, picture.get_height(), _GRAIN_TILE):
            picture.blit(grain, (x, y), special_flags=pygame.BLEND_RGB_SUB)
    return picture
