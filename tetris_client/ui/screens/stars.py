"""A row of the stars that a built-in bot gives, and what earns each."""

from typing import Final

from tetris_client.settings.palette import GOLD, MUTED
from tetris_client.ui.boards.call_outs import pop
from tetris_client.ui.kit.canvas import Canvas
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.progress import MOST_STARS, STAR_SECONDS

STAR_TIMES: Final = tuple(clock_text(seconds * TICKS_PER_SECOND) for seconds in STAR_SECONDS)
"""The longest that a win may take, for each star after the first."""

_APART_SECONDS: Final = 0.4


def draw_star(canvas: Canvas, x: float, y: float, size: int, is_won: bool, zoom: float = 1) -> None:
    """One that is not won is hollow, so that colour is not the only sign."""
    sign, colour = ("★", GOLD) if is_won else ("☆", MUTED)
    canvas.text(sign, x, y, size, colour, align="center", zoom=zoom)


def draw_stars(
    canvas: Canvas, x: float, y: float, size: int, count: int, age: float = float("inf")
) -> None:
    """About a point. They land one by one, from when `age` is 0."""
    for number in range(MOST_STARS):
        since = age - _APART_SECONDS * (number + 1)
        is_won = number < count and since >= 0
        across = size * 1.1 * (number - (MOST_STARS - 1) / 2)
        draw_star(canvas, x + across, y, size, is_won, pop(since) if is_won else 1)
