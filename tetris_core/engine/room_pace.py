"""What a room is expected to deal a boss over a whole match, going by its play so far.

The room is held to the highest of three paces, so that no way of trying less hard lowers the sum:

- its mean, so that speeding up after a slow start gains nothing;
- its mean over the first two thirds, so that easing off at the end loses;
- most of its best third, so that much holding back at any time loses too.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tetris_core.engine.seat import Seat
from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND

MARKS: Final = 36
"""How often in a match each seat's damage is noted."""

_WINDOW: Final = MARKS // 3
_BEST_THIRD_PERCENT: Final = 80
"""Beginners play unevenly without meaning to, and their best third is up to a quarter higher."""
_LEAST_A_MINUTE: Final = 1
"""Of each seat, so that a room that does nothing cannot win."""
_BORROWED_TICKS: Final = 10 * TICKS_PER_SECOND
"""Each seat is credited with so much play at the room's mean pace, which covers a newcomer."""
_SCALE: Final = 1_000_000


class RoomPace(NamedTuple):
    length: int
    """The match's, in ticks."""
    marks: tuple[tuple[int, ...], ...] = ()
    """Each seat's damage at the start, and after each `step`."""

    @property
    def step(self) -> int:
        return self.length // MARKS

    def marked(self, seats: Sequence[Seat]) -> "RoomPace":
        return RoomPace(self.length, (*self.marks, tuple(seat.game.height for seat in seats)))

    def expected(self, seats: Sequence[Seat], tick: int) -> int:
        """In thousandths of a row."""
        left = self.length - tick
        played = [seat.ticks_played(tick) for seat in seats]
        mean = sum(seat.game.height for seat in seats) * _SCALE // max(1, sum(played))
        total = seat_ticks = 0
        for seat, ticks in zip(seats, played, strict=True):
            dealt, to_play = seat.game.height * _SCALE, 0 if seat.game.over else left
            total += dealt + to_play * (dealt + mean * _BORROWED_TICKS) // (ticks + _BORROWED_TICKS)
            seat_ticks += ticks + to_play
        regulars = [seat for seat, ticks in zip(seats, played, strict=True) if ticks == tick]
        total = total * self._over_mean(regulars, tick) // _SCALE
        return max(total, seat_ticks * _LEAST_A_MINUTE * _SCALE // TICKS_PER_MINUTE) // 1000

    def _over_mean(self, regulars: Sequence[Seat], tick: int) -> int:
        """The highest pace over the mean, among those who have played throughout."""
        dealt = sum(seat.game.height for seat in regulars)
        if not dealt or len(self.marks) <= _WINDOW:
            return _SCALE
        numbers = {seat.number for seat in regulars}
        totals = [sum(it for n, it in enumerate(mark) if n in numbers) for mark in self.marks]
        totals.append(dealt)
        best = max(end - start for start, end in zip(totals, totals[_WINDOW:], strict=False))
        a_third = best * _SCALE * _BEST_THIRD_PERCENT // 100
        if len(self.marks) > 2 * _WINDOW:
            a_third = max(a_third, totals[2 * _WINDOW] * _SCALE // 2)
        return max(_SCALE, a_third * tick // (dealt * _WINDOW * self.step))
