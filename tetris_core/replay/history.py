"""What happened to each seat, noted down while a replay plays."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from tetris_core.engine.seat import Seat
from tetris_core.engine.state import Lock
from tetris_core.engine.well import Well
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay
from tetris_core.replay.records import Action

KNOCKED_OUT: Final = ("topped_out", "left", "restarted")
"""The outcomes of a player who topped out or gave up."""


class Spawn(NamedTuple):
    """What a player had before them when a piece appeared."""

    tick: int
    well: Well
    hold: str | None
    queue: str
    """The piece, and then the previews."""


class PlacedPiece(NamedTuple):
    tick: int
    """The first on which a playback shows the piece locked."""
    spawn: Spawn
    lock: Lock
    height: int
    """The stack's, afterwards."""
    faults: int
    """Presses beyond the fewest that reach it."""
    streak: int
    """The back-to-back streak, afterwards."""

    @property
    def is_big_clear(self) -> bool:
        """Four rows, a spin that clears, or an all clear."""
        lock = self.lock
        return lock.rows >= 4 or lock.perfect or (lock.rows > 0 and lock.spin != "none")


class Arrival(NamedTuple):
    """Garbage that joined the seat's queue, whether it then rose or was cancelled."""

    tick: int
    rows: int
    hole: int


@dataclass(slots=True)
class History:
    """One seat's, oldest first."""

    spawn: Spawn
    """The latest on which there was a piece to play."""
    placements: list[PlacedPiece] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    faults: int = 0
    knocked_out: int | None = None
    """The tick on which it topped out or gave up, unless it came back."""
    falls: list[int] = field(default_factory=list)
    """In a party mode, the tick of each."""
    is_waiting: bool = False
    """Whether it had no piece when it was last looked at."""


def _spawn(seat: Seat, tick: int) -> Spawn:
    game = seat.game
    return Spawn(tick, game.well, game.hold, game.piece.kind + game.previews)


class EventCollector(Playback):
    """A playback that stops at every event, and so misses none."""

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay)
        self.histories = tuple(History(_spawn(seat, 0)) for seat in self.match.seats)

    def _apply(self, seat: int, action: Action) -> None:
        super()._apply(seat, action)
        self._note(self.match.seats[seat])

    def _advance(self, ticks: int) -> None:
        match = self.match
        end = match.tick + ticks
        while match.tick < end and not match.over:
            revisions = [seat.revision for seat in match.seats]
            left = end - match.tick
            match.advance(1 if left == 1 else min(left, match.ticks_to_event()))
            for seat, revision in zip(match.seats, revisions, strict=True):
                if seat.revision != revision:
                    self._note(seat)
                    self._note_arrivals(seat)

    def _note(self, seat: Seat) -> None:
        game, history, tick = seat.game, self.histories[seat.number], self.match.tick
        if game.pieces > len(history.placements) and game.last_lock:
            faults = seat.stats.counts().faults - history.faults
            history.faults += faults
            height, streak = game.well.height, game.streaks.back_to_back
            history.placements.append(
                PlacedPiece(tick, history.spawn, game.last_lock, height, faults, streak)
            )
            if game.active:
                history.spawn = _spawn(seat, tick)
        if history.is_waiting and game.active:
            history.spawn = _spawn(seat, tick)
        history.is_waiting = not game.active
        if game.falls > len(history.falls):
            history.falls.append(tick)
        if game.outcome not in KNOCKED_OUT:
            history.knocked_out = None
        elif history.knocked_out is None:
            history.knocked_out = tick

    def _note_arrivals(self, seat: Seat) -> None:
        tick = self.match.tick
        if seat.game.pending:
            self.histories[seat.number].arrivals += [
                Arrival(tick, batch.rows, batch.hole)
                for batch in seat.game.private().garbage
                if batch.ready_at == tick + seat.game.rules.garbage.delay
            ]
