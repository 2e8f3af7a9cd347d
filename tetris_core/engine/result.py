"""How a match ended."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from tetris_core.engine.bounds import Ticks
from tetris_core.engine.seat import Seat
from tetris_core.engine.state import Outcome

_Merit = TypeVar("_Merit", Fraction, tuple[int, int])


class Standing(Struct, frozen=True, omit_defaults=True):
    place: int
    """1 is best. A team shares a place, and so do seats that went out on the same tick."""
    outcome: Outcome
    score: int
    lines: int
    pieces: int
    ticks: Ticks
    """How long the seat played."""
    height: int = 0
    falls: int = 0
    """Both are 0 outside the party modes. Against a boss, the height is the damage dealt."""


class Result(Struct, frozen=True):
    ticks: Ticks
    """The match's length: the one time that is shown, stored and replayed."""
    winners: tuple[int, ...]
    """Seats. Empty alone, after a draw or a stop, and when a boss is not beaten."""
    standings: tuple[Standing, ...]
    """By seat."""

    @property
    def stopped(self) -> bool:
        """Whether the match was ended from outside, rather than by play."""
        return any(standing.outcome == "stopped" for standing in self.standings)


def result_of(seats: Sequence[Seat], ticks: int, has_winner: bool) -> Result:
    """Against a boss all share the first place, and `has_winner` is whether it was beaten."""
    party = seats[0].game.mode.party
    if party and party.boss:
        everyone = tuple(seat.number for seat in seats if has_winner)
        return Result(ticks, everyone, tuple(_standing(seat, 1, ticks) for seat in seats))
    places = _places(_mean_heights(seats)) if party else _places(_merits(seats))
    first = [side for side, place in places.items() if place == 1]
    won = has_winner and len(first) == 1
    winners = tuple(seat.number for seat in seats if won and seat.side in first)
    return Result(ticks, winners, tuple(_standing(it, places[it.side], ticks) for it in seats))


def _standing(seat: Seat, place: int, ticks: int) -> Standing:
    game = seat.game
    assert game.outcome is not None
    return Standing(
        place, game.outcome, game.score, game.lines, game.pieces, seat.ticks_played(ticks),
        game.height if game.mode.party else 0, game.falls,
    )  # fmt: skip


def _places(merits: Mapping[int, _Merit]) -> dict[int, int]:
    """By side."""
    best_first = sorted(merits.values(), reverse=True)
    return {side: 1 + best_first.index(merit) for side, merit in merits.items()}


def _mean_heights(seats: Sequence[Seat]) -> dict[int, Fraction]:
    heights: dict[int, list[int]] = {}
    for seat in seats:
        heights.setdefault(seat.side, []).append(seat.game.height)
    return {side: Fraction(sum(each), len(each)) for side, each in heights.items()}


def _merits(seats: Sequence[Seat]) -> dict[int, tuple[int, int]]:
    totals: Counter[int] = Counter()
    for seat in seats:  # In a race nothing is sent, so rows cleared stand in for rows sent.
        totals[seat.side] += seat.game.rows_sent if seat.game.versus else seat.game.lines
    merits: dict[int, tuple[int, int]] = {}
    for seat in seats:
        merits[seat.side] = max(_merit(seat, totals[seat.side]), merits.get(seat.side, (0, 0)))
    return merits


def _merit(seat: Seat, side_total: int) -> tuple[int, int]:
    """Finishing a race is best, the sooner the better. Then being alive, then lasting longer."""
    if seat.out_at is None:
        return 1, 0
    if seat.game.outcome == "survived":  # The seat reached the time limit.
        return 1, side_total
    return (2, -seat.out_at) if seat.game.outcome == "finished" else (0, seat.out_at)
