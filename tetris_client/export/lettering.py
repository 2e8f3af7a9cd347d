"""Text for pictures, drawn as the window draws it."""

import unicodedata
from functools import cache, lru_cache
from typing import Literal

from PIL import Image

from tetris_client.settings.palette import Colour
from tetris_client.text.fitting import shortened
from tetris_client.text.fonts import Fonts
from tetris_client.text.raster import Bitmap


@cache
def _fonts() -> Fonts:
    return Fonts()


def legible(name: str, otherwise: str) -> str:
    """Where no font has a letter, its accents are dropped. A name with too few left is replaced."""
    fonts = _fonts()
    if fonts.drawable(name) == name:
        return name or otherwise
    letters = unicodedata.normalize("NFKD", name)
    shown = "".join(map(fonts.drawable, letters)).strip()
    wanted = sum(map(str.isalnum, letters))
    return shown if shown and 2 * sum(map(str.isalnum, shown)) > wanted else otherwise


@lru_cache(maxsize=512)
def _drawn(text: str, size: int, fit: int | None) -> tuple[Bitmap, Image.Image, int]:
    fonts = _fonts()
    if fit is not None:
        text = shortened(text, lambda line: fonts.measure(line, size, False) <= fit)
    bitmap = fonts.bitmap(text, size, False)
    return bitmap, bitmap.mask, round(fonts.measure(text, size, False))


def write(
    image: Image.Image,
    text: str,
    x: int,
    y: int,
    size: int,
    colour: Colour,
    align: Literal["left", "center", "right"] = "left",
    fit: int | None = None,
) -> None:
    """One line, centred on `y`, and shortened if it is wider than `fit`."""
    bitmap, mask, width = _drawn(text, size, fit)
    x -= {"left": 0, "center": width // 2, "right": width}[align]
    corner = x - bitmap.left, y + round(0.36 * size) - bitmap.baseline
    image.paste(colour, corner, mask)
    if bitmap.emoji:
        image.paste(bitmap.emoji, corner, bitmap.emoji)
