"""Many small boards in a grid."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from tetris_client.ui.boards.board import WellPosition
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Rect
from tetris_core.engine.setup import Setup
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView

LINGER_SECONDS: Final = 1.5

_STILL_IN: Final = (None, "survived", "stopped")
_LEAST_CELL: Final = {FIGURE: 16, LARGE: 11, BODY: 8, SMALL: 4.5, 0: 0}
"""By the size of a name: the smallest cell that is worth giving one so large."""


@lru_cache(maxsize=8)
def arrange(count: int, area: Rect, scale: float) -> tuple[list[WellPosition], int]:
    """The largest equal wells that fit, and the size of their names: 0 if there is no room."""

    def cell_for(columns: int, size: int) -> float:
        across = (area.width / columns - 6) / (COLUMNS + 1)
        down = (area.height / math.ceil(count / columns) - 4 - size * 1.8) / (VISIBLE_ROWS + 2)
        return min(across, down, 26)

    def best_columns(size: int) -> int:
        return max(range(1, count + 1), key=lambda columns: cell_for(columns, size))

    size = next(s for s, least in _LEAST_CELL.items() if cell_for(best_columns(s), s) >= least)
    cell = max(1, int(cell_for(best_columns(size), size) * scale)) / scale
    rows = math.ceil(count / best_columns(size))
    columns = math.ceil(count / rows)
    across = min(area.width / columns, cell * (COLUMNS + 4) + 6)
    down = min(area.height / rows, cell * (VISIBLE_ROWS + 3) + 4 + size * 1.8)
    x = area.centre_x - across * columns / 2 + (across - cell * COLUMNS) / 2
    y = area.centre_y - down * rows / 2 + 2 * cell
    positions = [
        WellPosition(x + n % columns * across, y + n // columns * down, cell) for n in range(count)
    ]
    return positions, size


class Survivors:
    """Who is still worth room in a crowd."""

    def __init__(self) -> None:
        self._goes_at: dict[int, float] = {}
        self._seen: set[int] = set()
        self._now = 0.0

    def update(self, views: Sequence[BoardView | None], now: float) -> None:
        """A board that ends in view stays for a moment, so that people see what happened."""
        self._now = now
        for seat, view in enumerate(views):
            if view and view.status.outcome not in _STILL_IN:
                self._goes_at.setdefault(seat, now + LINGER_SECONDS * (seat in self._seen))
            elif view:
                self._seen.add(seat)
                self._goes_at.pop(seat, None)

    def among(self, seats: Sequence[int], least: int) -> list[int]:
        """Those who are still in, made up to `least` with those who went out last."""
        goes_at = {seat: self._goes_at.get(seat, math.inf) for seat in seats}
        latest = sorted(seats, key=goes_at.__getitem__, reverse=True)[:least]
        return [seat for seat in seats if goes_at[seat] > self._now or seat in latest]


def places_so_far(setup: Setup, views: Sequence[BoardView | None]) -> dict[int, int]:
    """The place of each seat that has one already. Teams and party modes have none to show."""
    if setup.teams or setup.party:
        return {}
    ended = {
        seat: view.status
        for seat, view in enumerate(views)
        if view and view.status.outcome not in _STILL_IN
    }
    finished = sorted(status.tick for status in ended.values() if status.outcome == "finished")
    out = sorted((s.tick for s in ended.values() if s.outcome != "finished"), reverse=True)
    return {
        seat: 1 + finished.index(status.tick)
        if status.outcome == "finished"
        else 1 + len(views) - len(out) + out.index(status.tick)
        for seat, status in ended.items()
    }
