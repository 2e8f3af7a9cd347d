"""The scenery behind a game."""

import math

from tetris_client.settings import palette
from tetris_client.settings.values import Settings
from tetris_client.ui.kit.canvas import Canvas, Rect
from tetris_core.ambience.landscapes import (
    FADE_SECONDS,
    LANDSCAPES,
    LEAST_COLUMNS,
    ROWS,
    Landscape,
    landscape_at,
)
from tetris_core.engine.levels import level_of
from tetris_core.engine.setup import Setup
from tetris_core.engine.view import BoardView


class Backdrop:
    def __init__(self) -> None:
        self._before = self._shown = LANDSCAPES[0]
        self._changed_at = -math.inf
        self._at_rest: tuple[object, list[float]] = (None, [])
        """The boxes of the last frame, and what they follow from."""

    def follow(self, setup: Setup, view: BoardView, now: float) -> None:
        level = level_of(setup.rule_set, setup.game_mode, setup.versus, view.status)
        gained = level - setup.rule_set.gravity.first_level
        wanted = LANDSCAPES[landscape_at(gained, view.status.lines, setup.versus)]
        if wanted is not self._shown:
            self._before, self._shown, self._changed_at = self._shown, wanted, now

    def draw(self, canvas: Canvas, settings: Settings, now: float) -> None:
        """This must come before anything else is drawn."""
        before, shown = self._before, self._shown
        share = 1 if settings.reduced_motion else min(1, (now - self._changed_at) / FADE_SECONDS)
        top, bottom = (
            palette.mixed(palette.from_hex(old), palette.from_hex(new), share)
            for old, new in ((before.top, shown.top), (before.bottom, shown.bottom))
        )
        canvas.set_sky((top, bottom))
        boxes, wanted = canvas.layers[-1].boxes, (shown, canvas.pixels)
        if share < 1:
            _draw_pictures(canvas, before, 1 - share)
            _draw_pictures(canvas, shown, share)
        elif wanted == self._at_rest[0]:
            boxes += self._at_rest[1]
        else:
            _draw_pictures(canvas, shown, 1)
            self._at_rest = wanted, boxes.copy()


def _draw_pictures(canvas: Canvas, landscape: Landscape, alpha: float) -> None:
    top, height = -canvas.top / canvas.scale, canvas.pixels[1] / canvas.scale
    cell = min(height / ROWS, canvas.width / LEAST_COLUMNS)
    below = top + height - landscape.below.rows * cell
    for picture, y in (landscape.above, top), (landscape.below, below):
        for first in range(0, math.ceil(canvas.width / cell), picture.columns):
            for block in picture.blocks:
                x = (first + block.x) * cell
                if x < canvas.width:
                    rect = Rect(x, y + block.y * cell, block.width * cell, block.height * cell)
                    canvas.box(rect, palette.from_hex(block.colour), 0, alpha=alpha)
