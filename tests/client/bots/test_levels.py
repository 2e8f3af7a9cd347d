from itertools import pairwise

import pytest

from tests.client.bots.sample_bots import play
from tetris_client.bots.levels import LEVELS, BuiltIn
from tetris_core import Game


def test_each_level_is_faster_than_the_last_and_no_less_careful():
    assert list(LEVELS) == list(range(1, 11))
    for lower, higher in pairwise(LEVELS.values()):
        assert higher.pps > lower.pps
        assert higher.skill.depth * higher.skill.width >= lower.skill.depth * lower.skill.width
        assert higher.skill.noise <= lower.skill.noise


def test_level_10_spins_and_keeps_back_to_back():
    locks = play(Game("modern", seed=1), BuiltIn(LEVELS[10], seed=0), 35)
    assert sum(lock.spin == "full" and lock.rows == 2 for lock in locks) >= 2
    assert any(lock.back_to_back for lock in locks)


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_level_10_digs(rules):
    game = Game(
        rules, seed=1, board=[("X" * hole + ".").ljust(10, "X") for hole in (2, 7, 0, 5) * 3]
    )
    play(game, BuiltIn(LEVELS[10], seed=0), 20)
    assert game.well.garbage_rows() <= 8


def test_level_1_tops_out_by_itself():
    game = Game("modern", seed=1)
    play(game, BuiltIn(LEVELS[1], seed=0), 400)
    assert game.over
    assert game.lines >= 10
