"""Many matches and evenings on the simulated network of `tests/simulation`.

    python -m benchmarks.simulate [--matches N] [--evenings N] [--first SEED] [--jobs N]

A match has faults of its links, and an evening has random requests from hosts and guests. Each
failure is printed with the command that repeats it, and makes the exit status 1.
"""

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.simulation.evening import simulate_evening
from tests.simulation.trial import simulate


def attempt(simulation: Callable[[int], Counter[str]], seed: int) -> Counter[str]:
    try:
        return simulation(seed)
    except Exception:
        print(traceback.format_exc(), flush=True)
        return Counter(failures=1)


def main() -> int:
    parser = argparse.ArgumentParser(description="Simulate matches and evenings.")
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--evenings", type=int, help="(default: a fifth of the matches)")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--jobs", type=int, help="processes (default: one a core)")
    arguments = parser.parse_args()
    evenings = arguments.matches // 5 if arguments.evenings is None else arguments.evenings
    failed = False
    for kind, simulation, count in (
        ("matches", simulate, arguments.matches),
        ("evenings", simulate_evening, evenings),
    ):
        seeds = range(arguments.first, arguments.first + count)
        with ProcessPoolExecutor(arguments.jobs) as pool:
            results = pool.map(partial(attempt, simulation), seeds, chunksize=20)
            happened = sum(results, Counter[str]())
        failures = happened.pop("failures", 0)
        print(f"{count} {kind}, {failures} failed")
        print(", ".join(f"{what.replace('_', ' ')} {n}" for what, n in sorted(happened.items())))
        failed |= failures > 0
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
