"""How a match ended."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from tetris_core.engine.bounds import Ticks
from tetris_core.engine.seat import Seat
from tetris_core.engine.state import Outcome


class Standing(Struct, frozen=True):
    place: int
    """1 is best. A team shares a place, and so do seats that went out on the same tick."""
    outcome: Outcome
    score: int
    lines: int
    pieces: int
    ticks: Ticks
    """How long the seat played."""


class Result(Struct, frozen=True):
    ticks: Ticks
    """The match's length: the one time that is shown, stored and replayed."""
    winners: tuple[int, ...]
    """Seats. Empty alone, after a draw, and when the match was stopped."""
    standings: tuple[Standing, ...]
    """By seat."""

    @property
    def stopped(self) -> bool:
        """Whether the match was ended from outside, rather than by play."""
        return any(standing.outcome == "stopped" for standing in self.standings)


def result_of(seats: Sequence[Seat], ticks: int, has_winner: bool) -> Result:
    totals: Counter[int] = Counter()
    for seat in seats:  # In a race nothing is sent, so rows cleared stand in for rows sent.
        totals[seat.side] += seat.game.rows_sent if seat.game.versus else seat.game.lines
    merits: dict[int, tuple[int, int]] = {}
    for seat in seats:
        merits[seat.side] = max(_merit(seat, totals[seat.side]), merits.get(seat.side, (0, 0)))
    standings = []
    for seat in seats:
        game, played = seat.game, ticks if seat.out_at is None else min(ticks, seat.out_at)
        assert game.outcome is not None
        place = 1 + sum(other > merits[seat.side] for other in merits.values())
        standings.append(Standing(place, game.outcome, game.score, game.lines, game.pieces, played))
    first = [seat for seat in seats if standings[seat.number].place == 1]
    won = has_winner and len({seat.side for seat in first}) == 1
    return Result(ticks, tuple(seat.number for seat in first if won), tuple(standings))


def _merit(seat: Seat, side_total: int) -> tuple[int, int]:
    """Finishing a race is best, the sooner the better. Then being alive, then lasting longer."""
    if seat.out_at is None:
        return 1, 0
    if seat.game.outcome == "survived":  # The seat reached the time limit.
        return 1, side_total
    return (2, -seat.out_at) if seat.game.outcome == "finished" else (0, seat.out_at)
