"""Scrolling."""

import pytest

from tetris_client.controls.wheel import Wheel


@pytest.mark.parametrize(
    ("amounts", "steps"),
    [
        ([1, 1, -1, 3], [1, 1, -1, 3]),
        ([0.25] * 8, [0, 0, 0, 1] * 2),
        ([0.75, 0, 0.5], [0, 0, 1]),
        ([0.75, -1], [0, -1]),
    ],
)
def test_fractions_add_up_to_steps(amounts, steps):
    assert list(map(Wheel().turn, amounts)) == steps
