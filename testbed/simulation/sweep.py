"""Many matches and evenings on the simulated network of `tests/simulation`.

    python -m testbed.simulation.sweep [--matches N] [--evenings N] [--first SEED] [--jobs N]
                                       [--cluster ADDRESS]

A match has faults of its links, and an evening has random requests from players and the
organiser. Each failure is printed with the command that repeats it, and makes the exit status 1.
"""

import argparse
import pickle
import subprocess
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from testbed.simulation.evening import simulate_evening
from testbed.simulation.matches import simulate
from tetris_client.bots.arena import cluster
from tetris_client.bots.arena.sources import Sources, paths_of
from tetris_client.bots.runners.bot import CannotStart, quoted

SIMULATIONS = {"matches": simulate, "evenings": simulate_evening}
BATCH = 20
Batch = tuple[str, range]
Outcome = tuple[Counter[str], list[str]]
"""What happened, and the traceback of each failure."""

ON_WORKER = """
import pickle, sys
from testbed.simulation.sweep import attempt
sys.stdout.buffer.write(pickle.dumps(attempt(pickle.load(sys.stdin.buffer))))
"""


def attempt(batch: Batch) -> Outcome:
    kind, seeds = batch
    happened, failures = Counter[str](), []
    for seed in seeds:
        try:
            happened += SIMULATIONS[kind](seed)
        except Exception:
            failures.append(traceback.format_exc())
    return happened, failures


def on_cluster(address: str, batches: list[Batch], jobs: int | None) -> Iterator[Outcome]:
    """The simulator is not installed with the game, so each batch takes its source along."""
    sources = Sources.of(Path(__file__).parents[2], paths_of("testbed.simulation.sweep"))

    def attempt_there(batch: Batch) -> Outcome:
        with sources.unpacked() as folder:
            call = [sys.executable, "-c", ON_WORKER]
            done = subprocess.run(call, input=pickle.dumps(batch), cwd=folder, capture_output=True)
        if done.returncode:
            raise CannotStart(f"the simulator crashed: {quoted(done.stderr.decode()[-200:])}")
        return pickle.loads(done.stdout)

    notice = partial(print, file=sys.stderr)
    for _, outcome in cluster.run_all(address, attempt_there, batches, notice, jobs):
        yield outcome


def on_this_machine(batches: list[Batch], jobs: int | None) -> Iterator[Outcome]:
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(attempt, batches)


def main() -> int:
    parser = argparse.ArgumentParser(description="Simulate matches and evenings.")
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--evenings", type=int, help="(default: a fifth of the matches)")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--jobs", type=int, help="processes (default: one a core)")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler's, to run there")
    arguments = parser.parse_args()
    evenings = arguments.matches // 5 if arguments.evenings is None else arguments.evenings
    run = on_this_machine if arguments.cluster is None else partial(on_cluster, arguments.cluster)
    failed = False
    for kind, count in (("matches", arguments.matches), ("evenings", evenings)):
        seeds = range(arguments.first, arguments.first + count)
        batches = [(kind, seeds[start : start + BATCH]) for start in range(0, count, BATCH)]
        happened, failures = Counter[str](), 0
        try:
            for counts, tracebacks in run(batches, arguments.jobs):
                happened += counts
                failures += len(tracebacks)
                for text in tracebacks:
                    print(text, flush=True)
        except (cluster.ClusterError, CannotStart) as error:
            parser.exit(2, f"simulate: {error}\n")
        print(f"{count} {kind}, {failures} failed")
        print(", ".join(f"{what.replace('_', ' ')} {n}" for what, n in sorted(happened.items())))
        failed |= failures > 0
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
