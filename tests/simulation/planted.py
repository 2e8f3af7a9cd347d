"""Looking for a planted bug in simulated evenings."""

import re

import pytest

from testbed.simulation.evening import simulate_evening, steps_of

MOST_EVENINGS = 200


def assert_found(bug, complaint, monkeypatch, needs=()):
    """Only evenings that have the steps in `needs` are run. Another check may see the bug first."""
    bug(monkeypatch)
    seeds = (seed for seed in range(10**4) if steps_of(seed).keys() >= set(needs))
    for _, seed in zip(range(MOST_EVENINGS), seeds, strict=False):
        try:
            simulate_evening(seed)
        except Exception as error:
            if re.search(complaint, str(error)):
                assert f"--first {seed} " in error.__notes__[0]
                return
    pytest.fail(f"no evening complained: {complaint}")
