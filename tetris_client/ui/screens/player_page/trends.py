"""A part of a player's page that has trends: their list, and the chart of the chosen one."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import dist
from typing import Final

from tetris_client.settings import palette
from tetris_client.settings.palette import Colour
from tetris_client.ui.kit.canvas import BODY, HEADLINE, SMALL, Canvas, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.ranking_rows import local_time
from tetris_core.engine.clock_text import clock_text
from tetris_core.protocol.player_page import Figures, Measure, Trend
from tetris_core.translation import tr
from tetris_core.words import player_page as words
from tetris_core.words.games import mode_title, rules_title
from tetris_core.words.grammar import grouped
from tetris_core.words.home import GAMES_WON
from tetris_core.words.party import METRES
from tetris_core.words.rooms import dotted

_LINE_STEP: Final = 2
"""The canvas draws only boxes, so a line is a row of dots this far apart."""


def kind_name(kind: Trend | Figures) -> str:
    if kind.versus and kind.mode == "endless":
        return words.RULES_BATTLE(rules=rules_title(kind.rules))
    game = dotted(mode_title(kind.mode), rules_title(kind.rules))
    return words.AGAINST_OTHERS(game=game) if kind.versus else game


def _trend_name(trend: Trend) -> str:
    if trend.measure == "rating":
        return rules_title(trend.rules)
    return dotted(kind_name(trend), clock_text(trend.ticks) if trend.ticks else "")


def _text(measure: Measure, value: float) -> str:
    if measure in ("time", "survival"):
        return clock_text(round(value), exact=True)
    if measure == "rating":
        return f"{value:.1f}"
    return METRES(height=round(value)) if measure == "height" else grouped(round(value))


def _good_news(trend: Trend) -> str:
    """Nothing is said of a trend that has not got better."""
    if len(trend.points) < 2:
        return ""
    first = trend.points[0].value
    if trend.measure == "time":
        return words.DOWN_FROM(value=_text("time", first)) if trend.value < first else ""
    return words.UP_FROM(value=_text(trend.measure, first)) if trend.value > first else ""


class TrendPanel:
    """The chart follows the focus in the list."""

    def __init__(self, scroller: Scroller, watch: Callable[[str], None]) -> None:
        self._scroller, self._watch = scroller, watch
        self._chosen = 0

    def draw(
        self, ui: Widgets, area: Rect, trends: Sequence[Trend], colour: Colour, is_own: bool
    ) -> None:
        canvas, left = ui.canvas, area._replace(width=330)
        for index, rect in self._scroller.rows(ui, left, len(trends), 42):
            trend, control = trends[index], self._scroller.control(ui, index, rect, "row {}".format)
            if ui.frame(control):
                self._chosen = index
            ink = colour if index == self._chosen else palette.TEXT
            value, y = _text(trend.measure, trend.value), rect.centre_y
            taken = canvas.text(value, rect.right - 14, y, BODY, ink, bold=True, align="right")
            canvas.text(
                _trend_name(trend), rect.x + 14, y, fit=rect.width - taken - 40, shrink=True
            )
        trend = trends[min(self._chosen, len(trends) - 1)]
        right = Rect(left.right + 20, area.y, area.width - left.width - 20, area.height)
        canvas.box(right, palette.DARK_GLASS, 16)
        inner = right.inset(22, 18)
        self._draw_lead(ui, inner, trend, colour)
        plot = Rect(inner.x, inner.y + 124, inner.width, inner.height - 124)
        if len(trend.points) > 1:
            _draw_chart(canvas, plot, trend, colour)
        elif trend.points and is_own:
            ui.paragraph(words.CHART_COMES(), plot)

    def _draw_lead(self, ui: Widgets, area: Rect, trend: Trend, colour: Colour) -> None:
        canvas, x, fit = ui.canvas, area.x, area.width - 140 * bool(trend.best)
        title, headline = _trend_name(trend), _text(trend.measure, trend.value)
        if trend.measure == "rating":
            won = GAMES_WON(wins=trend.wins, games=trend.games)
            title = dotted(title, won, tr("provisional") if trend.provisional else "")
        elif trend.measure == "speed":
            headline = words.PIECES_A_MINUTE(count=round(trend.value))
        canvas.text(title, x, area.y + 10, BODY, palette.MUTED, fit=fit)
        canvas.text(headline, x, area.y + 46, HEADLINE, colour, bold=True, fit=fit, shrink=True)
        canvas.text(_good_news(trend), x, area.y + 82, BODY, palette.GOOD, fit=fit)
        if trend.best:
            watch = partial(self._watch, trend.best.match)
            ui.button(Rect(area.right - 130, area.y, 130, 42), tr("Watch"), watch, "W", id="watch")


def _draw_chart(canvas: Canvas, area: Rect, trend: Trend, colour: Colour) -> None:
    """Better is always higher up, so a chart of times is upside down."""
    values, has_bars = [it.value for it in trend.points], trend.measure == "height"
    worst, best = 0 if has_bars else min(values), max(values)
    if trend.measure == "time":
        worst, best = best, worst
    plot = Rect(area.x + 84, area.y, area.width - 90, area.height - 52)

    def y_of(value: float) -> float:
        share = (value - worst) / (best - worst) if best != worst else 0 if has_bars else 0.5
        return plot.bottom - plot.height * share

    small = partial(canvas.text, size=SMALL, colour=palette.MUTED)
    for value in {best, worst}:
        canvas.box(Rect(plot.x, y_of(value), plot.width, 1), palette.LINE, 0)
        small(_text(trend.measure, value), plot.x - 12, y_of(value), align="right", fit=76)
    first, last = (local_time(trend.points[n].date) for n in (0, -1))
    small(first, plot.x, plot.bottom + 20, fit=plot.width / 2 - 6)
    small(last, plot.right, plot.bottom + 20, align="right", fit=plot.width / 2 - 6)
    small(words.CHART_NOTES[trend.measure](), area.x, area.bottom - 6, fit=area.width)
    if has_bars:
        starred = max(range(len(values)), key=lambda n: (values[n], n))
        for n, (value, slot) in enumerate(zip(values, plot.columns(len(values), 4), strict=True)):
            top, width = min(y_of(value), plot.bottom - 3), min(slot.width, 48)
            canvas.box(Rect(slot.centre_x - width / 2, top, width, plot.bottom - top), colour, 4)
            canvas.text(
                "★" * (n == starred), slot.centre_x, top - 12, BODY, palette.GOLD, align="center"
            )
    else:
        step = plot.width / (len(values) - 1)
        _draw_line(canvas, [(plot.x + n * step, y_of(it)) for n, it in enumerate(values)], colour)


def _draw_line(canvas: Canvas, places: Sequence[tuple[float, float]], colour: Colour) -> None:
    def dot(x: float, y: float, radius: float, colour: Colour = colour) -> None:
        canvas.box(Rect(x - radius, y - radius, 2 * radius, 2 * radius), colour, radius)

    for (x, y), end in pairwise(places):
        count = int(dist((x, y), end) / _LINE_STEP)
        for n in range(count):
            dot(x + (end[0] - x) * n / count, y + (end[1] - y) * n / count, 1.8)
        dot(x, y, 4)
    dot(*places[-1], 6, palette.TEXT)
