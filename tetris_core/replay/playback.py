"""Running a replay's inputs through the engine."""

from tetris_core.engine.view import BoardView
from tetris_core.replay.reader import Replay
from tetris_core.replay.records import apply


class Playback:
    """A match being played again. `match.tick` is how far it has come."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.match = replay.header.new_match()
        self._applied = 0

    @property
    def finished(self) -> bool:
        return self.match.over or (
            self.match.tick >= self.replay.ticks and self._applied == len(self.replay.entries)
        )

    def views(self) -> list[BoardView]:
        return [BoardView.of(seat) for seat in self.match.seats]

    def run_to(self, tick: int, entries: int | None = None) -> None:
        """Play on to a tick, with its inputs applied; or with only the first `entries` in all."""
        match, log = self.match, self.replay.entries
        tick = min(tick, self.replay.ticks)
        last = len(log) if entries is None else entries
        while self._applied < last and log[self._applied].tick <= tick:
            when, seat, action = log[self._applied]
            if when > match.tick:
                match.advance(when - match.tick)
            apply(match, seat, action)
            self._applied += 1
        match.advance(max(0, tick - match.tick))
