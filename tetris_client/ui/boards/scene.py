"""Every board of a match, laid out. A live match and a replay draw the same scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from tetris_client import palette
from tetris_client.settings import Settings
from tetris_client.splits import Split
from tetris_client.ui.boards import panels
from tetris_client.ui.boards.board import WellPosition, draw_meter, draw_well
from tetris_client.ui.boards.crowd import Survivors, arrange, places_so_far
from tetris_client.ui.boards.effects import Effects
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.words.rooms import TEAM_COLOURS, describe_handicap, ordinal
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Status
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Best
from tetris_core.protocol.names import printable

BUTTONS_HEIGHT: Final = 140
_SMALL_CROWD: Final = 9
_FIXED_RIVALS: Final = 4
"""So few are large enough already, and a player is better served if they keep their places."""
_SIDE: Final = 206
_FIGURE_STEP: Final = 48
_PLAYER_TOP: Final = 84
_PLAYER_HEIGHT: Final = 560


@dataclass(frozen=True, slots=True)
class FreeAreas:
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
        self.split: Split | None = None
        """The latest of a sprint."""
        self.target: int | None = None
        """Where the followed board's next attack goes, if known. Otherwise its last is marked."""
        self.notes: dict[int, str] = {}
        """A word to put after a seat's name."""
        self.hidden = False
        """Whether wells, held pieces and previews are drawn empty."""
        self._rules = setup.rule_set
        self._by_side = sorted(range(setup.seats), key=setup.side_of)
        self._views: Sequence[BoardView | None] = [None] * setup.seats
        self._positions: dict[int, WellPosition] = {}
        self._tick = 0
        self._now = 0.0
        self._final = False
        self.forget_effects()

    def forget_effects(self) -> None:
        """For when the next views do not follow from the last, as after a seek."""
        self._effects = [Effects(self._rules.scoring.back_to_back) for _ in self.names]
        self._survivors = Survivors()

    def update(
        self, views: Sequence[BoardView | None], tick: int, now: float, *, final: bool = False
    ) -> list[str]:
        """Returns the sounds to play. `final` says that `tick` is the match's length."""
        before = self._views
        self._views, self._tick, self._now, self._final = views, tick, now, final
        if self.setup.seats > 2:
            self._survivors.update(views, now)
        sounds: list[str] = []
        for seat, view in enumerate(views):
            if seat == self.follow:
                sounds = self._effects[seat].update(view, now)
            elif view is not before[seat] and self._shows_effects(seat):
                self._effects[seat].update(view, now)
        return sounds

    def _shows_effects(self, seat: int) -> bool:
        """Whether a board's effects are shown: in a crowd, only if it attacks the followed one."""
        view = self._views[seat]
        few = (len(self._positions) or self.setup.seats) <= _SMALL_CROWD
        return few or (view is not None and view.target == self.follow)

    def wells(self) -> dict[int, Rect]:
        """Where each seat's well was last drawn."""
        return {seat: position.rim for seat, position in self._positions.items()}

    def draw(self, ui: Widgets, settings: Settings) -> FreeAreas:
        self._positions = {}
        width, seats = ui.canvas.width, self.setup.seats
        if seats == 1:
            areas = self._draw_solo(ui, settings)
        elif seats == 2:
            first = self.follow or 0
            areas = self._draw_pair(ui, settings, first, 1 - first)
        elif self.follow is None:
            areas = FreeAreas(ui.canvas.centred(288, _PLAYER_TOP, _PLAYER_HEIGHT))
            living = self._survivors.among(self._by_side, least=2)
            if len(living) == 2:
                self._draw_pair(ui, settings, *living)
            else:
                self._draw_crowd(ui, living, Rect(24, 64, width - 48, 616))
        else:
            own = min(600, width * 0.48)
            areas = self._draw_player(ui, settings, self.follow, 8, own)
            others = [seat for seat in self._by_side if seat != self.follow]
            # In a replay a board is chosen by a click, so those that are out stay in their places.
            if self.live and len(others) > _FIXED_RIVALS:
                others = self._survivors.among(others, least=1)
            self._draw_crowd(ui, others, Rect(own + 16, 64, width - own - 32, 616))
        if not settings.reduced_motion and not self.hidden:
            ui.canvas.new_layer()
            self._draw_effects(ui, settings)
        return areas

    def _draw_pair(self, ui: Widgets, settings: Settings, first: int, second: int) -> FreeAreas:
        middle, half = ui.canvas.width / 2, min(ui.canvas.width, 1400) / 2
        areas = self._draw_player(ui, settings, first, middle - half + 4, half - 8)
        self._draw_player(ui, settings, second, middle + 4, half - 8)
        return areas

    def _draw_well(
        self, ui: Widgets, settings: Settings, seat: int, position: WellPosition
    ) -> None:
        self._positions[seat] = position
        ghost = settings.ghost(self._rules.style) and seat == self.follow
        draw_well(ui.canvas, position, None if self.hidden else self._views[seat], ghost=ghost)

    def _pieces_on_show(self, view: BoardView) -> Status:
        return replace(view.status, hold=None, previews="") if self.hidden else view.status

    def _draw_solo(self, ui: Widgets, settings: Settings) -> FreeAreas:
        canvas, rules, view = ui.canvas, self._rules, self._views[0]
        cell = canvas.whole_pixels(30)
        position = WellPosition(
            (canvas.width - cell * COLUMNS) / 2, 666 - cell * VISIBLE_ROWS, cell
        )
        self._draw_well(ui, settings, 0, position)
        rim = position.rim
        left, right = (
            Rect(x, rim.y, _SIDE, rim.height) for x in (rim.x - 24 - _SIDE, rim.right + 24)
        )
        if view is None:
            return FreeAreas(rim)
        pieces = self._pieces_on_show(view)
        if self.setup.game_mode.feed:
            draw_meter(canvas, position, view, self._tick)
        rates, slider = panels.live_rates(view, self._tick, self._final), None
        progress = left._replace(height=290)
        if rules.style == "modern":
            progress = progress._replace(y=left.bottom - 290)
            if rules.hold:
                panels.draw_hold(ui, left._replace(height=108), rules, pieces)
            panels.draw_streak(ui, left._replace(y=left.y + 120), rules, view.status)
            call_out = left._replace(y=left.y + 172)
            height = 42 + (rim.height - 318) * (rules.previews / 5 if rules.previews > 1 else 0.24)
            panels.draw_next(ui, right._replace(height=height), rules, pieces.previews)
            panels.draw_rates(ui, right._replace(y=right.bottom - 264, height=112), rates)
            buttons = right._replace(y=right.bottom - BUTTONS_HEIGHT, height=BUTTONS_HEIGHT)
        else:
            panels.draw_rates(ui, left._replace(y=left.y + 302, height=112), rates)
            call_out = left._replace(y=left.y + 436)
            panels.draw_next(ui, right._replace(height=146), rules, pieces.previews)
            slider = right._replace(y=right.y + 158, height=132)
            buttons = right._replace(y=right.y + 302, height=BUTTONS_HEIGHT + 12)
        panels.draw_progress(
            ui, progress, self.setup, view.status, self._tick, self.record, self.live, self.split
        )
        self._effects[0].draw_call_out(canvas, call_out, self._now)
        return FreeAreas(rim, buttons, slider)

    def _draw_player(
        self, ui: Widgets, settings: Settings, seat: int, x: float, width: float
    ) -> FreeAreas:
        """A full-sized board in versus, with its pieces and numbers."""
        canvas, rules, view = ui.canvas, self._rules, self._views[seat]
        cell = canvas.whole_pixels(min(_PLAYER_HEIGHT / VISIBLE_ROWS, (width - 56) / 17.4))
        side, top = cell * 3.7, _PLAYER_TOP + (_PLAYER_HEIGHT - cell * VISIBLE_ROWS) / 2
        position = WellPosition(x + (width - cell * COLUMNS) / 2 + 5, top, cell)
        self._draw_well(ui, settings, seat, position)
        rim = position.rim
        own = self.live and seat == self.follow
        handicap = describe_handicap(self.setup.handicap_of(seat))
        canvas.text(
            self._caption(seat), rim.centre_x, rim.bottom + 19,
            BODY if self.live else FIGURE, self._colour(seat), bold=True, align="center",
            fit=rim.width + 2 * side, shrink=True,
        )  # fmt: skip
        left = Rect(rim.x - 22 - side, rim.y, side, rim.height)
        right = Rect(rim.right + 10, rim.y, side, rim.height)
        if view is None:
            return FreeAreas(rim)
        status, pieces = view.status, self._pieces_on_show(view)
        draw_meter(canvas, position, view, self._tick)
        figures = panels.live_rates(view, self._tick, self._final)
        if rules.style == "modern":
            if rules.hold:
                panels.draw_hold(ui, left._replace(height=cell * 3.3), rules, pieces)
            height = max(cell * 3.3, 42 + (cell * 12.2 - 42) * rules.previews / 5)
            panels.draw_next(ui, right._replace(height=height), rules, pieces.previews)
            panels.draw_streak(ui, left._replace(y=left.y + cell * 3.3 + 8), rules, status)
            call_out = left._replace(y=left.y + cell * 3.3 + 52)
        else:
            panels.draw_next(ui, right._replace(height=cell * 4.8), rules, pieces.previews)
            call_out = right._replace(y=right.y + cell * 5.4)
            speed = panels.rows_per_second(self.setup, status)
            numbers = {"Score": f"{status.score:,}", "Rows": str(status.lines)}
            numbers["Speed"] = f"{speed:.1f}"
            if own and self.record:
                numbers["High score"] = f"{self.record.score:,}"
                owner, y = f"by {printable(self.record.name)}", left.y + 4 * _FIGURE_STEP + 2
                canvas.text(owner, left.right, y, SMALL, palette.MUTED, align="right", fit=side)
            self._draw_figures(ui, numbers, left, left.y + 10)
        if lines := self.setup.game_mode.lines:
            del figures["APM"], figures["APP"]
            figures = {"To go": str(max(0, lines - status.lines)), **figures}
        self._draw_figures(ui, figures, left, left.bottom - _FIGURE_STEP * len(figures) + 15)
        remarks = [(part, palette.GOLD) for part in handicap.split(" · ") if part]
        if rules.time_limit and self.setup.battle:  # This is what places the survivors.
            remarks.append((f"{status.rows_sent} sent", palette.TEXT))
        if own and self.target is not None and self.target < self.setup.seats:
            remarks.append((f"→ {self.names[self.target]}", palette.ACCENT))
        y = right.bottom - BUTTONS_HEIGHT - 12
        for remark, colour in reversed(remarks):
            canvas.text(remark, right.centre_x, y, SMALL, colour, align="center", fit=side + 8)
            y -= 16
        self._effects[seat].draw_call_out(canvas, call_out, self._now)
        return FreeAreas(
            rim, right._replace(y=right.bottom - BUTTONS_HEIGHT, height=BUTTONS_HEIGHT)
        )

    def _draw_figures(self, ui: Widgets, figures: dict[str, str], column: Rect, y: float) -> None:
        for number, (name, value) in enumerate(figures.items()):
            ui.figure(
                name,
                value,
                column.right,
                y + _FIGURE_STEP * number,
                column.width,
                LARGE,
                align="right",
            )

    def _draw_crowd(self, ui: Widgets, seats: Sequence[int], area: Rect) -> None:
        canvas, follow, views = ui.canvas, self.follow, self._views
        followed = None if follow is None else views[follow]
        target = followed.target if followed and self.target is None else self.target
        positions, size = arrange(len(seats), area, canvas.scale)
        places, teams = places_so_far(self.setup, views), self.setup.teams
        for seat, position in zip(seats, positions, strict=True):
            view = views[seat]
            rim = palette.mixed(TEAM_COLOURS[teams[seat]], palette.LINE, 0.5) if teams else None
            self._positions[seat] = position
            draw_well(canvas, position, None if self.hidden else view, rim=rim)
            if view and view.status.garbage:
                draw_meter(canvas, position, view, self._tick)
            marked = followed and view and (seat == target or view.target == follow)
            if marked and view and not view.status.outcome:
                _mark(ui, position, seat == target, view.target == follow)
            if size or seat in places:
                self._label(ui, seat, position, size, places.get(seat))

    def _label(
        self, ui: Widgets, seat: int, position: WellPosition, size: int, place: int | None
    ) -> None:
        canvas, box = ui.canvas, position.rim
        if size:
            canvas.text(
                self._caption(seat), box.centre_x, box.bottom + size * 0.85, size,
                palette.MUTED if place else self._colour(seat),
                bold=size > SMALL, align="center", fit=box.width + 4,
            )  # fmt: skip
        if place:
            size = max(size, SMALL)
            canvas.text(ordinal(place), box.centre_x, box.centre_y, size, bold=True, align="center")
        elif position.cell >= 8 and self.setup.handicaps:
            words = describe_handicap(self.setup.handicaps[seat])
            ui.paragraph(words, box.inset(4, 6), SMALL, palette.MUTED, "center")

    def _caption(self, seat: int) -> str:
        note = self.notes.get(seat)
        return f"{self.names[seat]} · {note}" if note else self.names[seat]

    def _colour(self, seat: int) -> palette.Colour:
        if self.setup.teams:
            return TEAM_COLOURS[self.setup.teams[seat]]
        return palette.ACCENT if self.live and seat == self.follow else palette.TEXT

    def _draw_effects(self, ui: Widgets, settings: Settings) -> None:
        for seat, position in self._positions.items():
            view, effects = self._views[seat], self._effects[seat]
            if position.cell > 8:
                effects.draw(ui.canvas, position, settings.palette, self._now)
            if effects.attacks and view:
                target = 1 - seat if self.setup.seats == 2 else view.target
                if target is not None and target in self._positions:
                    end = self._positions[target].rim
                    effects.draw_attacks(ui.canvas, position.rim, end, self._now)


def _mark(ui: Widgets, position: WellPosition, target: bool, attacker: bool) -> None:
    """The target has a ring round it, and an attacker a bar over it."""
    if target:
        ui.canvas.box(position.rim.inset(-1), None, 4, border=palette.ACCENT, thickness=2)
    if attacker:
        rim = position.rim
        ui.canvas.box(Rect(rim.x, rim.y - 7, rim.width, 4), palette.WARNING, 2)
