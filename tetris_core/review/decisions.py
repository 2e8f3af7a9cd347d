"""The placements of a replay, each with what its player could see and nothing more."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from msgspec.structs import replace

from tetris_core.engine.game import Game
from tetris_core.engine.seat import Seat
from tetris_core.engine.view import BoardView
from tetris_core.replay.history import EventCollector
from tetris_core.replay.reader import Replay
from tetris_core.search.placements import Target

_STEP_TICKS: Final = 120


class Decision(NamedTuple):
    seat: int
    view: BoardView
    """The board as the piece appeared."""
    game: Game
    """The same, to play on. It has no seed, no piece past the previews and no true garbage hole."""
    played: Target
    locked_at: int
    late_garbage: int
    """The rows that began to wait while the piece was in play."""


def _as_seen(game: Game) -> Game:
    private = game.private()
    known = replace(
        private,
        upcoming="",
        garbage=tuple(replace(batch, hole=0) for batch in private.garbage),
        dig_holes=(0,) * len(private.dig_holes),
        feed_holes=(),
    )
    return game.restored(game.well, game.status(), known)


@dataclass(slots=True)
class _PieceInPlay:
    view: BoardView
    game: Game
    pending: int
    held: bool = False

    @classmethod
    def of(cls, seat: Seat) -> "_PieceInPlay":
        return cls(BoardView.of(seat), _as_seen(seat.game), seat.game.pending)


class DecisionCollector(EventCollector):
    """A playback that adds to `found` as it runs. It can be pickled, and played on elsewhere."""

    def __init__(self, replay: Replay, seats: Collection[int]) -> None:
        super().__init__(replay)
        self.found: list[Decision] = []
        self._in_play = {seat: _PieceInPlay.of(self.match.seats[seat]) for seat in seats}

    def _note(self, seat: Seat) -> None:
        if (piece := self._in_play.get(seat.number)) is None:
            return
        game = seat.game
        if game.pieces > piece.game.pieces and (lock := game.last_lock):
            played = Target(lock.cells, lock.spin, piece.held)
            late = piece.pending - piece.game.pending
            self.found.append(
                Decision(seat.number, piece.view, piece.game, played, game.tick, late)
            )
            self._in_play[seat.number] = _PieceInPlay.of(seat)
        elif not (game.active and piece.game.active):  # A fall has ended, or there was one.
            self._in_play[seat.number] = _PieceInPlay.of(seat)
        else:
            piece.held, piece.pending = game.hold_used, game.pending

    def _note_arrivals(self, seat: Seat) -> None:
        """No history is kept, so the collector stays small however long the match is."""


def decisions(replay: Replay, seats: Collection[int]) -> Iterator[Decision]:
    """In the order of their locks, and a few at a time, so that a long game takes little memory."""
    collector = DecisionCollector(replay, seats)
    for _ in collector.steps(_STEP_TICKS):
        yield from collector.found
        collector.found.clear()
        match = collector.match
        if not match.setup.party and all(match.seats[seat].game.over for seat in seats):
            return
