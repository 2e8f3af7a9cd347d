"""The two jobs of a review, which run in a worker and take a few tenths of a second at most.

Their answers are mostly bytes, which cost the server's own process nothing to unpickle or to keep.
"""

import pickle
from collections.abc import Sequence
from typing import Final, NamedTuple

import msgspec

from tetris_core.engine.setup import Setup
from tetris_core.replay import Replay, ReplayError
from tetris_core.review.decisions import DecisionCollector
from tetris_core.review.judge import suspicion
from tetris_core.review.mistakes import Grade, mistake_in
from tetris_core.review.moments import Moment
from tetris_core.review.puzzles import Candidate, Puzzle
from tetris_core.search.placements import Target
from tetris_core.translation import Phrase
from tetris_core.words.review import for_viewer

_STEP_TICKS: Final = 60
_SEAT_TICKS: Final = 60_000
_PIECES: Final = 1000
"""A part ends once it has played that many ticks, over all its seats, or this many pieces."""


class Placed(NamedTuple):
    suspicion: int
    moment: bytes


class Part(NamedTuple):
    """A stretch of a match."""

    setup: Setup
    placed: list[list[Placed]]
    """By seat."""
    playback: bytes | None
    """What `play_on` goes on from, or None at the match's end."""


class Finding(NamedTuple):
    """A mistake, in each form in which it is given out."""

    candidate: Candidate
    grade: Grade
    report: bytes
    shown: bytes
    puzzle: bytes
    """These three are JSON: for a program, for the viewer, and a `Puzzle`."""


def begin_playing(file: bytes) -> Part | Phrase:
    """The first part, or why the file cannot be read. One playback serves every seat."""
    try:
        replay = Replay.from_bytes(file)
    except ReplayError as error:
        return error.phrase
    return _play(DecisionCollector(replay, range(replay.header.setup.seats)))


def play_on(playback: bytes) -> Part:
    return _play(pickle.loads(playback))


def _play(collector: DecisionCollector) -> Part:
    setup, found = collector.match.setup, collector.found
    last = collector.match.tick + _SEAT_TICKS // setup.seats
    for tick in collector.steps(_STEP_TICKS):
        if tick >= last or len(found) >= _PIECES:
            break
    placed: list[list[Placed]] = [[] for _ in range(setup.seats)]
    for it in found:
        moment = msgspec.msgpack.encode(Moment.of(it))
        placed[it.seat].append(Placed(suspicion(it.game, it.played), moment))
    found.clear()
    return Part(setup, placed, None if collector.finished else pickle.dumps(collector))


def judge_pieces(setup: Setup, seat: int, moments: Sequence[bytes]) -> list[Finding]:
    findings, encode = [], msgspec.json.encode
    for packed in moments:
        moment = msgspec.msgpack.decode(packed, type=Moment)
        if mistake := mistake_in(moment.decision(setup, seat)):
            puzzle = Puzzle.of(setup, moment, Target.of(mistake.better), mistake.reason)
            forms = encode(mistake.report()), encode(for_viewer(mistake)), encode(puzzle)
            findings.append(Finding(Candidate.of(mistake, puzzle), mistake.grade, *forms))
    return findings
