"""Refusing what a broken or hostile server says, before it can hang or crash whatever shows it.

The decoder has checked each field's type and annotated bounds. These functions check the remaining
sizes, and one field against another. They raise ValueError, and their bounds are far past anything
that a match can reach.
"""

from typing import Any, Final

from msgspec import Struct
from msgspec.structs import astuple

from tetris_core.engine.bosses import BOSS_COUNT
from tetris_core.engine.bounds import MAX_GARBAGE
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Private, Status
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, MAX_TICKS, TOP_ROW
from tetris_core.protocol import events
from tetris_core.protocol.codes import code_in
from tetris_core.protocol.names import printable
from tetris_core.translation import Phrase, Value

_MAX_NUMBER: Final = 2**53
_MAX_TEXT: Final = 4096
_MAX_SENTENCE: Final = 300
_MAX_PHRASE_DEPTH: Final = 8
_ROWS: Final = range(TOP_ROW, BOTTOM_ROW + 1)


def sanitised(value: Any) -> Any:
    """The value with its phrases made printable. Refuses any long text or huge number in it."""
    if isinstance(value, Phrase):
        return printable_phrase(value)
    if isinstance(value, Struct | tuple):
        parts = astuple(value) if isinstance(value, Struct) else value
        if (clean := tuple(map(sanitised, parts))) != parts:
            return type(value)(*clean) if isinstance(value, Struct) else clean
    elif isinstance(value, dict):
        return dict(sanitised(tuple(value.items())))
    elif isinstance(value, str):
        check(len(value) <= _MAX_TEXT, "a text is too long")
    elif isinstance(value, int | float):
        check(abs(value) <= _MAX_NUMBER, "a number is too large")  # NaN fails this too.
    return value


def printable_phrase(phrase: Phrase, depth: int = _MAX_PHRASE_DEPTH) -> Phrase:
    """A server's sentence, short and safe for a terminal or a label in any language."""

    def safe(value: Value | Phrase) -> Value | Phrase:
        if isinstance(value, Phrase):
            return printable_phrase(value, depth - 1)
        return printable(value[:_MAX_SENTENCE]) if isinstance(value, str) else value

    values = {name: safe(value) for name, value in phrase.values.items()} if depth else {}
    return Phrase(phrase.code, printable(phrase.text[:_MAX_SENTENCE]), values)


def check_device_code(issued: events.DeviceCode) -> None:
    # The code goes into a link, which a browser may be asked to open.
    check(code_in(issued.code) == issued.code, "a bad code")


def check_room(room: events.RoomState) -> None:
    teams = (None, *range(room.teams))
    check(all(member.team in teams for member in room.members + room.departed), "no such team")
    check(room.boss < BOSS_COUNT, "no such boss")
    room_setup(room)


def room_setup(room: events.RoomState) -> Setup:
    """The rules, mode and options of a room's matches, for two seats. Raises ValueError."""
    return Setup.newest(room.rules, room.mode, room.speed, seats=2, options=room.options)


def check_start(start: events.Start) -> None:
    seats = start.setup.seats
    check(len(start.players) == seats and (start.seat or 0) < seats, "no such seat")


def check_end(end: events.End, seats: int) -> None:
    result = end.result
    check(len(result.standings) == seats, "the result does not match the seats")
    check(all(0 <= seat < seats for seat in result.winners), "no such seat")
    check(all(0 <= award.seat < seats for award in end.awards), "no such seat")


def check_corner(corner: events.Corner) -> None:
    rows = (row for board in corner.boards for row in board.well)
    check(all(len(row) == COLUMNS for row in rows), "an impossible well")


def check_snapshot(snapshot: events.Snapshot, seats: int) -> None:
    named = (snapshot.seat, snapshot.target or 0, snapshot.next_target or 0)
    check(max(named) < seats, "no such seat")
    check(min(astuple(snapshot.counts)) >= 0, "a count is too low")
    _check_status(snapshot.status)
    if snapshot.private:
        _check_private(snapshot.private)


def _check_status(status: Status) -> None:
    counts = [status.score, status.lines, status.pieces, status.dig_left, status.speed]
    counts += (status.streak, status.rows_sent, status.falls, status.back_at)
    counts += (status.lines - status.lines_at_fall, status.gravity_percent)
    check(min(counts) >= 0 and max(counts) <= _MAX_NUMBER, "a count is out of range")
    check(sum(rows for rows, _ in status.garbage) <= MAX_GARBAGE, "impossible garbage")
    placed = [thing for thing in (status.piece, status.last_lock) if thing]
    kinds = {*status.previews, *(thing.kind for thing in placed), status.hold or "I"}
    check(kinds <= set(KINDS), "unknown piece")
    for thing in placed:
        inside = [row in _ROWS and 0 <= column < COLUMNS for row, column in thing.cells]
        check(all(inside), "a piece is outside the well")
        rows, columns = zip(*thing.cells, strict=True)
        check(max(rows) - min(rows) + max(columns) - min(columns) <= 3, "a piece is in bits")
    if lock := status.last_lock:
        check(all(row in _ROWS for row in lock.cleared), "a cleared row is outside the well")
        check(max(lock.rows, lock.dropped) <= len(_ROWS), "more rows than the well has")
        check(lock.combo >= 0, "a count is too low")


def _check_private(private: Private) -> None:
    """`Game.restored` checks the rest."""
    check(sum(batch.rows for batch in private.garbage) <= MAX_GARBAGE, "impossible garbage")
    check(min(private.waited, private.resets) >= 0, "a timer is too low")
    check(private.feed_at <= 2 * MAX_TICKS, "no match is so long")


def check(holds: bool, problem: str) -> None:
    if not holds:
        raise ValueError(problem)
