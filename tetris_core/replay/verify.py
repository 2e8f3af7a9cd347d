"""Checking that a replay's inputs lead to what it says they do."""

from typing import Literal

from msgspec import Struct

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
    playback = Playback(replay)
    reason = _first_difference(playback)
    playback.run_to(replay.ticks)
    if reason:
        return Verdict("mismatch", playback.match, reason)
    if replay.cut_off:
        return Verdict("incomplete", playback.match, f"it is cut off at tick {replay.ticks}")
    return Verdict("ok", playback.match)


def _first_difference(playback: Playback) -> str | None:
    replay, match = playback.replay, playback.match
    digest = replay.header_digest
    for number, checkpoint in enumerate(replay.checkpoints, 1):
        playback.run_to(checkpoint.tick, checkpoint.entries)
        digest = next_digest(digest, checkpoint.records, match)
        if digest != checkpoint.digest or match.tick != checkpoint.tick:
            return f"checkpoint {number}, at tick {checkpoint.tick}, is the first that differs"
    if replay.trailer and replay.trailer.result != match.result:
        return "the recorded result is not the one that the inputs lead to"
    return None
