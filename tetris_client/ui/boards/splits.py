"""A sprint's splits as it is played, against those of the player's best."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_core.engine.state import Status


class Split(NamedTuple):
    rows: int
    ticks: int
    behind: int | None
    """Ticks behind the best at the same rows, negative if ahead. None with nothing to compare."""


class SplitTimer:
    """Give it the player's own board after every keystroke and every frame."""

    def __init__(self, rows_per_split: int, best: Sequence[int]) -> None:
        self.splits: list[Split] = []
        self._rows_per_split, self._best = rows_per_split, best
        self._reached: int | None = None

    def update(self, status: Status) -> None:
        if not self._rows_per_split:
            return
        before, self._reached = self._reached, status.lines // self._rows_per_split
        # A predicted clear can be taken back, and its split with it.
        while self.splits and self.splits[-1].rows > status.lines:
            self.splits.pop()
        # After a reconnection the first board may be past some splits, whose times are not known.
        if before is None or self._reached <= before or status.last_lock is None:
            return
        # A time counts the tick on which it ends, and a key acts before its tick has run.
        ticks = status.tick + (not status.last_lock.by_itself)
        index = self._reached - 1
        behind = ticks - self._best[index] if index < len(self._best) else None
        self.splits.append(Split(self._reached * self._rows_per_split, ticks, behind))
