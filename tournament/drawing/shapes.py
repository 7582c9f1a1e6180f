"""Smooth masks. Pillow's own shapes have jagged edges, so these are drawn large and then reduced."""

from functools import lru_cache
from itertools import product

from PIL import Image, ImageDraw

_FINER = 3
_HALF_A_SPADE = (
    ((16, 4), (13, 9), (6, 12.5), (6, 18)),
    ((6, 18), (6, 22.6), (11.7, 24.8), (14.7, 21.3)),
    ((14.7, 21.3), (14.5, 23.8), (13.5, 25.6), (12, 27)),
)
"""The favicon's outline as Bézier curves, in a box from (6, 4) to (26, 27)."""


def spade(height: int) -> Image.Image:
    half = [
        [
            (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            for a, b, c, d in zip(*curve, strict=True)
        ]
        for curve in _HALF_A_SPADE
        for t in (step / 40 for step in range(41))
    ]
    outline = [*half, *([32 - x, y] for x, y in reversed(half))]
    unit = height * _FINER / 23
    mask = Image.new("L", (round(20 * unit) + 1, height * _FINER))
    ImageDraw.Draw(mask).polygon([((x - 6) * unit, (y - 4) * unit) for x, y in outline], 255)
    return mask.reduce(_FINER)


def rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask, radius = Image.new("L", size, 255), min(radius, size[0] // 2, size[1] // 2)
    for right, low in product((0, 1), repeat=2):
        corner = _disk(radius).crop((right * radius, low * radius, (right + 1) * radius, (low + 1) * radius))
        mask.paste(corner, (right * (size[0] - radius), low * (size[1] - radius)))
    return mask


def fade(size: tuple[int, int], top: float, bottom: float, bend: float = 1) -> Image.Image:
    """From one opacity at the top to another at the bottom. A `bend` over 1 keeps the first for longer."""
    levels = (top + (bottom - top) * (row / size[1]) ** bend for row in range(1, size[1] + 1))
    column = Image.frombytes("L", (1, size[1]), bytes(round(255 * level) for level in levels))
    return column.resize(size, Image.Resampling.NEAREST)


@lru_cache(maxsize=16)
def _disk(radius: int) -> Image.Image:
    side = 2 * max(radius, 1) * _FINER
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
    return mask.reduce(_FINER)
