"""A shaped line as pixels."""

import io
import math
from functools import cache, lru_cache
from typing import Final, NamedTuple

import uharfbuzz as hb
from PIL import Image

from tetris_client.text.shaping import Glyph, Line
from tetris_client.text.system_fonts import EM, is_coloured

MAX_WIDTH: Final = 4096
# The room around a line, in ems. A tower of accents is cut off there.
_ABOVE: Final = 1.2
_BELOW: Final = 0.5
_BESIDE: Final = 0.15
_LARGEST_SNAPPED: Final = 24
# Screens show half coverage darker than half, which makes light letters on a dark ground look thin.
_BRIGHTER: Final = bytes(round(255 * (value / 255) ** 0.8) for value in range(256))


class Bitmap(NamedTuple):
    size: tuple[int, int]
    left: int
    baseline: int
    """The line starts `left` pixels from the left, and this many from the top."""
    coverage: bytes
    """Of the glyphs that take the text's colour: a byte a pixel, from the bottom row up."""
    emoji: Image.Image | None
    """The glyphs that have colours of their own, in RGBA."""

    @property
    def mask(self) -> Image.Image:
        return Image.frombytes("L", self.size, self.coverage, "raw", "L", 0, -1)


def rasterise(line: Line, size: int) -> Bitmap:
    scale, left = size / EM, math.ceil(_BESIDE * size)
    above, below = math.ceil(_ABOVE * size), math.ceil(_BELOW * size)
    # HarfBuzz pads each row to a multiple of four bytes.
    width = min(MAX_WIDTH, 4 * math.ceil((max(line.width, 0) * scale + 2 * left) / 4))
    outlines, emoji = hb.RasterDraw(), None
    outlines.extents = hb.RasterExtents(-left, -below, width, above + below, width)
    for run, glyphs in line.runs:
        coloured, tall = is_coloured(run.font), _vertical_scale(run.font, size)
        for glyph in glyphs:
            if coloured and (found := _coloured_glyph(run.font, glyph, scale)):
                picture, x, y = found
                emoji = emoji or Image.new("RGBA", (width, above + below))
                emoji.alpha_composite(picture, (left + x, above - y))
            else:
                outlines.transform = (scale, 0, 0, tall, glyph.x * scale, glyph.y * tall)
                outlines.draw_glyph(run.font, glyph.number)
    coverage = outlines.render().buffer.translate(_BRIGHTER)
    return Bitmap((width, above + below), left, above, coverage, emoji)


@cache
def _vertical_scale(font: hb.Font, size: int) -> float:
    """HarfBuzz does no hinting. Small letters are sharper when an x is whole pixels high."""
    x = font.get_nominal_glyph(ord("x"))
    height = font.get_glyph_extents(x).y_bearing if x else 0
    if height <= 0 or size > _LARGEST_SNAPPED:
        return size / EM
    return float(math.floor(height * size / EM + 0.6) / height)


def _coloured_glyph(
    font: hb.Font, glyph: Glyph, scale: float
) -> tuple[Image.Image, int, int] | None:
    """Its picture, and how far right of and above the start of the baseline its top left is."""
    box = font.get_glyph_extents(glyph.number)
    if not box or not box.width or not box.height:
        return None
    x, y = round((glyph.x + box.x_bearing) * scale), round((glyph.y + box.y_bearing) * scale)
    size = max(1, round(box.width * scale)), max(1, round(-box.height * scale))
    if picture := _stored_picture(font, glyph.number, size):
        return picture, x, y
    paint = hb.RasterPaint()
    paint.transform = (scale, 0, 0, scale, glyph.x * scale, glyph.y * scale)
    paint.extents = hb.RasterExtents(x - 1, y - size[1] - 1, size[0] + 2, size[1] + 2, 0)
    if not paint.paint_glyph_or_fail(font, glyph.number):
        return None
    image = paint.render()
    _, _, width, height, stride = image.extents
    picture = Image.frombytes("RGBA", (width, height), image.buffer, "raw", "BGRa", stride, -1)
    return picture, x - 1, y + 1


@lru_cache(maxsize=256)
def _stored_picture(font: hb.Font, number: int, size: tuple[int, int]) -> Image.Image | None:
    try:
        png = io.BytesIO(font.get_glyph_color_png(number).data or b"")
        return Image.open(png, formats=["PNG"]).convert("RGBA").resize(size)
    except OSError:
        return None
