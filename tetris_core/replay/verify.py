"""Checking that a replay's inputs lead to what it says they do."""

from typing import Literal

from msgspec import Struct

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.match import Match
from tetris_core.replay.digest import next_digest
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay


class Verdict(Struct, frozen=True):
    status: Literal["ok", "incomplete", "mismatch"]
    match: Match
    """As the inputs leave it."""
    reason: str = ""


def verify(replay: Replay) -> Verdict:
    return Verifier(Playback(replay)).verdict()


class Verifier:
    """Drives a new playback, and compares each checkpoint on the way."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._digest = playback.replay.header_digest
        self._checked = 0
        self._difference = ""

    def run_to(self, tick: int) -> None:
        playback, checkpoints = self._playback, self._playback.replay.checkpoints
        version = playback.replay.header.version
        while not self._difference and self._checked < len(checkpoints):
            checkpoint = checkpoints[self._checked]
            if checkpoint.tick > tick:
                break
            self._checked += 1
            playback.run_to(checkpoint.tick, checkpoint.entries)
            self._digest = next_digest(self._digest, checkpoint.records, playback.match, version)
            if self._digest != checkpoint.digest or playback.match.tick != checkpoint.tick:
                self._difference = (
                    f"checkpoint {self._checked}, at tick {checkpoint.tick} "
                    f"({clock_text(checkpoint.tick)}), is the first that differs"
                )
        playback.run_to(tick)

    def verdict(self) -> Verdict:
        """Play whatever is left, and judge the whole."""
        replay, match = self._playback.replay, self._playback.match
        self.run_to(replay.ticks)
        if self._difference:
            return Verdict("mismatch", match, self._difference)
        if replay.trailer and replay.trailer.result != match.result:
            reason = "the recorded result is not the one that the inputs lead to"
            return Verdict("mismatch", match, reason)
        if replay.cut_off:
            return Verdict("incomplete", match, f"it is cut off at tick {replay.ticks}")
        return Verdict("ok", match)
