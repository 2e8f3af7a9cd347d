"""Garbage that has been sent and has not risen yet."""

from typing import Final

from msgspec import Struct

from tetris_core.engine.well import Well

GARBAGE_DELAY_TICKS: Final = 30
"""This outlasts a snapshot's trip, so a client always hears of garbage before it can rise."""
MAX_RISE: Final = 8


class Garbage(Struct, frozen=True, array_like=True):
    """The rows of one attack."""

    rows: int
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


def rise(waiting: Waiting, well: Well, tick: int) -> tuple[Waiting, Well]:
    """Push the rows that are ready into the well."""
    room = MAX_RISE
    while waiting and room and waiting[0].ready_at <= tick:
        rows = min(room, waiting[0].rows)
        well = well.raised(rows, waiting[0].hole)
        waiting, room = _without(waiting, rows), room - rows
    return waiting, well


def _without(waiting: Waiting, rows: int) -> Waiting:
    oldest = waiting[0]
    if rows == oldest.rows:
        return waiting[1:]
    return (Garbage(oldest.rows - rows, oldest.hole, oldest.ready_at), *waiting[1:])
