"""Which matches the arena plays, and playing them on all cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from multiprocessing.connection import Connection
from typing import Final

from tetris_client.bots.arena.arena_match import ArenaMatch, Report, play
from tetris_client.bots.runners import process
from tetris_core.engine.seeded_random import SeededRandom

_SEED_STREAM: Final = "bouts"
"""The name is hashed into each match's seed, so another name would play other games."""


def series(match: ArenaMatch, games: int) -> list[ArenaMatch]:
    """Matches like this one, each with a seed drawn from its seed."""
    return [
        replace(match, seed=SeededRandom(match.seed).draw(_SEED_STREAM, game))
        for game in range(games)
    ]


def fixtures(match: ArenaMatch, games: int) -> list[tuple[tuple[int, int], ArenaMatch]]:
    """So many games for each pair of the match's bots, each with who has its seats.

    In a round robin every pair plays the same seeds, and each seed once from either seat. The pairs
    take turns, so that a run which is cut short is still even. A duel has a new seed for every
    game, as in the first release.
    """
    if len(match.specs) == 2:
        return [((0, 1), each) for each in series(match, games)]
    seeded, found = series(match, (games + 1) // 2), []
    for game in range(games):
        for first, second in combinations(range(len(match.specs)), 2):
            bots = (second, first) if game % 2 else (first, second)
            specs = tuple(match.specs[bot] for bot in bots)
            found.append((bots, replace(seeded[game // 2], specs=specs)))
    return found


def in_order(results: Iterable[tuple[int, Report]]) -> Iterator[tuple[int, Report]]:
    """By index, whichever order they come in."""
    early: dict[int, Report] = {}
    due = 0
    for index, report in results:
        early[index] = report
        while due in early:
            yield due, early.pop(due)
            due += 1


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
