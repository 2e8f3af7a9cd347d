"""Text for pictures, in the font that comes with Pillow."""

import unicodedata
from functools import cache, lru_cache
from typing import Final, Literal

from PIL import Image, ImageDraw, ImageFont

from tetris_client.palette import Colour

_NO_SUCH_CHARACTER: Final = "\uffff"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=512)
def _mask(text: str, size: int) -> Image.Image:
    font = _font(size)
    mask = Image.new("L", (round(font.getlength(text)) + 2, 2 * size))
    ImageDraw.Draw(mask).text((1, size), text, 255, font, anchor="lm")
    return mask


def legible(name: str, otherwise: str) -> str:
    """The font has little beyond ASCII. Accents are dropped, and other scripts are replaced."""
    missing = _mask(_NO_SUCH_CHARACTER, 16)
    letters = unicodedata.normalize("NFKD", name)
    shown = "".join(c for c in letters if c.isascii() or _mask(c, 16) != missing).strip()
    wanted = sum(map(str.isalnum, letters))
    return shown if shown and 2 * sum(map(str.isalnum, shown)) > wanted else otherwise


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
    mask = _mask(text, size)
    while fit is not None and mask.width > fit and text:
        text = text[:-1]
        mask = _mask(text.rstrip() + "...", size)
    x -= {"left": 0, "center": mask.width // 2, "right": mask.width}[align]
    image.paste(colour, (x, y - size), mask)
