"""The limit on what a seat of a party mode is sent, which follows its own play."""

from typing import Final, NamedTuple

from tetris_core.engine.units import TICKS_PER_SECOND

CAP_TICKS: Final = 30 * TICKS_PER_SECOND

_Log = tuple[tuple[int, int], ...]
"""Ticks and rows, oldest first."""


class GarbageCap(NamedTuple):
    """Over the last `CAP_TICKS`, a seat gets at most half as many rows as it has cleared."""

    cleared: _Log = ()
    received: _Log = ()

    def room(self, tick: int) -> int:
        """How many more rows the seat may be sent on this tick."""
        cleared, received = (sum(rows for _, rows in _recent(log, tick)) for log in self)
        return max(0, cleared // 2 - received)

    def after_clear(self, rows: int, tick: int) -> "GarbageCap":
        return GarbageCap((*_recent(self.cleared, tick), (tick, rows)), self.received)

    def after_garbage(self, rows: int, tick: int) -> "GarbageCap":
        return GarbageCap(self.cleared, (*_recent(self.received, tick), (tick, rows)))


def _recent(log: _Log, tick: int) -> _Log:
    return tuple(entry for entry in log if entry[0] > tick - CAP_TICKS)
