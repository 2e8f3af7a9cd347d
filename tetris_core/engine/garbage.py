"""Garbage: the rules for it, and the rows that have been sent and have not risen yet."""

from typing import Annotated, Final

from msgspec import Meta, Struct

from tetris_core.engine.bounds import BatchRows, Positive
from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND
from tetris_core.engine.well import Well

GARBAGE_DELAY_TICKS: Final = 30
"""The least delay. It outlasts a snapshot's trip, so a client hears of garbage before it rises."""


class Growth(Struct, frozen=True):
    """In versus, attacks gain `per_mille` of their size for each `every` ticks after `start`."""

    start: int
    every: Positive
    per_mille: int


class Opener(Struct, frozen=True):
    """In its first `pieces`, a seat that is behind cancels up to `factor` times its attack."""

    pieces: int
    factor: Positive


class TimedGarbage(Struct, frozen=True):
    """What a long versus match sends to every seat, so that it ends."""

    start: int = 5 * TICKS_PER_MINUTE
    every: Positive = 2 * TICKS_PER_SECOND
    grows_every: Positive = TICKS_PER_MINUTE
    """A batch is one row, and one more for each of these spans since the start."""

    def rows_at(self, tick: int) -> int:
        since = tick - self.start
        return 1 + since // self.grows_every if since >= 0 and since % self.every == 0 else 0


class GarbageRules(Struct, frozen=True):
    delay: int = GARBAGE_DELAY_TICKS
    """Ticks from being sent to being ready to rise."""
    cap: Annotated[int, Meta(ge=0, le=100)] = 8
    """The most rows that rise at one lock."""
    percent: int = 100
    """Every attack is scaled by this, before it cancels."""
    messiness: int = 0
    """The chance in percent that the hole moves from one row of an attack to the next."""
    messy_batches: int = 200
    """With this many batches waiting an attack stays whole, since every snapshot lists them all."""
    growth: Growth | None = None
    opener: Opener | None = None
    timed: TimedGarbage = TimedGarbage()

    def scaled(self, attack: int, tick: int, versus: bool) -> int:
        """An attack after the percentage and the growth, rounded down once."""
        per_mille = 1000
        if versus and (growth := self.growth) and tick > growth.start:
            per_mille += (tick - growth.start) // growth.every * growth.per_mille
        return attack * self.percent * per_mille // 100_000


class Garbage(Struct, frozen=True, array_like=True):
    """Rows that were sent together and have one hole."""

    rows: BatchRows
    hole: int
    ready_at: int


Waiting = tuple[Garbage, ...]
"""Oldest first."""


def cancel(waiting: Waiting, attack: int) -> tuple[Waiting, int]:
    """Spend an attack on the oldest rows. Returns what is left of both."""
    while waiting and attack:
        spent = min(attack, waiting[0].rows)
        waiting, attack = _without(waiting, spent), attack - spent
    return waiting, attack


def rise(waiting: Waiting, well: Well, tick: int, cap: int) -> tuple[Waiting, Well]:
    """Push up to `cap` of the rows that are ready into the well."""
    while waiting and cap and waiting[0].ready_at <= tick:
        rows = min(cap, waiting[0].rows)
        well = well.raised(rows, waiting[0].hole)
        waiting, cap = _without(waiting, rows), cap - rows
    return waiting, well


def _without(waiting: Waiting, rows: int) -> Waiting:
    oldest = waiting[0]
    if rows == oldest.rows:
        return waiting[1:]
    return (Garbage(oldest.rows - rows, oldest.hole, oldest.ready_at), *waiting[1:])
