"""Refusing what a broken or hostile server says, before it can hang or crash whatever shows it.

The decoder has checked each field's type. These check sizes, and one field against another. They
raise ValueError, and their bounds are far past anything that a match can reach.
"""

from typing import Final

from msgspec import Struct
from msgspec.structs import astuple

from tetris_core.engine.pieces import KINDS
from tetris_core.engine.setup import MAX_SEATS, MAX_TEAMS, Setup
from tetris_core.engine.state import Private, Status
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, MAX_TICKS, TOP_ROW
from tetris_core.protocol import events

_MAX_NUMBER: Final = 2**53
_MAX_TEXT: Final = 4096
_MAX_PIECES: Final = 64
_MAX_GARBAGE: Final = 100_000
_ROWS: Final = range(TOP_ROW, BOTTOM_ROW + 1)


def check_sizes(value: object) -> None:
    """No text is long and no number is huge, at any depth."""
    if isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            check_sizes(part)
    elif isinstance(value, dict):
        check_sizes(tuple(value.items()))
    elif isinstance(value, str):
        _require(len(value) <= _MAX_TEXT, "a text is too long")
    elif isinstance(value, int | float):
        _require(abs(value) <= _MAX_NUMBER, "a number is too large")  # Nor is it NaN.


def check_welcome(welcome: events.Welcome) -> None:
    # The invitation goes into a bot's environment, which cannot hold every character.
    _require(welcome.invitation.isascii() and welcome.invitation.isprintable(), "a bad invitation")


def check_room(room: events.RoomState) -> None:
    teams = (None, *range(min(room.teams, MAX_TEAMS)))
    _require(0 <= room.teams <= MAX_TEAMS, "too many teams")
    _require(all(member.team in teams for member in room.members + room.departed), "no such team")
    _require(room.auto_start <= MAX_SEATS, "no room is so large")
    room_setup(room)


def room_setup(room: events.RoomState) -> Setup:
    """The rules, mode and options of a room's matches, for two seats. Raises ValueError."""
    return Setup.newest(room.rules, room.mode, room.speed, seats=2, options=room.options)


def check_start(start: events.Start) -> None:
    seats = start.setup.seats
    _require(len(start.players) == seats and (start.seat or 0) < seats, "no such seat")
    for best in filter(None, (start.record, start.best)):
        _require(all(0 <= at <= MAX_TICKS for at in (best.ticks, *best.splits)), "no such tick")


def check_end(end: events.End, seats: int) -> None:
    result = end.result
    _require(len(result.standings) == seats, "the result does not match the seats")
    _require(all(0 <= seat < seats for seat in result.winners), "no such seat")
    _require(0 <= result.ticks <= MAX_TICKS, "no match is so long")


def check_snapshot(snapshot: events.Snapshot, seats: int) -> None:
    named = (snapshot.seat, snapshot.target or 0, snapshot.next_target or 0)
    _require(max(named) < seats, "no such seat")
    _require(min(astuple(snapshot.counts)) >= 0, "a count is too low")
    _check_status(snapshot.status)
    if snapshot.private:
        _check_private(snapshot.private)


def _check_status(status: Status) -> None:
    _require(0 <= status.tick <= MAX_TICKS, "no match is so long")
    counts = [status.score, status.lines, status.pieces, status.dig_left, status.speed]
    counts += (status.streak, status.rows_sent)
    _require(min(counts) >= 0 and max(counts) <= _MAX_NUMBER, "a count is out of range")
    _require(len(status.previews) <= _MAX_PIECES, "too many previews")
    waiting = [rows for rows, _ in status.garbage]
    _require(min(waiting, default=1) > 0 and sum(waiting) <= _MAX_GARBAGE, "impossible garbage")
    placed = [thing for thing in (status.piece, status.last_lock) if thing]
    kinds = {*status.previews, *(thing.kind for thing in placed), status.hold or "I"}
    _require(kinds <= set(KINDS), "unknown piece")
    for thing in placed:
        inside = [row in _ROWS and 0 <= column < COLUMNS for row, column in thing.cells]
        _require(inside == [True] * 4, "a piece is outside the well")
        rows, columns = zip(*thing.cells, strict=True)
        _require(max(rows) - min(rows) + max(columns) - min(columns) <= 3, "a piece is in bits")
    if lock := status.last_lock:
        _require(all(row in _ROWS for row in lock.cleared), "a cleared row is outside the well")
        _require(max(lock.rows, lock.dropped) <= len(_ROWS), "more rows than the well has")
        garbage = (lock.sent, lock.attack, lock.surge)
        _require(min(lock.dropped, lock.combo, *garbage) >= 0, "a count is too low")
        _require(max(garbage) <= _MAX_GARBAGE, "impossible garbage")


def _check_private(private: Private) -> None:
    """`Game.restored` checks the rest."""
    _require(len(private.upcoming) <= _MAX_PIECES, "too many pieces")
    _require(sum(batch.rows for batch in private.garbage) <= _MAX_GARBAGE, "impossible garbage")
    _require(min(private.waited, private.resets) >= 0, "a timer is too low")
    _require(private.feed_at <= 2 * MAX_TICKS, "no match is so long")


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise ValueError(problem)
