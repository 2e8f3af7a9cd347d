"""One frame, as plain data.

Screens lay themselves out in units: the canvas is 720 high and at least 960 wide, with y growing
downward, whatever the window's size and pixel density.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final, Literal, NamedTuple

from tetris_client.settings import palette
from tetris_client.settings.palette import Colour, Sky, Tint
from tetris_client.text.fitting import shortened, wrapped
from tetris_client.ui.kit.badges import SHAPES

HEIGHT: Final = 720
MIN_WIDTH: Final = 960

# Loading a font size is slow, so there are few.
SMALL: Final = 12
BODY: Final = 15
LARGE: Final = 18
FIGURE: Final = 23
HEADLINE: Final = 34
TITLE: Final = 46
HUGE: Final = 64
_SIZES: Final = (SMALL, BODY, LARGE, FIGURE, HEADLINE, TITLE, HUGE)
_CELL_BITS: Final = {kind: sum(1 << int(n) for n in cells) for kind, cells in SHAPES.items()}

Align = Literal["left", "center", "right"]
Measure = Callable[[str, int, bool], float]
"""The width in pixels of text at a size in pixels, bold or not."""
Spans = Callable[[str, int, bool], Sequence[tuple[float, float]]]
"""Likewise, where each character of the text begins and ends."""


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre_x(self) -> float:
        return self.x + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def foot(self, height: float) -> "Rect":
        """The strip along its bottom."""
        return Rect(self.x, self.bottom - height, self.width, height)

    def columns(self, count: int, gap: float = 10) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + n * (width + gap), self.y, width, self.height) for n in range(count)]

    def rows(self, height: float, gap: float = 10) -> Iterator["Rect"]:
        """Rows from the top down, for as long as they are asked for."""
        y = self.y
        while True:
            yield Rect(self.x, y, self.width, height)
            y += height + gap


class Text(NamedTuple):
    text: str
    size: int
    """In pixels, as are x and y: the left end of the baseline, from the canvas's top left."""
    bold: bool
    x: int
    y: int
    colour: tuple[int, int, int, int]
    angle: float = 0
    """In degrees, clockwise about the middle of the line."""
    zoom: float = 1
    """About the middle of the line. Zoom can be animated, which the size cannot."""


@dataclass(slots=True)
class Layer:
    """Drawn in the order of its fields."""

    ground: float = 0
    """The opacity with which the ground covers the layers below."""
    sky: Sky | None = None
    """On the first layer: what the ground is throughout the frame, in place of the usual one."""
    boxes: list[float] = field(default_factory=list)
    texts_under_cells: list[Text] = field(default_factory=list)
    grids: list[float] = field(default_factory=list)
    pieces: list[float] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


class Canvas:
    def __init__(
        self, pixel_width: int, pixel_height: int, measure: Measure, spans: Spans | None = None
    ) -> None:
        # A minimised window may have no size at all, and no layout holds in that.
        pixel_width, pixel_height = max(pixel_width, 240), max(pixel_height, 180)
        self.pixels = (pixel_width, pixel_height)
        self.scale = min(pixel_width / MIN_WIDTH, pixel_height / HEIGHT)
        """Pixels to a unit."""
        self.width = pixel_width / self.scale
        self.top = round((pixel_height - HEIGHT * self.scale) / 2)
        """Pixels above the canvas, in a window that is taller than 3:4."""
        self.layers = [Layer(ground=1)]
        self.cells = bytearray()
        """Every grid's letters, end to end."""
        self._measure, self._spans = measure, spans
        self._share, self._down = 1.0, 0.0
        self._pixel_sizes = _pixel_sizes(self.scale, 4)

    def shrunk(self, share: float, down: float) -> "Canvas":
        """A way to draw on this frame at a share of the size, `down` units from its top.

        The result is as wide as this canvas, with more units across. Small text stays legible.
        """
        small = copy.copy(self)
        small.scale, small.width = self.scale * share, self.width / share
        small._share, small._down = share, round(down * self.scale) / self.scale
        small._pixel_sizes = _pixel_sizes(small.scale, max(4, round((SMALL - 1) * self.scale)))
        return small

    def full_size(self, rect: Rect) -> Rect:
        """A rectangle of a shrunk canvas, in the units of the frame."""
        share = self._share
        return Rect(
            rect.x * share, rect.y * share + self._down, rect.width * share, rect.height * share
        )

    def same_as(self, other: "Canvas") -> bool:
        return (self.pixels, self.cells, self.layers) == (other.pixels, other.cells, other.layers)

    def set_sky(self, sky: Sky) -> None:
        self.layers[0].sky = sky

    def new_layer(self) -> None:
        """Draw what follows over everything so far."""
        self.layers.append(Layer())

    def centred(self, width: float, y: float, height: float) -> Rect:
        return Rect((self.width - width) / 2, y, width, height)

    def whole_pixels(self, length: float) -> float:
        return max(1, int(length * self.scale + 1e-6)) / self.scale

    def box(
        self,
        rect: Rect,
        fill: Colour | Tint | None = palette.GLASS,
        radius: float = 12,
        *,
        border: Colour | None = None,
        thickness: float = 1,
        alpha: float = 1,
        fade: float = 0,
        dashed: bool = False,
        blur: float = 0,
    ) -> None:
        """The fill loses a share, `fade`, of its opacity from top to bottom, or upward if negative.

        With `blur` the box is a glow, which dies away over that length outside its edge.
        """
        line = border or palette.GROUND
        if fill is None:
            fill = (*line, 0.0)
        if self._share != 1:
            rect, radius, blur = self.full_size(rect), radius * self._share, blur * self._share
        self.layers[-1].boxes += (
            *rect, radius, thickness if border else 0,
            fill[0], fill[1], fill[2], alpha * fill[3] if len(fill) == 4 else alpha,
            *line, alpha, fade, dashed, blur,
        )  # fmt: skip

    def dim(self, alpha: float) -> None:
        """Fade everything so far towards the ground."""
        self.layers.append(Layer(ground=alpha))

    def piece(
        self,
        kind: str,
        x: float,
        y: float,
        side: float,
        *,
        colour: str = "",
        angle: float = 0,
        plate: bool = False,
        alpha: float = 1,
    ) -> None:
        """A piece as an ornament, in a square about a point. A `plate` tints the whole square.

        `colour` is another kind of piece, whose colour it is to have.
        """
        share = self._share
        self.layers[-1].pieces += (
            x * share, y * share + self._down, side * share, angle,
            ord(colour or kind), _CELL_BITS[kind], plate, alpha,
        )  # fmt: skip

    def grid(
        self,
        x: float,
        y: float,
        cell: float,
        columns: int,
        letters: bytes | bytearray,
        *,
        lines_from: int = 99,
        grey: float = 0,
    ) -> None:
        """Cells by their letters; lower case is a ghost. Rows from `lines_from` on are ruled."""
        rows = len(letters) // columns
        x, y, cell = x * self._share, y * self._share + self._down, cell * self._share
        self.layers[-1].grids += (x, y, cell, len(self.cells), columns, rows, lines_from, grey)
        self.cells += letters

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int = BODY,
        colour: Colour = palette.TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
        fit: float | None = None,
        shrink: bool = False,
        alpha: float = 1,
        angle: float = 0,
        zoom: float = 1,
        under_cells: bool = False,
    ) -> float:
        """Draw one line centred on `y`, and return its width.

        A line wider than `fit` is made smaller if `shrink` allows, and then shortened.
        """
        width = self.text_width(text, size, bold)
        if fit is not None and width > fit:
            while shrink and size > SMALL and self.text_width(text, size, bold) > fit:
                size = _SIZES[_SIZES.index(size) - 1]
            text = shortened(text, lambda line: self.text_width(line, size, bold) <= fit)
            width = self.text_width(text, size, bold)
        if align != "left":
            x -= width if align == "right" else width / 2
        if text:
            baseline = y + 0.36 * size + self._down / self._share
            at = round(x * self.scale), round(baseline * self.scale)
            shade = (*colour, round(255 * alpha))
            layer = self.layers[-1]
            texts = layer.texts_under_cells if under_cells else layer.texts
            texts.append(Text(text, self._pixel_sizes[size], bold, *at, shade, angle, zoom))
        return width

    def text_width(self, text: str, size: int = BODY, bold: bool = False) -> float:
        return self._measure(text, self._pixel_sizes[size], bold) / self.scale

    def text_spans(
        self, text: str, size: int = BODY, bold: bool = False
    ) -> list[tuple[float, float]]:
        """The x before and the x after each character of text that is drawn `isolated`.

        Both are from the line's left end, so in right-to-left text the first is the greater.
        """
        if self._spans is None:
            edges = [self.text_width(text[:n], size, bold) for n in range(len(text) + 1)]
            return list(pairwise(edges))
        spans = self._spans(text, self._pixel_sizes[size], bold)
        return [(left / self.scale, right / self.scale) for left, right in spans]

    def wrap(self, text: str, width: float, size: int = BODY) -> list[str]:
        """Break text into lines: after spaces and slashes, or wherever it must."""
        return wrapped(text, lambda line: self.text_width(line, size) <= width)


def _pixel_sizes(scale: float, least: int) -> dict[int, int]:
    """Each font size in pixels. A frame looks these up hundreds of times."""
    return {size: max(least, round(size * scale)) for size in _SIZES}
