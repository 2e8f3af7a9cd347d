"""How long the ticks wait while the largest tournaments are worked out.

    python -m benchmarks.server.format_costs

Each format of sets gets 256 entrants and a whole log, an arena an hour's. The figure is the most
processor time that the server's process uses between two wakings of a timer, the median of three
runs. The control works the format out in the loop. The exit status is 1 unless the round robin and
the Swiss each take under a quarter of their control's time.
"""

import gc
import statistics
import sys
import time
from collections.abc import Callable

import trio

from testbed.processes import load_average
from tetris_server.format_worker import FormatWorker
from tetris_server.tournament.formats import FormatJob, work_out
from tetris_server.tournament.formats.swiss import _pair
from tetris_server.tournament.log import LogEntry, Paired, SetResult
from tetris_server.tournament.results import FORMATS, MAX_ENTRANTS, Format, Plan
from tetris_server.tournament.runner import Then

RUNS = 3
ARENA_SETS_EACH = 50
MOST = 0.25
JUDGED = ("round_robin", "swiss")


def whole_tournament(format: Format) -> FormatJob:
    plan, log = Plan(format, MAX_ENTRANTS), arena_pairs() if format == "arena" else []
    while (progress := work_out(plan, log)).pairings:
        log += progress.paired
        for slot in progress.bracket:
            first, second = slot.players
            if first is not None and second is not None and not slot.result:
                log.append(SetResult(slot.key, (first, second), (2, 1), first, ("m" * 32,) * 3))
    if format == "swiss":  # Pairing a round is its slow part, and one in the log is not done again.
        del log[max(number for number, it in enumerate(log) if isinstance(it, Paired)) :]
    return FormatJob(plan, tuple(log))


def arena_pairs() -> list[LogEntry]:
    half = MAX_ENTRANTS // 2
    pairs = (
        (it, half + (it + turn) % half) for turn in range(ARENA_SETS_EACH) for it in range(half)
    )
    return [Paired(number, (pair,)) for number, pair in enumerate(pairs, 1)]


def in_the_loop(job: FormatJob, then: Then) -> None:
    _pair.cache_clear()  # As after a restart.
    then(job(), trio.current_time())


async def longest_turn(submit: Callable[[FormatJob, Then], None], job: FormatJob) -> float:
    answers: list[object] = []
    longest, before = 0.0, time.process_time()
    submit(job, lambda progress, now: answers.append(progress))
    while True:
        await trio.sleep(0.0001)
        now = time.process_time()
        longest, before = max(longest, now - before), now
        if answers:
            assert answers[0]
            return longest


async def measure() -> bool:
    worker, met = FormatWorker(), True
    async with trio.open_nursery() as nursery:
        nursery.start_soon(worker.run, lambda: None)
        gc.freeze()  # As the server does.
        for format in (it for it in FORMATS if it != "sprint"):
            job = whole_tournament(format)
            own = statistics.median([await longest_turn(worker.submit, job) for _ in range(RUNS)])
            control = await longest_turn(in_the_loop, job)
            figures = f"{own * 1000:6.1f} ms, and {control * 1000:7.1f} ms in the loop"
            print(f"{format:12}{len(job.log):6} entries {figures}", flush=True)
            met &= format not in JUDGED or own < MOST * control
        nursery.cancel_scope.cancel()
    print(load_average())
    return met


if __name__ == "__main__":
    sys.exit(0 if trio.run(measure) else 1)
