"""The count before a match, and the word that starts it."""

from collections.abc import Iterable
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.boards.call_outs import pop
from tetris_client.ui.kit.canvas import HUGE, Canvas, Rect
from tetris_core.translation import tr

_GO_SECONDS: Final = 0.5
_COLOURS: Final = {3: palette.VIOLET, 2: palette.WARNING, 1: palette.GOLD}


class Countdown:
    def __init__(self) -> None:
        self._count: int | None = None
        self._since = 0.0
        self._counted = False

    def update(self, count: int | None, now: float) -> None:
        """`count` is 0 while the match runs, and None while it is neither counted in nor runs."""
        if count != self._count:
            self._counted = bool(self._count)
            self._count, self._since = count, now

    def draw(self, canvas: Canvas, wells: Iterable[Rect], now: float, still: bool) -> None:
        age, count = now - self._since, self._count
        zoom = 1 if still else pop(age)
        if count:
            canvas.new_layer()
        elif count is None or not self._counted or age >= _GO_SECONDS:
            return
        for well in wells:
            x, y = well.centre_x, well.y + 0.36 * well.height
            if count:
                colour, disc = _COLOURS.get(count, palette.ACCENT), Rect(x, y, 0, 0).inset(-54)
                canvas.box(disc, colour, 54, alpha=0.4, blur=22)
                canvas.box(disc, palette.PANEL, 54, border=colour, thickness=5)
                canvas.text(str(count), x, y, HUGE, bold=True, align="center", zoom=zoom)
            else:
                canvas.text(
                    tr("GO!"), x, y, HUGE, palette.GOOD, bold=True, align="center", fit=well.width,
                    shrink=True, alpha=1 if still else min(1, 2 - 2 * age / _GO_SECONDS),
                    zoom=zoom, under_cells=True,
                )  # fmt: skip
