"""The best three players or teams, on steps."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from tetris_client.settings import palette
from tetris_client.settings.palette import Colour
from tetris_client.ui.kit.canvas import FIGURE, HEADLINE, LARGE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.translation import tr_plural

MEDALS: Final = {1: palette.GOLD, 2: palette.SILVER, 3: palette.WARNING}

_HEIGHTS: Final = {1: 1.0, 2: 0.7, 3: 0.45}
_LEAST_HEIGHT: Final = 46
_LEAST_FOR_WINS: Final = 280
_RISE_SECONDS: Final = 0.5
_WIDEST_STEP: Final = 170
_MOST_BADGES: Final = 4


class PodiumStep(NamedTuple):
    place: int
    title: str
    names: Sequence[str]
    """Whose badges stand on the step."""
    colour: Colour = palette.TEXT
    detail: str = ""
    """What is written at its foot, in place of the wins."""


def draw_podium(
    ui: Widgets, area: Rect, steps: Sequence[PodiumStep], wins: Mapping[str, int], age: float
) -> None:
    """`steps` are best first. They rise for a moment after `age` is 0."""
    canvas, steps = ui.canvas, [*steps[1:2], *steps[:1], *steps[2:3]]
    area = area.inset(max(0, area.width - _WIDEST_STEP * len(steps)) / 2, 0)
    side = min(76, area.height / 4)
    risen = 1 - max(0, 1 - age / _RISE_SECONDS) ** 3
    for step, column in zip(steps, area.columns(len(steps), gap=8), strict=True):
        medal, x = min(step.place, 3), column.centre_x
        height = (area.height - side - 40 - _LEAST_HEIGHT) * _HEIGHTS[medal] * risen + _LEAST_HEIGHT
        top = area.bottom - height
        canvas.box(column._replace(y=top, height=height), MEDALS[medal], fade=0.85)
        canvas.text(
            str(step.place), x, top + 24, HEADLINE, palette.GROUND, bold=True, align="center"
        )
        canvas.text(
            step.title, x, top - 18, LARGE, step.colour, bold=True, align="center",
            fit=column.width, shrink=True,
        )  # fmt: skip
        if step.detail and height > 1.5 * _LEAST_HEIGHT:
            canvas.text(step.detail, x, area.bottom - 22, FIGURE, bold=True, align="center")
        elif wins and area.height >= _LEAST_FOR_WINS and height > 2 * _LEAST_HEIGHT:
            won = max(wins.get(name, 0) for name in step.names)
            words = tr_plural("{count} win", "{count} wins", won)
            canvas.text(words, x, area.bottom - 22, FIGURE, bold=True, align="center")
        names = step.names[:_MOST_BADGES]
        each = min(side, column.width / len(names) - 3)
        for number, name in enumerate(names):
            across = (each + 3) * (number - (len(names) - 1) / 2)
            ui.badge(name, x + across, top - 38 - each / 2, each)
