"""Checking that a replay's inputs lead to what it says they do."""

from typing import Literal

from msgspec import Struct

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.match import Match
from tetris_core.replay.digest import next_digest
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay
from tetris_core.translation import Phrase, phrase


class Verdict(Struct, frozen=True):
    status: Literal["ok", "incomplete", "mismatch"]
    match: Match
    """The match after all the inputs."""
    phrase: Phrase | None = None
    """Why the status is not "ok", as a sentence."""

    @property
    def reason(self) -> str:
        """The phrase's English as a clause, for the commands. Empty if the status is "ok"."""
        text = self.phrase.text if self.phrase else ""
        return text[:1].lower() + text[1:].removesuffix(".")


def verify(replay: Replay) -> Verdict:
    return Verifier(Playback(replay)).verdict()


class Verifier:
    """Drives a new playback, and compares each checkpoint on the way."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._digest = playback.replay.header_digest
        self._checked = 0
        self._difference: Phrase | None = None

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
                self._difference = phrase(
                    "verdict_checkpoint_differs",
                    "Checkpoint {number}, at tick {tick} ({time}), is the first that differs.",
                    number=str(self._checked),
                    tick=str(checkpoint.tick),
                    time=clock_text(checkpoint.tick),
                )
        playback.run_to(tick)

    def verdict(self) -> Verdict:
        """Play whatever is left, and judge the whole."""
        replay, match = self._playback.replay, self._playback.match
        self.run_to(replay.ticks)
        if self._difference:
            return Verdict("mismatch", match, self._difference)
        if replay.trailer and replay.trailer.result != match.result:
            reason = phrase(
                "verdict_result_differs",
                "The recorded result is not the one that the inputs lead to.",
            )
            return Verdict("mismatch", match, reason)
        if replay.cut_off:
            reason = phrase(
                "verdict_cut_off", "It is cut off at tick {tick}.", tick=str(replay.ticks)
            )
            return Verdict("incomplete", match, reason)
        return Verdict("ok", match)
