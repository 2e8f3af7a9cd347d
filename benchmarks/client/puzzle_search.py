"""How long a perfect-clear puzzle takes to make, and the longest that a frame waits for it.

    python -m benchmarks.client.puzzle_search [--puzzles N]

The window runs the search a step at a time. The exit status is 1 if the longest step is over a
tenth of the mean time for a puzzle. The control runs each search as one step, and must miss that.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import mean

from tetris_core.engine.rules import RULE_SETS
from tetris_core.practice.puzzles import make_puzzle

TARGET = 0.1


def step_times(search: Iterator[object]) -> list[float]:
    times = [time.process_time()]
    times += [time.process_time() for _ in search]
    times.append(time.process_time())
    return [after - before for before, after in pairwise(times)]


def all_at_once(search: Iterator[object]) -> Iterator[object]:
    yield list(search)


def measure(name: str, searches: list[Iterator[object]]) -> bool:
    steps = [step_times(search) for search in searches]
    wholes, longest = [sum(times) for times in steps], max(map(max, steps))
    print(
        f"{name:9} a puzzle: mean {mean(wholes) * 1000:4.0f} ms, most {max(wholes) * 1000:5.0f} ms;"
        f" the longest step {longest * 1000:5.1f} ms, or {longest / mean(wholes):.3f} of the mean"
    )
    return longest <= TARGET * mean(wholes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--puzzles", type=int, default=20, help="for each rule set (default: 20)")
    count, random, met = parser.parse_args().puzzles, Random(1), True
    for rules in RULE_SETS:
        step_times(make_puzzle(rules, 4, random))  # The first builds the rule set's tables.
        met &= measure(rules, [make_puzzle(rules, 4, random) for _ in range(count)])
    control = [all_at_once(make_puzzle("modern", 4, random)) for _ in range(5)]
    return 0 if not measure("control", control) and met else 1


if __name__ == "__main__":
    sys.exit(main())
