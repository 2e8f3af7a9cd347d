"""A game's state as frozen values: what anyone may see, and what only its player is told.

The well, a `Status` and a `Private` together restore a game. None of them holds the seed.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tetris_core.engine.bounds import BatchRows, GarbageRows, Positive, Signed, Ticks
from tetris_core.engine.garbage import Waiting
from tetris_core.engine.pieces import KINDS, FourCells, Kind, Piece, Queue
from tetris_core.engine.spins import Spin
from tetris_core.engine.units import COLUMNS

Outcome = Literal["topped_out", "finished", "left", "restarted", "survived", "stopped"]


class Lock(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What happened when a piece locked."""

    kind: Kind
    cells: FourCells
    """Where the piece locked, before any rows cleared."""
    cleared: Annotated[tuple[Signed, ...], Meta(max_length=64)]
    spin: Spin
    points: int
    attack: GarbageRows
    """Before cancelling."""
    sent: GarbageRows
    """What was left of the attack after it cancelled waiting garbage."""
    combo: int
    """0 for the first clearing lock in a row, and for one that clears nothing."""
    back_to_back: bool
    perfect: bool
    dropped: Annotated[int, Meta(ge=0, le=64)]
    """How many rows the piece fell in a hard drop."""
    by_itself: bool
    """Whether time locked the piece, rather than a key."""
    surge: GarbageRows = 0
    """The part of the attack that came from ending a long back-to-back streak."""

    @property
    def rows(self) -> int:
        return len(self.cleared)


class Status(Struct, frozen=True, omit_defaults=True):
    """All that a board shows, apart from its well."""

    tick: Ticks
    piece: Piece | None
    previews: Queue
    score: int
    lines: int
    pieces: int
    speed: Positive
    """The speed slider: gravity's floor, in rows a second."""
    hold: Kind | None = None
    hold_used: bool = False
    garbage: tuple[tuple[BatchRows, int], ...] = ()
    """Each waiting batch's rows and the tick from which they can rise, oldest first."""
    dig_left: int = 0
    last_lock: Lock | None = None
    outcome: Outcome | None = None
    streak: int = 0
    """Clears in a row that kept the back-to-back streak. The bonus is paid from the second."""
    rows_sent: int = 0
    """The sum of `Lock.sent`."""
    falls: int = 0
    back_at: int = 0
    """While a fallen or joining player waits, the tick on which they get a piece. Otherwise 0."""
    lines_at_fall: int = 0
    gravity_percent: int = 100
    """A handicap."""

    @property
    def height(self) -> int:
        """What counts in a party mode: the rows cleared and the rows sent."""
        return self.lines + self.rows_sent


class Private(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The rest of what it takes to play on."""

    upcoming: Queue
    """The pieces after the previews."""
    garbage: Waiting
    dig_holes: tuple[int, ...]
    fall: int
    last_move: int
    clears: int
    back_to_back: bool
    lowest: Signed
    waited: int
    resets: int
    touched: bool
    rested: bool
    feed_at: int = 0
    """The tick on which the mode's feed sends its next row, or 0 if it has none."""
    feed_holes: tuple[int, ...] = ()
    """The holes of that row and of some after it."""


def check_playable(status: Status, private: Private) -> None:
    """Refuse now what would otherwise fail some pieces later, far from its cause."""
    if not set(status.previews + private.upcoming) <= set(KINDS):
        raise ValueError(f"a queue is made of the letters {KINDS}")
    if status.hold not in (None, *KINDS):
        raise ValueError(f"a held piece is one of the letters {KINDS}")
    holes = (*private.dig_holes, *private.feed_holes, *(batch.hole for batch in private.garbage))
    if not all(0 <= hole < COLUMNS for hole in holes):
        raise ValueError(f"a hole is from 0 to {COLUMNS - 1}")
    counts = [status.tick, status.score, status.lines, status.pieces, private.fall, private.clears]
    counts += (status.streak, status.rows_sent, private.feed_at, status.falls)
    counts += (status.lines - status.lines_at_fall, status.gravity_percent)
    if status.back_at and (status.piece or status.outcome or status.back_at <= status.tick):
        raise ValueError("only a fallen player waits to come back")
    if min(counts) < 0 or any(batch.rows < 1 for batch in private.garbage):
        raise ValueError("a count is too low")
