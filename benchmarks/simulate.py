"""Many matches on the simulated network of `tests/simulation`, each with its own faults.

    python -m benchmarks.simulate [--matches N] [--first SEED] [--jobs N]

Each failure is printed with the command that repeats it, and makes the exit status 1.
"""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.simulation.trial import simulate


def attempt(seed: int) -> Counter[str]:
    try:
        return simulate(seed)
    except Exception:
        print(traceback.format_exc(), flush=True)
        return Counter(failures=1)


def main() -> int:
    parser = argparse.ArgumentParser(description="Simulate matches under lag and faults.")
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--jobs", type=int, help="processes (default: one a core)")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.matches)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        happened = sum(pool.map(attempt, seeds, chunksize=20), Counter[str]())
    failures = happened.pop("failures", 0)
    print(f"{len(seeds)} matches, {failures} failed")
    print(", ".join(f"{what.replace('_', ' ')} {n}" for what, n in sorted(happened.items())))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
