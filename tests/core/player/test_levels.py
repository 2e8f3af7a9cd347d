from itertools import pairwise

import pytest

from tests.client.bots.sample_bots import play
from tetris_core import Game
from tetris_core.engine.scoring import Streaks
from tetris_core.player.levels import LEVELS, BuiltIn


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_under_league_level_10_keeps_its_streak_and_then_sends_the_surge():
    game = Game("league", seed=1)
    game.streaks = Streaks(0, 5)
    clears = [lock for lock in play(game, BuiltIn(LEVELS[10], seed=0), 20) if lock.rows]
    assert len(clears) >= 2 and all(lock.back_to_back for lock in clears)
    game.streaks = Streaks(0, 20)
    assert max(lock.surge for lock in play(game, BuiltIn(LEVELS[10], seed=0), 15)) >= 19


def test_level_10_answers_a_deadly_attack_with_its_surge():
    game = Game("league", board=["LLL....LLL"] + ["L.LLLLLLLL"] * 7, queue="I", versus=True)
    game.streaks, game.pieces = Streaks(0, 7), 50
    game.receive(9, hole=0)
    (lock,) = play(game, BuiltIn(LEVELS[10], seed=0), 1)
    assert (lock.surge, game.pending) == (6, 3)


@pytest.mark.parametrize("level", [4, 7, 10])
def test_a_level_plays_with_no_hold_no_half_turn_and_one_preview(level):
    game = Game("league", seed=1, options={"hold": False, "half_turn": False, "previews": 1})
    play(game, BuiltIn(LEVELS[level], seed=0), 40)
    assert game.lines >= 8 and not game.over
