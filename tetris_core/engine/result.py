"""How a match ended."""

from msgspec import Struct

from tetris_core.engine.state import Outcome


class Standing(Struct, frozen=True):
    place: int
    """1 is best. Seats that went out on the same tick share a place."""
    outcome: Outcome
    score: int
    lines: int
    pieces: int


class Result(Struct, frozen=True):
    ticks: int
    """The match's length: the one time that is shown, stored and replayed."""
    winners: tuple[int, ...]
    """Seats. Empty alone, after a draw, and when the match was stopped."""
    standings: tuple[Standing, ...]
    """By seat."""
