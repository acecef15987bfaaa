"""Shaded, outlined and labelled views of solids, drawn with no graphics card or window."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import font_source_sans_pro
import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from hardware.cad import stl
from hardware.cad.components import GLASS

Ints = NDArray[np.int64]
FINE = 2  # drawn this many times larger, then shrunk, for smooth edges
INK = "#1c2330"
MARGIN, LABELS, LINE = 24, 250, 25
KEY_LIGHT = np.array([-0.42, 0.55, 0.72])
DEPTH_STEPS, FACE_BITS = 1000, 24


@dataclass(frozen=True)
class Shape:
    name: str
    solid: Manifold
    colour: str


def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_source_sans_pro.SourceSansProSemibold, size)


def _camera(turn: float, tilt: float) -> NDArray[np.float64]:
    """Right, up and towards the eye, which is turned from -y and tilted above the horizon."""
    a, e = math.radians(turn), math.radians(tilt)
    right = np.array([math.cos(a), math.sin(a), 0])
    towards = np.array([math.sin(a) * math.cos(e), -math.cos(a) * math.cos(e), math.sin(e)])
    return np.array([right, np.cross(towards, right), towards])


def _ranges(first: NDArray[np.float64], last: NDArray[np.float64]) -> tuple[Ints, Ints]:
    """Every whole number in each span, and which span it came from."""
    start = np.ceil(first).astype(np.int64)
    counts = np.maximum(np.ceil(last).astype(np.int64) - start, 0)
    span = np.repeat(np.arange(len(counts)), counts)
    return start[span] + np.arange(len(span)) - (np.cumsum(counts) - counts)[span], span


def _rasterise(corners: stl.Triangles, faces: Ints, size: tuple[int, int]) -> Ints:
    """Each pixel's nearest face, with its depth in the bits above, or -1 where there is none."""
    shown = corners[faces]
    y, face = _ranges(shown[:, :, 1].min(axis=1), shown[:, :, 1].max(axis=1))
    start, end = shown[face], np.roll(shown, 1, axis=1)[face]
    with np.errstate(divide="ignore", invalid="ignore"):
        along = (y[:, None] - start[:, :, 1]) / (end[:, :, 1] - start[:, :, 1])
        crossings = start + along[:, :, None] * (end - start)
    crossed, rows = (along >= 0) & (along <= 1), np.arange(len(y))
    left = crossings[rows, np.where(crossed, crossings[:, :, 0], np.inf).argmin(axis=1)]
    right = crossings[rows, np.where(crossed, crossings[:, :, 0], -np.inf).argmax(axis=1)]
    x, row = _ranges(left[:, 0], right[:, 0])
    slope = (right[:, 2] - left[:, 2]) / np.maximum(right[:, 0] - left[:, 0], 1e-9)
    depth = ((left[row, 2] + (x - left[row, 0]) * slope[row]) * DEPTH_STEPS).astype(np.int64)
    nearest = np.full(size[0] * size[1], -1, np.int64)
    np.maximum.at(nearest, y[row] * size[0] + x, depth << FACE_BITS | faces[face[row]])
    return nearest.reshape(size[1], size[0])


def _outlines(shape: Ints, normal: NDArray[np.float32], depth: Ints) -> NDArray[np.bool_]:
    edge = np.zeros(shape.shape, bool)
    for axis in (0, 1):
        crease = (normal * np.roll(normal, 1, axis)).sum(axis=2) < 0.85
        step = abs(np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth) > DEPTH_STEPS
        edge |= (shape != np.roll(shape, 1, axis)) | ((crease | step) & (shape >= 0))
    return edge


def view(
    shapes: Sequence[Shape],
    turn: float,
    tilt: float,
    scale: float,
    labels: Mapping[str, str] | None = None,
) -> Image.Image:
    """An orthographic view at so many pixels a millimetre, with words for the named shapes."""
    meshes = [stl.triangles(shape.solid) @ _camera(turn, tilt).T for shape in shapes]
    owner = np.repeat(np.arange(len(shapes)), [len(mesh) for mesh in meshes])
    corners = np.concatenate(meshes)
    normals = stl.normals(corners)
    corners *= (scale * FINE, -scale * FINE, 1)
    border = np.array([MARGIN + (LABELS if labels else 0), MARGIN, 1]) * FINE
    corners += border - corners.min(axis=(0, 1))
    width, height, _ = (corners.max(axis=(0, 1)) + border).astype(int).tolist()

    glass = np.array([shape.colour == GLASS for shape in shapes])[owner]
    front = normals[:, 2] > 1e-6
    opaque = _rasterise(corners, np.flatnonzero(front & ~glass), (width, height))
    nearest = np.maximum(
        opaque, _rasterise(corners, np.flatnonzero(front & glass), (width, height))
    )
    face, behind = (np.where(z < 0, -1, z & (1 << FACE_BITS) - 1) for z in (nearest, opaque))

    colours = np.array([ImageColor.getrgb(shape.colour) for shape in shapes])[owner]
    lit = 0.5 + 0.47 * np.maximum(normals @ KEY_LIGHT, 0) + 0.17 * normals[:, 2]
    # A face of -1 is the background, which takes the last entry of each table.
    paint = np.vstack([colours * lit[:, None], (255, 255, 255)]).astype(np.float32)
    shape_at = np.append(owner, -1)[face]
    tint = np.where(behind < 0, 0.6, 0.22).astype(np.float32)[:, :, None]
    pixels = paint[behind] * (1 - tint) + paint[face] * tint
    normal_at = np.vstack([normals, (0, 0, 1)]).astype(np.float32)[face]
    pixels[_outlines(shape_at, normal_at, nearest >> FACE_BITS)] *= 0.3
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if labels:
        named = {
            words: np.isin(shape_at, [i for i, shape in enumerate(shapes) if shape.name == name])
            for name, words in labels.items()
        }
        _label(image, named)
    return image.reduce(FINE)


def _anchor(words: str, seen: NDArray[np.bool_], side: int) -> tuple[int, int]:
    """A point well inside what shows of a shape, as near as may be to one side of the picture."""
    if not seen.any():
        raise ValueError(f"Nothing of '{words}' can be seen in its picture.")
    for _ in range(7):
        inner = np.logical_and.reduce([np.roll(seen, by, a) for by in (-1, 1) for a in (0, 1)])
        if not (inner & seen).any():
            break
        seen = inner & seen
    ys, xs = np.nonzero(seen)
    best = (side * xs - 0.3 * abs(ys - np.median(ys))).argmax()
    return int(xs[best]), int(ys[best])


def _label(image: Image.Image, named: Mapping[str, NDArray[np.bool_]]) -> None:
    draw, column = ImageDraw.Draw(image), (LABELS + MARGIN - 30) * FINE
    sides: dict[int, list[tuple[int, int, str]]] = {-1: [], 1: []}
    for words, seen in named.items():
        anchors = {side: _anchor(words, seen, side) for side in sides}
        lean = anchors[-1][0] + anchors[1][0] - image.width
        side = (
            (1 if lean > 0 else -1) if abs(lean) > 60 else min(sides, key=lambda k: len(sides[k]))
        )
        sides[side].append((anchors[side][1], anchors[side][0], words))
    for side, entries in sides.items():
        edge, free = column if side < 0 else image.width - column, 0
        for y, x, words in sorted(entries):
            half = (words.count("\n") + 1) * LINE * FINE // 2
            level = max(y, free + half)
            free = level + half + 6 * FINE
            draw.line([(edge + side * 4, level), (edge - side * 24, level), (x, y)], INK, FINE)
            draw.ellipse((x - 7, y - 7, x + 7, y + 7), "white", INK, 3)
            anchor, align = ("lm", "left") if side > 0 else ("rm", "right")
            at = (edge + side * 14, level)
            draw.multiline_text(at, words, INK, font(19 * FINE), anchor, align=align)


def side_by_side(panels: Mapping[str, Image.Image]) -> Image.Image:
    """Views in a row, each over its caption."""
    height = max(panel.height for panel in panels.values())
    sheet = Image.new("RGB", (sum(p.width for p in panels.values()), height + 50), "white")
    left = 0
    for caption, panel in panels.items():
        sheet.paste(panel, (left, (height - panel.height) // 2))
        at = (left + panel.width // 2, height + 18)
        ImageDraw.Draw(sheet).text(at, caption, INK, font(21), "mm")
        left += panel.width
    return sheet
