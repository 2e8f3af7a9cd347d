"""The boards of a climb or a boss, with the mountain or the boss beside them."""

from collections.abc import Sequence
from typing import Final

from tetris_client.settings.values import Settings
from tetris_client.ui.boards.board import WellPosition
from tetris_client.ui.boards.full_board import Caption, FreeAreas, slim_cell
from tetris_client.ui.boards.party.boss import BossStage
from tetris_client.ui.boards.party.climb import ClimbStage, nearest
from tetris_client.ui.boards.party.notices import draw_banner, draw_wait
from tetris_client.ui.boards.party.stage import Moment, Stage
from tetris_client.ui.boards.scene import Scene
from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.setup import Setup
from tetris_core.engine.view import BoardView
from tetris_core.words.party import FELL, JOINING, METRES, NOT_HERE_YET

_NEIGHBOURS: Final = 4
_MOST_ALLIES: Final = 32
"""More boards than this under a boss would be too small to make out."""
_CROWD_HEIGHT: Final = 170
_STRIP_HEIGHT: Final = 150
"""Of a stage that is above the boards, where three or four local ones need the whole width."""


def scene_of(
    setup: Setup,
    names: Sequence[str],
    follow: int | None,
    *,
    live: bool = False,
    local_seats: Sequence[int] = (),
) -> Scene:
    kind = PartyScene if setup.party else Scene
    return kind(setup, names, follow, live=live, local_seats=local_seats)


class PartyScene(Scene):
    def forget_effects(self) -> None:
        super().forget_effects()
        self._heights: dict[int, int] = {}
        moment = Moment(self.setup, self.names, {}, (), None, 0, 0)
        self._stage: Stage = BossStage(moment) if self._has_boss else ClimbStage(moment)

    def update(
        self, views: Sequence[BoardView | None], tick: int, now: float, *, final: bool = False
    ) -> list[str]:
        sounds = super().update(views, tick, now, final=final)
        self._heights = {
            seat: view.status.height
            for seat, view in enumerate(views)
            if view and not self._is_yet_to_join(seat)
        }
        moment = Moment(self.setup, self.names, self._heights, self._followed, self.boss, tick, now)
        return sounds + self._stage.update(moment)

    @property
    def _has_boss(self) -> bool:
        return bool(self.setup.party and self.setup.party.boss)

    def _is_yet_to_join(self, seat: int) -> bool:
        """A replay has a latecomer's seat from the start, with a game that ended on tick 0."""
        view, is_late = self._views[seat], seat >= self.setup.seats - self.setup.latecomers
        return bool(is_late and view and view.status.outcome == "left" and not view.status.tick)

    def _draw_boards(self, ui: Widgets, settings: Settings, whole: Rect) -> FreeAreas:
        followed, width = self._followed, ui.canvas.width
        ui.canvas.set_sky(self._stage.sky(settings.reduced_motion))
        if not followed:
            stage, crowd = whole.inset(20, 0).columns(2, gap=24)
            self._stage.draw(ui, stage, settings.reduced_motion)
            self._draw_rivals(ui, settings, crowd)
            return FreeAreas(ui.canvas.centred(288, 84, 560))
        count = len(followed)
        own = min(600, width * 0.49) if count == 1 else width * 0.68
        under = whole.foot(whole.height - _STRIP_HEIGHT)
        if slim_cell(under.width / count, under.height) > slim_cell(own / count, whole.height):
            strip = whole._replace(height=_STRIP_HEIGHT).inset(16, 0)
            self._stage.draw(ui, strip, settings.reduced_motion)
            return FreeAreas(self._draw_row(ui, settings, followed, under).well)
        areas = self._draw_row(ui, settings, followed, whole._replace(x=8, width=own))
        side = Rect(own + 20, whole.y, width - own - 40, whole.height)
        if self._rivals():
            self._draw_rivals(ui, settings, side.foot(_CROWD_HEIGHT))
            side = side._replace(height=side.height - _CROWD_HEIGHT - 8)
        self._stage.draw(ui, side, settings.reduced_motion)
        return areas if count == 1 else FreeAreas(areas.well)

    def _rivals(self) -> list[int]:
        """A climber sees the boards of their neighbours, who are the ones that they attack."""
        followed = self._followed
        here = {
            seat: height
            for seat, height in self._heights.items()
            if (view := self._views[seat]) and view.status.outcome != "left"
        }
        shown = list(here)
        if self.live and self._has_boss:
            shown = shown[:_MOST_ALLIES]
        elif self.live:
            shown = nearest(here, followed, len(followed) + _NEIGHBOURS)
        return [seat for seat in self._by_side if seat in shown and seat not in followed]

    def _caption(self, seat: int) -> Caption:
        """A small board's name has no room for a height, which the ladder shows."""
        caption = super()._caption(seat)
        if self._has_boss or seat not in self._followed:
            return caption
        height = METRES(height=self._heights.get(seat, 0))
        return caption._replace(text=f"{height} · {caption.text}")

    def _draw_notices(self, ui: Widgets) -> None:
        if self.hidden:
            return
        waits: list[tuple[WellPosition, str, float | None]] = []
        for seat, position in self._positions.items():
            view = self._views[seat]
            if self._is_yet_to_join(seat):
                waits.append((position, NOT_HERE_YET(), None))
            elif view and view.status.back_at and not view.status.outcome and self.setup.party:
                left = (view.status.back_at - self._tick) / self.setup.party.fall_ticks
                text = FELL() if view.well.height else JOINING()
                waits.append((position, text, min(1, max(0, 1 - left))))
            elif banner := self._stage.banner(seat):
                draw_banner(ui, position, banner)
        ui.canvas.new_layer()
        for wait in waits:
            draw_wait(ui, *wait)
