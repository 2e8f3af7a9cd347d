"""One pass over a replay, after which a seek to any moment of it is quick.

The pass verifies the replay, notes each seat's history, and keeps a copy of the match every few
seconds. A seek plays on from the copy before it, so it is exact, and its cost does not depend on
the replay's length. The pass can be made a little at a time, to keep a window responsive.
"""

from typing import Final

from tetris_core.replay.history import EventCollector
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import Verdict, Verifier

_KEYFRAME_TICKS: Final = 120
_MOST_BOARDS_KEPT: Final = 40_000
"""This bounds memory: a long match with many seats gets its keyframes further apart."""


class SeekIndex:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.verdict: Verdict | None = None
        """None until the pass is complete."""
        self.reached = 0
        """The tick that the pass has come to."""
        self._collector = EventCollector(replay)
        self.histories = self._collector.histories
        """By seat, as far as `reached`."""
        self._verifier = Verifier(self._collector)
        boards = replay.ticks * replay.header.setup.seats
        self._spacing = max(_KEYFRAME_TICKS, boards // _MOST_BOARDS_KEPT)
        self._keyframes: list[Playback] = []
        self.extend()

    def extend(self) -> None:
        """Go a few seconds further, if there is more."""
        if self.verdict:
            return
        self._verifier.run_to(len(self._keyframes) * self._spacing)
        self._keyframes.append(self._collector.copy())
        self.reached = self._collector.match.tick
        if self._collector.finished:
            self.verdict = self._verifier.verdict()

    def cover(self, tick: int) -> None:
        while self.reached < tick and not self.verdict:
            self.extend()

    def complete(self) -> Verdict:
        while not self.verdict:
            self.extend()
        return self.verdict

    @property
    def ticks(self) -> int:
        """How long it plays for. The inputs of an edited file may end it before it says."""
        return self.reached if self.verdict else self.replay.ticks

    def at(self, tick: int) -> Playback:
        """A playback of the caller's own, standing on a tick or on the nearest that there is."""
        self.cover(tick)
        tick = max(0, min(tick, self.reached))
        playback = self._keyframes[tick // self._spacing].copy()
        playback.run_to(tick)
        return playback
