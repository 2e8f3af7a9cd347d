"""Which matches the arena plays, and playing them on all cores."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import combinations
from queue import SimpleQueue
from typing import Final

from tetris_client.bots.arena.arena_match import ArenaMatch, Report, play
from tetris_core.child_process import Worker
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
    game.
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
    """Yield each match's index and report as it ends. Closing the iterator ends all that runs.

    Raises ProcessLost if a worker is killed. A worker's bots end with it.
    """
    jobs = min(jobs, len(matches))
    idle: SimpleQueue[Worker] = SimpleQueue()

    def play_in_worker(match: ArenaMatch) -> Report:
        worker = idle.get()
        try:
            return worker.call(play, match)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        # The workers are closed first, which frees the threads that wait for them.
        threads = ThreadPoolExecutor(jobs)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(jobs):
            idle.put(stack.enter_context(closing(Worker())))
        futures = {threads.submit(play_in_worker, it): index for index, it in enumerate(matches)}
        for future in as_completed(futures):
            yield futures[future], future.result()
