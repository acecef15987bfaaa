"""Source Sans Pro, and the machine's own fonts for a name in a script that it lacks."""

import unicodedata
import warnings
from enum import Enum
from functools import cache, lru_cache
from itertools import groupby

import font_source_sans_pro
import pygame
import pygame.freetype
from pygame import Surface

from bardice.kiosk.toolkit import shapes
from bardice.kiosk.toolkit.cache import kept
from bardice.kiosk.toolkit.theme import Colour

# Broad fonts of Linux, Windows and macOS. Any other Noto Sans is tried after them.
_FALLBACKS = (
    "dejavusans notosanscjksc notosanscjkjp wenquanyimicrohei droidsansfallback segoeui "
    "microsoftyahei malgungothic nirmalaui leelawadeeui segoeuisymbol arialunicodems freesans"
)
# The scripts whose letters join or reorder, by the first word of their Unicode names.
_SHAPED = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "TAMIL": "Taml",
    "THAI": "Thai",
}
_RIGHT_TO_LEFT = {"Arab", "Hebr"}
BASELINE = 1.2  # ems from the top of a lettered line, which leaves room for any script's accents


class Weight(Enum):
    PLAIN = "SourceSansPro"
    MEDIUM = "SourceSansProSemibold"
    BOLD = "SourceSansProBold"
    BLACK = "SourceSansProBlack"
    PEN = "SourceSansProSemiboldIt"  # what is written on a napkin

    @property
    def path(self) -> str:
        return str(font_source_sans_pro.font_files_ttf[self.value])


@lru_cache(maxsize=64)
def _font(path: str, pixels: int, script: str) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(path, pixels)
    if script:
        font.set_script(script)
    return font


@lru_cache(maxsize=8)
def _glyphs(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


def _has(path: str, char: str) -> bool:
    try:
        return _glyphs(path).get_metrics(char)[0] is not None
    except (OSError, pygame.error):
        return False


@cache
def _system_fonts() -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns where there is no fontconfig
        noto = sorted(name for name in pygame.font.get_fonts() if name.startswith("notosans"))
        paths = [pygame.font.match_font(name, bold=True) for name in _FALLBACKS.split() + noto]
    return [path for path in paths if path]


@lru_cache(maxsize=2048)
def _home_of(char: str, weight: Weight) -> tuple[str, str]:
    """The font that has this character, and the script to shape it as."""
    for path in (weight.path, Weight.MEDIUM.path):
        if char.isascii() or _has(path, char):
            return path, ""
    path = next((path for path in _system_fonts() if _has(path, char)), weight.path)
    return path, _SHAPED.get(unicodedata.name(char, "").partition(" ")[0], "")


def _runs(text: str, weight: Weight, pixels: int) -> list[tuple[pygame.font.Font, str]]:
    """The text in pieces of one font each, from left to right."""
    if text.isascii():
        return [(_font(weight.path, pixels, ""), text)]
    runs: list[tuple[pygame.font.Font, str]] = []
    turn = 0  # where the present stretch of right-to-left words begins
    for (path, script), chars in groupby(text, lambda char: _home_of(char, weight)):
        font, run = _font(path, pixels, script), "".join(chars)
        if script in _RIGHT_TO_LEFT:
            # pygame always shapes left to right, and the shaper joins reversed text properly.
            between = [runs.pop()] if len(runs) > turn and runs[-1][1].isspace() else []
            runs[turn:turn] = [(font, run[::-1]), *between]
            continue
        runs.append((font, run))
        if not run.isspace() or turn == len(runs) - 1:
            turn = len(runs)
    return runs


def width_of(text: str, weight: Weight, pixels: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, weight, pixels))


@kept(megabytes=8)
def lettered(text: str, weight: Weight, pixels: int, colour: Colour) -> Surface:
    """One line, with its baseline BASELINE ems down."""
    line = shapes.clear((width_of(text, weight, pixels), round(pixels * 1.6)), colour)
    x = 0
    for font, run in _runs(text, weight, pixels):
        if width := font.size(run)[0]:
            top = round(pixels * BASELINE) - font.get_ascent()
            line.blit(font.render(run, True, colour), (x, top))
            x += width
    return line
