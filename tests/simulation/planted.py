"""Looking for a planted bug in simulated evenings."""

import re
from functools import cache
from math import prod

import pytest

from testbed.simulation.evening import simulate_evening, steps_of

MOST_EVENINGS = 100


@cache
def _shares():
    """For each of many seeds, how much of its evening each step takes."""
    return [
        {step: weight / total for step, weight in steps.items()}
        for steps in map(steps_of, range(2000))
        for total in [sum(steps.values())]
    ]


def assert_found(bug, complaint, monkeypatch, needs):
    """The evenings with most of the steps in `needs` come first. Other failures are passed over."""
    bug(monkeypatch)
    others = set()
    worth = [prod(shares.get(step, 0) for step in needs) for shares in _shares()]
    for seed in sorted(range(len(worth)), key=lambda it: -worth[it])[:MOST_EVENINGS]:
        try:
            simulate_evening(seed)
        except Exception as error:
            if re.search(complaint, str(error)):
                assert f"--first {seed} " in error.__notes__[0]
                return
            others.add(str(error)[:60])
    pytest.fail(f"no evening complained of {complaint!r}, only of {sorted(others)[:5]}")
