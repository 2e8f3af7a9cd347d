"""Playing on from some moment of a replay, in one of its seats."""

from bisect import bisect_right
from collections.abc import Sequence

from tetris_core.engine.seat import Seat
from tetris_core.engine.view import BoardView
from tetris_core.replay.history import Arrival
from tetris_core.replay.playback import Playback
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.replay.seek_index import SeekIndex


class RecordedSeat(PracticeBoard):
    """A seat of a replay from some moment on, with the same pieces to come.

    Each batch of garbage that the recorded player was sent arrives on its tick, with its hole.
    """

    def __init__(self, seat: Seat, arrivals: Sequence[Arrival]) -> None:
        super().__init__(seat)
        self._arrivals = arrivals
        self.restore(seat)

    def restore(self, seat: Seat) -> None:
        super().restore(seat)
        self._arrived = bisect_right(self._arrivals, seat.game.tick, key=lambda batch: batch.tick)

    def run_to(self, tick: int) -> None:
        while self._arrived < len(self._arrivals) and self._arrivals[self._arrived].tick <= tick:
            batch = self._arrivals[self._arrived]
            self._arrived += 1
            super().run_to(batch.tick)
            self.seat.game.receive_batch(batch.rows, batch.hole)
        super().run_to(tick)


class TakeOver(RecordedSeat):
    """The recorded match plays on untouched beside the seat, and the other boards are its own."""

    def __init__(self, seek_index: SeekIndex, tick: int, seat: int) -> None:
        """A board that has no piece just then is handed over with its next one, or its last."""
        self._seek_index = seek_index
        recorded = seek_index.at(tick)
        if not recorded.match.games[seat].active:
            if recorded.match.setup.party:
                seek_index.complete()
            history = seek_index.histories[seat]
            later = (it.spawn for it in history.placements if it.spawn.tick > tick)
            recorded = seek_index.at(next(later, history.spawn).tick)
        if not recorded.match.games[seat].active:  # That piece lasted under a tick.
            recorded = _before(seek_index, recorded.match.tick)
        own = recorded.match.seats[seat].copy()
        # A game with a feed sends itself the same rows that it did in the recording.
        super().__init__(own, [] if own.game.mode.feed else seek_index.histories[seat].arrivals)

    @staticmethod
    def at_piece(seek_index: SeekIndex, seat: int, piece: int) -> "TakeOver":
        """From the moment that a piece appeared, after `piece` others had locked."""
        history = seek_index.histories[seat]
        while len(history.placements) <= piece and not seek_index.verdict:
            seek_index.extend()
        if not 0 <= piece < len(history.placements):
            raise ValueError(f"that seat locked {len(history.placements)} pieces")
        # Keys on the tick of its appearing may have moved or locked it, so they go one by one.
        tick, entries = history.placements[piece].spawn.tick, seek_index.replay.entries
        recorded = _before(seek_index, tick)
        for count in range(entries.count_up_to(tick - 1), entries.count_up_to(tick) + 1):
            recorded.run_to(tick, count)
            if recorded.match.games[seat].pieces >= piece:
                break
        take_over = TakeOver(seek_index, tick, seat)
        take_over.restore(recorded.match.seats[seat].copy())
        return take_over

    def restore(self, seat: Seat) -> None:
        super().restore(seat)
        self._recorded = self._seek_index.at(seat.game.tick)

    def run_to(self, tick: int) -> None:
        self._seek_index.cover(tick)
        super().run_to(tick)
        self._recorded.run_to(self.seat.game.tick)

    def alone(self) -> RecordedSeat:
        """The seat without the other boards, which is small and quick enough for a server."""
        self._seek_index.complete()
        return RecordedSeat(self.seat.copy(), tuple(self._arrivals))

    def views(self) -> list[BoardView]:
        views = self._recorded.views()
        views[self.seat.number] = self.view()
        return views


def _before(seek_index: SeekIndex, tick: int) -> Playback:
    """A playback that has applied none of this tick's inputs."""
    return seek_index.at(tick - 1) if tick else Playback(seek_index.replay)
