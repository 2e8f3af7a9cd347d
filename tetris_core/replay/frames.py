"""A replay as the browser's viewer takes it: what every board showed, so that it needs no engine.

The result is gzipped lines of JSON: a `ReplayOverview`, and then each seat's blocks (see `tracks`).
Frames are never stored apart from their viewer, so their form can change with any release.
"""

import gzip
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from tetris_core.engine.boss import BossView
from tetris_core.engine.options import option_phrases
from tetris_core.engine.result import Result
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.view import BoardView
from tetris_core.replay.history import History
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.statistics import Statistics, statistics
from tetris_core.replay.tracks import FIELDS, Track
from tetris_core.translation import Phrase

MOST_FRAMES: Final = 300_000
"""Over all seats. A replay with more is sampled every few ticks, to come down to about this."""

_REPORT_TICKS: Final = 600


class SeatOverview(Struct, frozen=True):
    statistics: Statistics
    blocks: list[int]
    """The tick on which each of its blocks starts."""
    locks: list[int]
    """The ticks of the frames that first show a piece locked."""
    heights: list[int]
    """The stack's height at each of the `locks`."""
    clears: list[int]
    """The `locks` that made a big clear."""
    garbage: list[int]
    """The ticks of the frames that first show a batch waiting."""
    knocked_out: int | None
    falls: list[int]


class ReplayOverview(Struct, frozen=True):
    setup: dict[str, object]
    rule_data: RuleData
    options: list[Phrase]
    date: str
    status: Literal["ok", "incomplete", "mismatch"]
    reason: Phrase | None
    result: Result | None
    """What the inputs lead to, whatever the file claims."""
    ticks: int
    first: int
    last: int
    """The ticks that have frames, both included."""
    every: int
    """The ticks from one sample to the next. At 1, nothing is left out."""
    fields: tuple[str, ...]
    seats: list[SeatOverview]
    hidden: Sequence[int]
    """The seats whose names are hidden, which the viewer names in its own language."""
    boss: list[tuple[int, BossView]]
    """Each view of the boss, if there is one, after the tick that first shows it."""


def frames_of(
    replay: Replay,
    names: Sequence[str],
    first: int = 0,
    last: int | None = None,
    *,
    hidden: Sequence[int] = (),
    most: int = MOST_FRAMES,
    progress: Callable[[int], None] = lambda tick: None,
) -> bytes:
    """`names` stand in for the file's own, of which nothing is kept."""
    seek_index = SeekIndex(replay)
    while not seek_index.verdict:
        seek_index.extend()
        progress(first)
    verdict, setup = seek_index.verdict, replay.header.setup
    last = seek_index.ticks if last is None else min(last, seek_index.ticks)
    first = min(first, last)
    playback = seek_index.at(first)
    every = _spacing(playback, seek_index.at(last), most)
    tracks, boss = _tracks(playback, last, every, progress)
    ticks = range(first, last, every)
    seats = [
        _seat_overview(replace(figures, name=name), track, history, ticks)
        for figures, name, track, history in zip(
            statistics(seek_index), names, tracks, seek_index.histories, strict=True
        )
    ]
    overview = ReplayOverview(
        asdict(setup), RuleData.of(setup), option_phrases(setup.options),
        replay.header.date, verdict.status, verdict.phrase, verdict.match.result,
        seek_index.ticks, first, last, every, FIELDS, seats, hidden, boss,
    )  # fmt: skip
    lines = [msgspec.json.encode(overview), *(line for track in tracks for line in track.finish())]
    return gzip.compress(b"\n".join(lines), compresslevel=6, mtime=0)


def _spacing(start: Playback, end: Playback, most: int) -> int:
    """A seat has at most one frame for each of its revisions, and one for each tick it plays."""
    pairs = list(zip(start.match.seats, end.match.seats, strict=True))
    if sum(after.revision - before.revision for before, after in pairs) <= most:
        return 1
    played = sum(after.game.tick - before.game.tick for before, after in pairs)
    return max(1, -(-played // most))


def _tracks(
    playback: Playback, last: int, every: int, progress: Callable[[int], None]
) -> tuple[list[Track], list[tuple[int, BossView]]]:
    seats, boss = playback.match.seats, playback.match.boss
    boss_track: list[tuple[int, BossView]] = []
    tracks, seen = [Track() for _ in seats], [(-1, False)] * len(seats)
    for tick in chain(range(playback.match.tick, last, every), [last]):
        playback.run_to(tick)
        for number, seat in enumerate(seats):
            # A forfeit ends a game a tick before its seat's revision grows.
            state = seat.revision, seat.game.active
            if state != seen[number]:
                seen[number] = state
                tracks[number].add(tick, BoardView.of(seat))
        if boss and (not boss_track or boss.view() != boss_track[-1][1]):
            boss_track.append((tick, boss.view()))
        if tick % _REPORT_TICKS < every:
            progress(tick)
    return tracks, boss_track


def _seat_overview(
    figures: Statistics, track: Track, history: History, ticks: range
) -> SeatOverview:
    def sampled(tick: int) -> int:
        return min(ticks.stop, tick + (ticks.start - tick) % ticks.step)

    placed = [it for it in history.placements if ticks.start <= it.tick <= ticks.stop]
    heights = {sampled(it.tick): it.height for it in placed}
    clears = {sampled(it.tick) for it in placed if it.is_big_clear}
    garbage = {sampled(it.tick) for it in history.arrivals if ticks.start <= it.tick <= ticks.stop}
    out = history.knocked_out
    return SeatOverview(
        figures,
        track.starts,
        list(heights),
        list(heights.values()),
        sorted(clears),
        sorted(garbage),
        sampled(out) if out is not None and ticks.start <= out <= ticks.stop else None,
        [sampled(tick) for tick in history.falls if ticks.start <= tick <= ticks.stop],
    )
