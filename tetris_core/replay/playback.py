"""Running a replay's inputs through the engine."""

from collections.abc import Iterator

from tetris_core.engine.view import BoardView
from tetris_core.replay.reader import Replay
from tetris_core.replay.records import Action, apply


class Playback:
    """A match being played again, forwards only. To go back, keep a `copy`.

    `match.tick` is how far it has come. It stands on a tick with that tick's inputs applied and
    its gravity still to come.
    """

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
        """Each seat's board as it is now. Unlike `match`, these never change."""
        return [BoardView.of(seat) for seat in self.match.seats]

    def steps(self, every: int = 1) -> Iterator[int]:
        """Play to the end, stopping where it stands, each `every` ticks, and on the last tick."""
        if every < 1:
            raise ValueError("a step is at least one tick")
        self.run_to(self.match.tick)
        yield self.match.tick
        while not self.finished:
            self.run_to(self.match.tick + every)
            yield self.match.tick

    def run_to(self, tick: int, entries: int | None = None) -> None:
        """Play on to a tick, with its inputs applied; or with only the first `entries` in all."""
        match, log = self.match, self.replay.entries
        tick = min(tick, self.replay.ticks)
        due = log.count_up_to(tick) if entries is None else entries
        ticks, seats, actions = log.ticks, log.seats, log.actions
        for at in range(self._applied, due):
            if ticks[at] > match.tick:
                self._advance(ticks[at] - match.tick)
            if match.result:
                break
            self._apply(seats[at], actions[at])
        self._applied = max(self._applied, due)
        if tick > match.tick:
            self._advance(tick - match.tick)

    def copy(self) -> "Playback":
        twin = Playback.__new__(Playback)
        twin.replay, twin.match, twin._applied = self.replay, self.match.copy(), self._applied
        return twin

    def _apply(self, seat: int, action: Action) -> None:
        apply(self.match, seat, action)

    def _advance(self, ticks: int) -> None:
        self.match.advance(ticks)
