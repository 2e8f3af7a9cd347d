"""Every board of a match, laid out. A live match and a replay draw the same scene."""

from collections.abc import Sequence
from typing import Final

from tetris_client.settings import palette
from tetris_client.settings.palette import TEAM_COLOURS
from tetris_client.settings.values import Settings
from tetris_client.ui.boards.attacks import draw_attack
from tetris_client.ui.boards.board import WellPosition, draw_meter, draw_well
from tetris_client.ui.boards.call_outs import draw_call_out
from tetris_client.ui.boards.countdown import Countdown
from tetris_client.ui.boards.crowd import Survivors, arrange, places_so_far
from tetris_client.ui.boards.effects import Effects
from tetris_client.ui.boards.full_board import (
    LEAST_WIDTH,
    Caption,
    FreeAreas,
    FullBoard,
    slim_cell,
    slim_height,
)
from tetris_client.ui.boards.splits import Split
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.boss import BossView
from tetris_core.engine.setup import Setup
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Best
from tetris_core.words.grammar import ordinal
from tetris_core.words.rooms import describe_handicap

__all__ = ["FreeAreas", "Scene"]

_SMALL_CROWD: Final = 9
_FIXED_RIVALS: Final = 4
"""So few are large enough already, and a player is better served if they keep their places."""
_TOP: Final = 64
_HEIGHT: Final = 616
_WIDEST_BOARD: Final = 700
_CROWD_STRIP: Final = 170
"""The least height of a crowd that is under several local boards."""
_LEAST_CELL_FOR_EFFECTS: Final = 8


class Scene:
    def __init__(
        self,
        setup: Setup,
        names: Sequence[str],
        follow: int | None,
        *,
        live: bool = False,
        local_seats: Sequence[int] = (),
    ) -> None:
        self.setup = setup
        self.names = names
        self.follow = follow
        """The seat whose board is first, largest and heard. With None, all are equal."""
        self.local_seats = local_seats
        """The seats that are played in this window. Unless `follow` is None, all are followed."""
        self.countdown = Countdown()
        self.live = live
        """Whether the followed board is the viewer's own."""
        self.record: Best | None = None
        self.split: Split | None = None
        """The latest of a sprint."""
        self.target: int | None = None
        """Where the followed board's next attack goes, if known. Otherwise its last is marked."""
        self.local_targets: dict[int, int | None] = {}
        """The same for each local seat."""
        self.notes: dict[int, str] = {}
        """A word to put after a seat's name."""
        self.hidden = False
        """Whether wells, held pieces and previews are drawn empty."""
        self.boss: BossView | None = None
        self._by_side = sorted(range(setup.seats), key=setup.side_of)
        self._views: Sequence[BoardView | None] = [None] * setup.seats
        self._positions: dict[int, WellPosition] = {}
        self._tick = 0
        self._now = 0.0
        self._final = False
        self.forget_effects()

    def reseat(self, setup: Setup, names: Sequence[str]) -> None:
        """Take in new names, and the seats of any latecomers."""
        self.names = names
        if added := setup.seats - self.setup.seats:
            self.setup, self._by_side = setup, sorted(range(setup.seats), key=setup.side_of)
            self._views = [*self._views, *[None] * added]
            self._effects += [Effects(setup.rule_set.scoring.back_to_back) for _ in range(added)]

    def forget_effects(self) -> None:
        """For when the next views do not follow from the last, as after a seek."""
        self._effects = [Effects(self.setup.rule_set.scoring.back_to_back) for _ in self.names]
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
        followed = self._followed
        # In a large crowd, a board has effects only if it attacks a followed one.
        few = (len(self._positions) or self.setup.seats) <= _SMALL_CROWD
        for seat, view in enumerate(views):
            if seat in followed:
                sounds += self._effects[seat].update(view, now)
            elif view and view is not before[seat] and (few or view.target in followed):
                self._effects[seat].update(view, now)
        return list(dict.fromkeys(sounds))

    @property
    def _followed(self) -> Sequence[int]:
        return () if self.follow is None else self.local_seats or (self.follow,)

    def wells(self) -> dict[int, Rect]:
        """Where each seat's well was last drawn."""
        return {seat: position.rim for seat, position in self._positions.items()}

    def position_of(self, seat: int) -> WellPosition | None:
        """As it was last drawn."""
        return self._positions.get(seat)

    def draw(self, ui: Widgets, settings: Settings) -> FreeAreas:
        self._positions = {}
        areas = self._draw_boards(ui, settings, Rect(4, _TOP, ui.canvas.width - 8, _HEIGHT))
        wells = [self._positions[seat].rim for seat in self._followed] or [areas.well]
        self._draw_attacks(ui, settings)
        self._draw_notices(ui)
        self.countdown.draw(ui.canvas, wells, self._now, settings.reduced_motion)
        self._draw_effects(ui, settings)
        return areas

    def _draw_boards(self, ui: Widgets, settings: Settings, whole: Rect) -> FreeAreas:
        width, seats, followed = ui.canvas.width, self.setup.seats, self._followed
        if seats == 1:
            self._positions[0], areas = self._board(ui, settings, 0).draw_solo(self.split)
        elif len(followed) > 1:
            areas = FreeAreas(self._draw_local_seats(ui, settings, whole).well)
        elif seats == 2:
            first = self.follow or 0
            areas = self._draw_row(ui, settings, (first, 1 - first), whole)
        elif followed:
            own = min(600, width * 0.49)
            areas = self._draw_row(ui, settings, followed, whole._replace(x=8, width=own))
            self._draw_rivals(ui, settings, Rect(own + 16, _TOP, width - own - 32, _HEIGHT))
        else:
            areas = FreeAreas(ui.canvas.centred(288, 84, 560))
            living = self._survivors.among(self._by_side, least=2)
            if len(living) == 2:
                self._draw_row(ui, settings, living, whole)
            else:
                self._draw_crowd(ui, settings, living, whole.inset(20, 0))
        return areas

    def _draw_notices(self, ui: Widgets) -> None:
        """Whatever a mode has to say on the wells."""

    def draw_within(
        self, ui: Widgets, settings: Settings, x: float, width: float, rivals: Rect
    ) -> WellPosition:
        """The followed board as in versus, and any others in `rivals`. Returns where it is."""
        self._positions, seat = {}, self.follow or 0
        self._draw_row(ui, settings, [seat], Rect(x, _TOP, width, _HEIGHT))
        self._draw_rivals(ui, settings, rivals)
        self._draw_attacks(ui, settings)
        self._draw_notices(ui)
        self._draw_effects(ui, settings)
        return self._positions[seat]

    def _target_of(self, seat: int) -> int | None:
        target = self.local_targets.get(seat, self.target if seat == self.follow else None)
        return target if target is not None and target < self.setup.seats else None

    def _board(self, ui: Widgets, settings: Settings, seat: int) -> FullBoard:
        alone, own = not self.setup.versus, self.live and seat == self.follow
        target = self._target_of(seat) if self.live and seat in self._followed else None
        return FullBoard(
            ui, settings, self.setup, seat, self._views[seat], self._tick, self._final, self.hidden,
            followed=seat in self._followed,
            live=self.live,
            call_out=self._effects[seat].call_out(self._now),
            caption=None if alone else self._caption(seat),
            record=self.record if alone or (own and len(self._followed) == 1) else None,
            target="" if target is None else self.names[target],
        )  # fmt: skip

    def _draw_row(
        self, ui: Widgets, settings: Settings, seats: Sequence[int], area: Rect
    ) -> FreeAreas:
        """Equal, full boards. Returns what the first leaves free."""
        area = area.inset(max(0, area.width - _WIDEST_BOARD * len(seats)) / 2, 0)
        free = []
        for seat, column in zip(seats, area.columns(len(seats), gap=0), strict=True):
            board = self._board(ui, settings, seat)
            wide = column.width >= LEAST_WIDTH and column.height >= _HEIGHT
            self._positions[seat], areas = (board.draw_wide if wide else board.draw_slim)(column)
            free.append(areas)
        return free[0]

    def _draw_local_seats(self, ui: Widgets, settings: Settings, area: Rect) -> FreeAreas:
        """Any other seats go beside them or under them, whichever leaves them larger."""
        count = len(self.local_seats)
        others = self.setup.seats - count
        if not others:
            return self._draw_row(ui, settings, self.local_seats, area)
        strip = area.width * (0.16 if others == 1 else 0.22 if others <= 6 else 0.3)
        beside = slim_cell((area.width - strip) / count, area.height)
        above = slim_cell(area.width / count, area.height - _CROWD_STRIP)
        if beside >= above:
            own = area._replace(width=area.width - strip)
            crowd = Rect(own.right + 10, area.y, strip - 18, area.height)
        else:
            own = area._replace(height=slim_height(above))
            crowd = Rect(area.x + 12, own.bottom, area.width - 24, area.height - own.height)
        areas = self._draw_row(ui, settings, self.local_seats, own)
        self._draw_rivals(ui, settings, crowd)
        return areas

    def _draw_rivals(self, ui: Widgets, settings: Settings, area: Rect) -> None:
        self._draw_crowd(ui, settings, self._rivals(), area)

    def _rivals(self) -> list[int]:
        followed = self._followed
        others = [seat for seat in self._by_side if seat not in followed]
        # In a replay a board is chosen by a click, so those that are out stay in their places.
        if self.live and len(others) > _FIXED_RIVALS:
            return self._survivors.among(others, least=1)
        return others

    def _draw_crowd(
        self, ui: Widgets, settings: Settings, seats: Sequence[int], area: Rect
    ) -> None:
        if not seats:
            return
        canvas, followed, views = ui.canvas, self._followed, self._views
        targets = [
            view.target if (target := self._target_of(seat)) is None else target
            for seat in followed
            if (view := views[seat])
        ]
        positions, size = arrange(len(seats), area, canvas.scale)
        places, teams = places_so_far(self.setup, views), self.setup.teams
        has_effects = positions[0].cell > _LEAST_CELL_FOR_EFFECTS and not self.hidden
        for seat, position in zip(seats, positions, strict=True):
            view = views[seat]
            rim = palette.mixed(TEAM_COLOURS[teams[seat]], palette.LINE, 0.3) if teams else None
            self._positions[seat] = position
            draw_well(canvas, position, None if self.hidden else view, rim=rim)
            if view and view.status.garbage:
                draw_meter(canvas, position, view, self._tick)
            if view and (seat in targets or view.target in followed) and not view.status.outcome:
                _mark(ui, position, seat in targets, view.target in followed)
            if size or seat in places:
                room = area.width if len(seats) == 1 else position.rim.width + 4
                self._label(ui, seat, position, size, room, places.get(seat))
            if view and has_effects:
                lines, age = self._effects[seat].call_out(self._now)
                if lines:
                    moving = None if settings.reduced_motion else age
                    draw_call_out(canvas, lines, moving, position, view.well.height, None)

    def _label(
        self,
        ui: Widgets,
        seat: int,
        position: WellPosition,
        size: int,
        fit: float,
        place: int | None,
    ) -> None:
        canvas, box, (name, text, colour) = ui.canvas, position.rim, self._caption(seat)
        x, y = box.centre_x, box.bottom + size * 0.9 + 1
        colour = palette.MUTED if place else colour
        if size > BODY and 2.05 * size + canvas.text_width(text, size, True) > fit:
            size = BODY  # A whole name is worth more than a large one.
        if size and fit >= min(6.5 * size, 2.05 * size + canvas.text_width(text, size, True)):
            ui.player(
                name, x, y, size, colour, fit=fit, align="center", text=text, faint=bool(place)
            )
        elif size:  # The name needs the whole width.
            canvas.text(text, x, y, size, colour, bold=True, align="center", fit=fit)
        if place:
            size = max(size, SMALL)
            canvas.text(ordinal(place), box.centre_x, box.centre_y, size, bold=True, align="center")
        elif position.cell >= 8 and self.setup.handicaps:
            words = describe_handicap(self.setup.handicaps[seat])
            ui.paragraph(words, box.inset(4, 20), SMALL, palette.MUTED, "center")

    def _caption(self, seat: int) -> Caption:
        name, note = self.names[seat], self.notes.get(seat)
        colour = palette.ACCENT if self.live and seat in self._followed else palette.TEXT
        if self.setup.teams:
            colour = palette.for_text(TEAM_COLOURS[self.setup.teams[seat]])
        return Caption(name, f"{name} · {note}" if note else name, colour)

    def _draw_attacks(self, ui: Widgets, settings: Settings) -> None:
        if settings.reduced_motion or self.hidden or self.setup.seats == 1:
            return
        for seat, position in self._positions.items():
            for rows, age in self._effects[seat].attacks(self._now):
                view = self._views[seat]
                is_duel = self.setup.seats == 2 and not self.setup.party
                target = 1 - seat if is_duel else view.target if view else None
                if target is not None and target in self._positions:
                    draw_attack(ui.canvas, position.rim, self._positions[target].rim, rows, age)

    def _draw_effects(self, ui: Widgets, settings: Settings) -> None:
        if settings.reduced_motion or self.hidden:
            return
        ui.canvas.new_layer()
        for seat, position in self._positions.items():
            if position.cell > _LEAST_CELL_FOR_EFFECTS:
                self._effects[seat].draw(ui.canvas, position, settings.palette, self._now)


def _mark(ui: Widgets, position: WellPosition, target: bool, attacker: bool) -> None:
    """The target has a ring round it, and an attacker a bar over it."""
    if target:
        ui.canvas.box(position.rim.inset(-1), None, 4, border=palette.ACCENT, thickness=2)
    if attacker:
        rim = position.rim
        ui.canvas.box(Rect(rim.x, rim.y - 7, rim.width, 4), palette.WARNING, 2)
