"""A full-sized board: its well, with its pieces, numbers, name and call-outs around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from msgspec.structs import replace

from tetris_client.settings import palette
from tetris_client.settings.palette import Colour
from tetris_client.settings.values import Settings
from tetris_client.ui.boards import panels
from tetris_client.ui.boards.board import ROWS_ABOVE_RIM, WellPosition, draw_meter, draw_well
from tetris_client.ui.boards.call_outs import CallOut, draw_call_out
from tetris_client.ui.boards.splits import Split
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Status
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Best
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.grammar import grouped
from tetris_core.words.rooms import handicap_labels
from tetris_core.words.statistics import STATISTICS

LARGEST_CELL: Final = 28
LEAST_WIDTH: Final = 440
"""Of a board with a column on each side. A narrower one is slim, with one column."""

_BUTTONS_HEIGHT: Final = 140
_FIGURE_STEP: Final = 46
_SOLO_SIDE: Final = 206
_SOLO_PIECES: Final = 136
_SLIM_FOOT: Final = 96
_SLIM_SIDE: Final = 2.9
"""In cells."""


@dataclass(frozen=True, slots=True)
class FreeAreas:
    """Where the scene left room for the screen's own things."""

    well: Rect
    """The followed board's, or the middle of all of them."""
    buttons: Rect | None = None
    slider: Rect | None = None


class Caption(NamedTuple):
    name: str
    """Whose badge is shown."""
    text: str
    colour: Colour


def slim_cell(width: float, height: float) -> float:
    """The size of a cell of a slim board in so much room."""
    across = (width - 32) / (COLUMNS + _SLIM_SIDE)
    return min(LARGEST_CELL, across, (height - _SLIM_FOOT) / (VISIBLE_ROWS + ROWS_ABOVE_RIM))


def slim_height(cell: float) -> float:
    return cell * (VISIBLE_ROWS + ROWS_ABOVE_RIM) + _SLIM_FOOT


@dataclass(slots=True)
class FullBoard:
    """One seat in one frame. Each `draw_` method is a way to lay it out."""

    ui: Widgets
    settings: Settings
    setup: Setup
    seat: int
    view: BoardView | None
    tick: int
    final: bool
    """Whether `tick` is the match's length."""
    hidden: bool
    """Whether the well, the held piece and the previews are drawn empty."""
    followed: bool
    live: bool
    call_out: tuple[Sequence[CallOut], float]
    """The call-out's lines and their age."""
    caption: Caption | None = None
    record: Best | None = None
    target: str = ""
    """The name of the player whom the next attack goes to."""

    def draw_solo(self, split: Split | None) -> tuple[WellPosition, FreeAreas]:
        ui, rules, view = self.ui, self.setup.rule_set, self.view
        cell = ui.canvas.whole_pixels(30)
        position = WellPosition(
            (ui.canvas.width - cell * COLUMNS) / 2, 666 - cell * VISIBLE_ROWS, cell
        )
        rim = self._draw_well(position)
        left, right = (
            Rect(x, rim.y, _SOLO_SIDE, rim.height)
            for x in (rim.x - 24 - _SOLO_SIDE, rim.right + 24)
        )
        if view is None:
            return position, FreeAreas(rim)
        if self.setup.game_mode.feed:
            draw_meter(ui.canvas, position, view, self.tick)
        pieces, slider = self._pieces(view), None
        progress = left._replace(y=left.bottom - panels.PROGRESS_HEIGHT)
        buttons = right.foot(_BUTTONS_HEIGHT)
        queue, y = right._replace(width=_SOLO_PIECES, height=146), left.y
        if rules.style == "modern":
            if rules.hold:
                hold = Rect(left.right - _SOLO_PIECES, left.y, _SOLO_PIECES, 104)
                panels.draw_hold(ui, hold, rules, pieces)
            y = self._draw_streak(left._replace(y=left.y + 116), view) + 10
            share = rules.previews / 5 if rules.previews > 1 else 0.24
            queue = queue._replace(height=36 + (rim.height - 312) * share)
        else:
            slider = right._replace(y=right.y + 158, height=132)
        panels.draw_next(ui, queue, rules, pieces.previews)
        rates = Rect(right.x - 4, buttons.y - 122, _SOLO_SIDE + 70, 110)
        panels.draw_rates(ui, rates, self._rates(view))
        panels.draw_progress(
            ui, progress, self.setup, view.status, self.tick, self.record, self.live, split
        )
        self._draw_call_out(position, view, left._replace(y=y, height=progress.y - y))
        return position, FreeAreas(rim, buttons, slider)

    def draw_wide(self, area: Rect) -> tuple[WellPosition, FreeAreas]:
        ui, rules, view = self.ui, self.setup.rule_set, self.view
        canvas = ui.canvas
        cell = canvas.whole_pixels(min(LARGEST_CELL, (area.width - 56) / 17.4))
        side, top = cell * 3.7, area.centre_y - 8 - cell * VISIBLE_ROWS / 2
        position = WellPosition(area.centre_x - cell * COLUMNS / 2 + 9, top, cell)
        rim = self._draw_well(position)
        self._draw_caption(rim.centre_x, rim.bottom + 19, rim.width + 2 * side)
        if view is None:
            return position, FreeAreas(rim)
        draw_meter(canvas, position, view, self.tick)
        edge = max(area.x, rim.x - 22 - 1.3 * side)
        left = Rect(edge, rim.y, rim.x - 22 - edge, rim.height)
        right = Rect(rim.right + 10, rim.y, side, rim.height)
        status, pieces, rates = view.status, self._pieces(view), self._rates(view)
        lines = self.setup.game_mode.lines
        if lines:
            rates = {code: value for code, value in rates.items() if code not in ("apm", "app")}
        foot = left.bottom - panels.RATE_HEIGHT * len(rates)
        panels.draw_rate_column(ui, left._replace(y=foot), rates)
        if lines:
            foot -= _FIGURE_STEP
            to_go = [(tr("To go"), str(max(0, lines - status.lines)))]
            self._draw_figures(to_go, left._replace(y=foot))
        if rules.style == "modern":
            if rules.hold:
                panels.draw_hold(
                    ui, Rect(left.right - side, left.y, side, cell * 3.3), rules, pieces
                )
            height = max(cell * 3.3, 36 + (cell * 12.2 - 36) * rules.previews / 5)
            panels.draw_next(ui, right._replace(height=height), rules, pieces.previews)
            y = self._draw_streak(left._replace(y=left.y + cell * 3.3 + 10), view) + 8
            beside = left._replace(y=y, height=foot - y)
        else:
            panels.draw_next(ui, right._replace(height=cell * 4.8), rules, pieces.previews)
            self._draw_score(left, status)
            beside = right._replace(y=right.y + cell * 5.4, height=cell * 5)
        buttons = right.foot(_BUTTONS_HEIGHT)
        for number, (remark, colour) in enumerate(reversed(self._remarks(status))):
            y = buttons.y - 12 - 16 * number
            canvas.text(remark, right.centre_x, y, SMALL, colour, align="center", fit=side + 8)
        self._draw_call_out(position, view, beside)
        return position, FreeAreas(rim, buttons)

    def draw_slim(self, area: Rect) -> tuple[WellPosition, FreeAreas]:
        """The pieces share one column, and the numbers are lines under the name."""
        ui, rules, view = self.ui, self.setup.rule_set, self.view
        cell = ui.canvas.whole_pixels(slim_cell(area.width, area.height))
        side = cell * _SLIM_SIDE
        x = area.centre_x - (cell * COLUMNS + side) / 2 + 5
        y = area.centre_y - slim_height(cell) / 2 + cell * ROWS_ABOVE_RIM
        position = WellPosition(x, y, cell)
        rim = self._draw_well(position)
        self._draw_caption(area.centre_x, rim.bottom + 22, area.width - 12)
        if view is None:
            return position, FreeAreas(rim)
        draw_meter(ui.canvas, position, view, self.tick)
        pieces, column = self._pieces(view), Rect(rim.right + 4, rim.y, side, 36 + 1.8 * cell)
        if rules.hold:
            panels.draw_hold(ui, column, rules, pieces)
            column = column._replace(y=column.bottom + 6)
        height = 36 + cell * (1.9 * rules.previews if rules.style == "modern" else 3)
        panels.draw_next(ui, column._replace(height=height), rules, pieces.previews)
        foot = Rect(area.x + 6, rim.bottom + 42, area.width - 12, _SLIM_FOOT - 46)
        if not self._draw_call_out(position, view, foot):
            lines = self._slim_lines(view)[:3]
            for (text, colour), row in zip(lines, foot.rows(foot.height / 3, 0), strict=False):
                ui.canvas.text(
                    text, row.centre_x, row.centre_y, SMALL, colour, align="center", fit=row.width
                )
        return position, FreeAreas(rim)

    def _slim_lines(self, view: BoardView) -> list[tuple[str, Colour]]:
        """The most important first."""
        status, goal, rules = view.status, self.setup.game_mode.lines, self.setup.rule_set
        lines = []
        if goal:
            lines.append((panels.rows_to_go(goal, status), palette.TEXT))
        elif rules.style != "modern":
            lines.append((tr("Score {score}", score=status.score), palette.TEXT))
        if remarks := self._remarks(status):
            lines.append((" · ".join(remark for remark, _ in remarks), remarks[0][1]))
        if streak := panels.streak_lines(rules, status, self.settings.statistics):
            lines.append(("  ".join(text for text, _, _ in streak), palette.GOLD))
        rates = self._rates(view)
        for code in ("pps", "apm")[: 1 if goal else 2] if rates else ():
            lines.append((f"{rates[code]} {STATISTICS[code].brief()}", palette.MUTED))
        return lines

    def _remarks(self, status: Status) -> list[tuple[str, Colour]]:
        handicap = handicap_labels(self.setup.handicap_of(self.seat))
        remarks = [(label, palette.GOLD) for label in handicap]
        if self.setup.rule_set.time_limit and self.setup.battle:  # This places the survivors.
            remarks.append((tr("{rows} sent", rows=status.rows_sent), palette.TEXT))
        return remarks + [(f"→ {self.target}", palette.ACCENT)] * bool(self.target)

    def _pieces(self, view: BoardView) -> Status:
        return replace(view.status, hold=None, previews="") if self.hidden else view.status

    def _rates(self, view: BoardView) -> dict[str, str]:
        return panels.live_rates(view, self.tick, self.final) if self.settings.statistics else {}

    def _draw_well(self, position: WellPosition) -> Rect:
        ghost = self.followed and self.settings.ghost(self.setup.rule_set.style)
        draw_well(self.ui.canvas, position, None if self.hidden else self.view, ghost=ghost)
        return position.rim

    def _draw_caption(self, x: float, y: float, fit: float) -> None:
        if self.caption:
            name, text, colour = self.caption
            size = LARGE if self.live else FIGURE
            if self.ui.canvas.text_width(text, size, True) > fit - 2 * size:
                size = BODY
            self.ui.player(name, x, y, size, colour, fit=fit, align="center", text=text)

    def _draw_streak(self, area: Rect, view: BoardView) -> float:
        rules, statistics = self.setup.rule_set, self.settings.statistics
        return panels.draw_streak(self.ui, area, rules, view.status, statistics)

    def _draw_score(self, column: Rect, status: Status) -> None:
        numbers = [
            (tr("Score"), grouped(status.score)),
            (tr("Rows"), str(status.lines)),
            (tr("Speed"), f"{panels.rows_per_second(self.setup, status):.1f}"),
        ]
        if self.record:
            numbers.append((tr("High score"), grouped(self.record.score)))
            self.ui.canvas.text(
                tr("by {name}", name=printable(self.record.name)), column.right,
                column.y + 4 * _FIGURE_STEP + 4, SMALL, palette.MUTED, align="right",
                fit=column.width,
            )  # fmt: skip
        self._draw_figures(numbers, column)

    def _draw_figures(self, figures: Sequence[tuple[str, str]], column: Rect) -> None:
        for (name, value), row in zip(figures, column.rows(_FIGURE_STEP, 0), strict=False):
            self.ui.figure(name, value, row.right, row.y + 10, row.width, LARGE, align="right")

    def _draw_call_out(self, position: WellPosition, view: BoardView, beside: Rect) -> bool:
        """Returns whether the call-out took the room beside the well."""
        lines, age = self.call_out
        if not lines or self.hidden:
            return False
        moving = None if self.settings.reduced_motion else age
        return draw_call_out(self.ui.canvas, lines, moving, position, view.well.height, beside)
