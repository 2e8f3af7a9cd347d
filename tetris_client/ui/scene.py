"""Every board of a match, laid out. A live match and a replay draw the same scene."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from tetris_client import palette
from tetris_client.settings import Settings
from tetris_client.ui import panels
from tetris_client.ui.board import Placing, draw_meter, draw_well, is_out
from tetris_client.ui.canvas import BODY, FIGURE, LARGE, SMALL, Rect
from tetris_client.ui.effects import Effects
from tetris_client.ui.widgets import Widgets
from tetris_core.engine.setup import Setup
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Best

BUTTONS_HEIGHT: Final = 140
_SIDE: Final = 206
_PLAYER_TOP: Final = 84
_PLAYER_HEIGHT: Final = 560


@dataclass(frozen=True, slots=True)
class Spaces:
    """Where the scene left room for the screen's own things."""

    well: Rect
    """The followed board's, or the middle of all of them."""
    buttons: Rect | None = None
    slider: Rect | None = None


class Scene:
    def __init__(
        self, setup: Setup, names: Sequence[str], follow: int | None, *, live: bool = False
    ) -> None:
        self.setup = setup
        self.names = names
        self.follow = follow
        """The seat whose board is first, largest and heard. With None, all are equal."""
        self.live = live
        """Whether the followed board is the viewer's own."""
        self.record: Best | None = None
        self._rules = setup.rule_set
        self._views: Sequence[BoardView | None] = [None] * setup.seats
        self._placings: dict[int, Placing] = {}
        self._tick = 0
        self._now = 0.0
        self._final = False
        self.forget_effects()

    def forget_effects(self) -> None:
        """For when the next views do not follow from the last, as after a seek."""
        self._effects = [Effects(self._rules.scoring.back_to_back) for _ in self.names]

    def update(
        self, views: Sequence[BoardView | None], tick: int, now: float, *, final: bool = False
    ) -> list[str]:
        """Returns the sounds to play. `final` says that `tick` is the match's length."""
        before = self._views
        self._views, self._tick, self._now, self._final = views, tick, now, final
        sounds: list[str] = []
        for seat, view in enumerate(views):
            if seat == self.follow:
                sounds = self._effects[seat].watch(view, now)
            elif view is not before[seat] and self._is_prominent(seat):
                self._effects[seat].watch(view, now)
        return sounds

    def _is_prominent(self, seat: int) -> bool:
        """Whether a board's effects are shown: in a crowd, only if it attacks the followed one."""
        view = self._views[seat]
        return self.setup.seats <= 9 or (view is not None and view.target == self.follow)

    def wells(self) -> dict[int, Rect]:
        """Where each seat's well was last drawn."""
        return {seat: placing.rim for seat, placing in self._placings.items()}

    def draw(self, ui: Widgets, settings: Settings) -> Spaces:
        self._placings = {}
        width, seats = ui.canvas.width, self.setup.seats
        if seats == 1:
            spaces = self._draw_solo(ui, settings)
        elif seats == 2:
            first, half = self.follow or 0, min(width, 1400) / 2
            spaces = self._draw_player(ui, settings, first, width / 2 - half + 4, half - 8)
            self._draw_player(ui, settings, 1 - first, width / 2 + 4, half - 8)
        elif self.follow is None:
            spaces = Spaces(ui.canvas.centred(288, _PLAYER_TOP, _PLAYER_HEIGHT))
            self._draw_crowd(ui, range(seats), Rect(24, 58, width - 48, 622))
        else:
            own = min(600, width * 0.48)
            spaces = self._draw_player(ui, settings, self.follow, 8, own)
            others = [seat for seat in range(seats) if seat != self.follow]
            self._draw_crowd(ui, others, Rect(own + 16, 58, width - own - 32, 622))
        if not settings.reduced_motion:
            ui.canvas.lift()
            self._draw_effects(ui, settings)
        return spaces

    def _draw_well(self, ui: Widgets, settings: Settings, seat: int, placing: Placing) -> None:
        self._placings[seat] = placing
        ghost = settings.ghost(self._rules.style) and seat == self.follow
        draw_well(ui.canvas, placing, self._views[seat], ghost=ghost)

    def _draw_solo(self, ui: Widgets, settings: Settings) -> Spaces:
        canvas, rules, view = ui.canvas, self._rules, self._views[0]
        cell = canvas.whole_pixels(30)
        placing = Placing((canvas.width - cell * COLUMNS) / 2, 666 - cell * VISIBLE_ROWS, cell)
        self._draw_well(ui, settings, 0, placing)
        rim = placing.rim
        left, right = (
            Rect(x, rim.y, _SIDE, rim.height) for x in (rim.x - 24 - _SIDE, rim.right + 24)
        )
        if view is None:
            return Spaces(rim)
        rates, slider = panels.live_rates(view, self._tick, self._final), None
        progress = left._replace(height=290)
        if rules.hold:
            progress = progress._replace(y=left.bottom - 290)
            panels.draw_hold(ui, left._replace(height=108), rules, view.status)
            call_out = left._replace(y=left.y + 128)
            panels.draw_next(
                ui, right._replace(height=rim.height - 276), rules, view.status.previews
            )
            panels.draw_rates(ui, right._replace(y=right.bottom - 264, height=112), rates)
            buttons = right._replace(y=right.bottom - BUTTONS_HEIGHT, height=BUTTONS_HEIGHT)
        else:
            panels.draw_rates(ui, left._replace(y=left.y + 302, height=112), rates)
            call_out = left._replace(y=left.y + 436)
            panels.draw_next(ui, right._replace(height=146), rules, view.status.previews)
            slider = right._replace(y=right.y + 158, height=132)
            buttons = right._replace(y=right.y + 302, height=BUTTONS_HEIGHT + 12)
        panels.draw_progress(
            ui, progress, self.setup, view.status, self._tick, self.record, self.live
        )
        self._effects[0].draw_call_out(canvas, call_out, self._now)
        return Spaces(rim, buttons, slider)

    def _draw_player(
        self, ui: Widgets, settings: Settings, seat: int, x: float, width: float
    ) -> Spaces:
        """A full-sized board in versus, with its pieces and numbers."""
        canvas, rules, view = ui.canvas, self._rules, self._views[seat]
        cell = canvas.whole_pixels(min(_PLAYER_HEIGHT / VISIBLE_ROWS, (width - 56) / 17.4))
        side, top = cell * 3.7, _PLAYER_TOP + (_PLAYER_HEIGHT - cell * VISIBLE_ROWS) / 2
        placing = Placing(x + (width - cell * COLUMNS) / 2 + 5, top, cell)
        self._draw_well(ui, settings, seat, placing)
        rim = placing.rim
        own = self.live and seat == self.follow
        canvas.text(
            self.names[seat], rim.centre_x, rim.bottom + 18, BODY if self.live else LARGE,
            palette.ACCENT if own else palette.TEXT, bold=True, align="center", fit=rim.width,
        )  # fmt: skip
        left = Rect(rim.x - 22 - side, rim.y, side, rim.height)
        right = Rect(rim.right + 10, rim.y, side, rim.height)
        if view is None:
            return Spaces(rim)
        status = view.status
        draw_meter(canvas, placing, view, self._tick)
        figures = panels.live_rates(view, self._tick, self._final)
        if rules.hold:
            panels.draw_hold(ui, left._replace(height=cell * 3.3), rules, status)
            panels.draw_next(ui, right._replace(height=cell * 12.2), rules, status.previews)
            call_out = left._replace(y=left.y + cell * 4.2)
        else:
            panels.draw_next(ui, right._replace(height=cell * 4.8), rules, status.previews)
            call_out = right._replace(y=right.y + cell * 5.4)
            speed = panels.rows_per_second(self.setup, status)
            numbers = {"Score": f"{status.score:,}", "Rows": str(status.lines)}
            numbers["Speed"] = f"{speed:.1f}"
            if own and self.record:
                numbers["High score"] = f"{self.record.score:,}"
            self._draw_figures(ui, numbers, left, left.y + 10)
        self._draw_figures(ui, figures, left, left.bottom - 52 * len(figures) + 14)
        self._effects[seat].draw_call_out(canvas, call_out, self._now)
        return Spaces(rim, right._replace(y=right.bottom - BUTTONS_HEIGHT, height=BUTTONS_HEIGHT))

    def _draw_figures(self, ui: Widgets, figures: dict[str, str], column: Rect, y: float) -> None:
        for number, (name, value) in enumerate(figures.items()):
            ui.figure(name, value, column.right, y + 52 * number, column.width, align="right")

    def _draw_crowd(self, ui: Widgets, seats: Sequence[int], area: Rect) -> None:
        canvas, follow = ui.canvas, self.follow
        followed = None if follow is None else self._views[follow]
        placings, size = _grid(len(seats), area, canvas.scale)
        for seat, placing in zip(seats, placings, strict=True):
            view, rim = self._views[seat], None
            if view and not is_out(view) and followed:
                if seat == followed.target:
                    rim = palette.ACCENT
                elif view.target == follow:
                    rim = palette.WARNING
            self._placings[seat] = placing
            draw_well(canvas, placing, view, rim=rim)
            if view and view.status.garbage:
                draw_meter(canvas, placing, view, self._tick)
            if size:
                box = placing.rim
                canvas.text(
                    self.names[seat], box.centre_x, box.bottom + size * 0.85, size,
                    palette.MUTED if view and is_out(view) else palette.TEXT,
                    bold=size > SMALL, align="center", fit=box.width + 4,
                )  # fmt: skip

    def _draw_effects(self, ui: Widgets, settings: Settings) -> None:
        for seat, placing in self._placings.items():
            view, effects = self._views[seat], self._effects[seat]
            if placing.cell > 8:
                effects.draw(ui.canvas, placing, settings.palette, self._now)
            if effects.flights and view:
                target = 1 - seat if self.setup.seats == 2 else view.target
                if target is not None and target in self._placings:
                    end = self._placings[target].rim
                    effects.draw_flights(ui.canvas, placing.rim, end, self._now)


@lru_cache(maxsize=8)
def _grid(count: int, area: Rect, scale: float) -> tuple[list[Placing], int]:
    """The largest equal wells that fit, and the size of their names: 0 if there is no room."""

    def largest(size: int) -> tuple[float, int]:
        return max(
            (
                min(
                    (area.width / columns - 6) / (COLUMNS + 1),
                    (area.height / math.ceil(count / columns) - 4 - size * 1.6)
                    / (VISIBLE_ROWS + 2),
                    26,
                ),
                -columns,
            )
            for columns in range(1, count + 1)
        )

    least_cell = {FIGURE: 16, LARGE: 11, BODY: 8, SMALL: 4.5, 0: 0}
    size = next(size for size, least in least_cell.items() if largest(size)[0] >= least)
    cell, columns = max(1, int(largest(size)[0] * scale)) / scale, -largest(size)[1]
    rows = math.ceil(count / columns)
    columns = math.ceil(count / rows)
    across = min(area.width / columns, cell * (COLUMNS + 4) + 6)
    down = min(area.height / rows, cell * (VISIBLE_ROWS + 3) + 4 + size * 1.6)
    x = area.centre_x - across * columns / 2 + (across - cell * COLUMNS) / 2
    y = area.centre_y - down * rows / 2 + 2 * cell
    return [
        Placing(x + n % columns * across, y + n // columns * down, cell) for n in range(count)
    ], size
