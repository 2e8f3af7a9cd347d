"""Many matches between two bots, on all cores, and what they add up to."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import sqrt
from multiprocessing.connection import Connection
from statistics import NormalDist
from typing import Final

from tetris_client.bots import process
from tetris_client.bots.arena_match import ArenaMatch, Report, play
from tetris_core.engine.seeded_random import SeededRandom

CONFIDENCE: Final = 0.95
_SEED_STREAM: Final = "bouts"
"""The name is hashed into each match's seed, so another name would play other games."""


def series(match: ArenaMatch, games: int) -> list[ArenaMatch]:
    """Matches like this one, each with a seed drawn from its seed."""
    return [
        replace(match, seed=SeededRandom(match.seed).draw(_SEED_STREAM, game))
        for game in range(games)
    ]


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def play_all(matches: Sequence[ArenaMatch], jobs: int) -> Generator[tuple[int, Report], None, None]:
    """Yield each match's index and report as it ends. Closing the iterator ends all that runs."""
    context = multiprocessing.get_context("spawn")
    worker_end, arena_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(jobs, len(matches)), context, _start_worker, (worker_end,))
    try:
        futures = {pool.submit(play, match): index for index, match in enumerate(matches)}
        for future in as_completed(futures):
            yield futures[future], future.result()
        pool.shutdown()
    finally:
        arena_end.close()
        pool.shutdown()
        worker_end.close()


def _start_worker(pipe: Connection) -> None:
    """End this worker and its bots when the pipe closes, as it does even if the arena is killed."""

    def leave(*_: object) -> None:
        process.kill_all()
        os._exit(1)

    def watch() -> None:
        with suppress(EOFError, OSError):
            pipe.recv_bytes()
        leave()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pool terminates every worker once one has gone. The handler may interrupt a thread that
    # holds a lock which killing needs, so it hands the work to another.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=leave).start())
    threading.Thread(target=watch, daemon=True).start()


@dataclass(slots=True)
class Score:
    """Totals over matches. Each list is by seat."""

    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    pieces: list[int] = field(default_factory=lambda: [0, 0])
    attack: list[int] = field(default_factory=lambda: [0, 0])
    forfeits: list[int] = field(default_factory=lambda: [0, 0])
    ticks: int = 0

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    def add(self, report: Report) -> None:
        self.draws += not report.result.winners
        self.ticks += report.result.ticks
        for seat, standing in enumerate(report.result.standings):
            self.wins[seat] += seat in report.result.winners
            self.pieces[seat] += standing.pieces
            self.attack[seat] += report.attack[seat]
            self.forfeits[seat] += seat in report.forfeits

    def share(self, seat: int) -> float:
        """Of the games, with a draw as half a win."""
        return (self.wins[seat] + self.draws / 2) / self.games

    def interval(self, seat: int) -> tuple[float, float]:
        """Wilson's interval for `share`, which stays honest for few games and for clean sweeps."""
        z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
        share, games = self.share(seat), self.games
        centre = share + z * z / (2 * games)
        spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
        scale = 1 + z * z / games
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
