"""The solo modes, under every rule set."""

from itertools import pairwise

import pytest

from tests.core.positions import ALL_RULES, clear_two_rows, drop_upright_i, play, stack, top
from tests.core.scripted_matches import tidy_keys
from tetris_core import Game, Match
from tetris_core.engine.modes import MODES
from tetris_core.engine.well import Well

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES)


def test_how_each_mode_is_ranked():
    assert {name: (mode.ranked_by, mode.timed) for name, mode in MODES.items()} == {
        "endless": ("score", False),
        "marathon": ("score", False),
        **dict.fromkeys(("sprint20", "sprint", "sprint100", "sprint1000"), ("time", True)),
        "ultra": ("score", True),
        **dict.fromkeys(("dig10", "dig", "dig100"), ("time", True)),
        "survival": ("survival", True),
        "zen": (None, False),
    }


@every_rule_set
def test_endless_is_the_default_and_has_no_goal(rules):
    game = Game(rules, queue="O" * 400)
    for _ in range(80):
        clear_two_rows(game)
    assert (game.mode.name, game.lines, game.over) == ("endless", 160, False)


@every_rule_set
@pytest.mark.parametrize(("mode", "goal"), [("sprint", 40), ("marathon", 150)])
def test_a_row_goal(rules, mode, goal):
    game = Game(rules, queue="O" * 400, mode=mode)
    for _ in range(goal // 2 - 1):
        clear_two_rows(game)
    assert not game.over
    assert (clear_two_rows(game).outcome, game.lines) == ("finished", goal)


@every_rule_set
def test_a_clear_that_overshoots_the_goal_finishes(rules):
    game = play(Game(rules, board=["XXXX..XXXX"] * 2, queue="O", mode="sprint"), "floor")
    game.lines = 39
    assert (play(game, "drop").outcome, game.lines) == ("finished", 41)


@every_rule_set
def test_ultra_ends_after_exactly_two_minutes(rules):
    match = Match(rules, seats=1, mode="ultra")
    while match.tick < 7199:
        for key in tidy_keys(match.games[0]):
            match.press(0, key)
        match.advance(min(700, 7199 - match.tick))
    assert not match.over
    match.advance(1000)
    assert (match.result.ticks, match.games[0].tick) == (7200, 7200)
    assert match.result.standings[0].outcome == "finished"


@every_rule_set
def test_dig_shows_10_of_its_18_rows_until_the_last_are_in(rules):
    game = Game(rules, seed=3, queue="I" * 18, mode="dig")
    holes = [row.index(".") for row in stack(game)]
    assert [row.count("X") for row in stack(game)] == [9] * 10
    assert all(upper != lower for upper, lower in pairwise(holes))
    for left in range(18, 0, -1):
        garbage = [row for row in game.rows() if "X" in row]
        assert (len(garbage), game.status().dig_left, game.over) == (min(10, left), left, False)
        game.well = Well.parse(garbage)  # Sweep away what is left of the last I.
        drop_upright_i(game, garbage[0].index("."))
    assert (game.outcome, game.lines, game.status().dig_left) == ("finished", 18, 0)


@every_rule_set
def test_dig_counts_only_garbage_rows(rules):
    game = clear_two_rows(Game(rules, queue="OOOOO", mode="dig"))
    assert (game.lines, game.status().dig_left) == (2, 18)


@every_rule_set
def test_zen_has_no_gravity_whatever_the_slider_says(rules):
    game = Game(rules, queue="O", mode="zen", speed=20, score=40_000)
    start = top(game)
    assert (top(play(game, "100000")), game.tick, game.rows_per_second) == (start, 100_000, 0)
    assert play(game, "drop").pieces == 1


@every_rule_set
@pytest.mark.parametrize("mode", MODES)
def test_any_mode_can_be_lost(rules, mode):
    assert play(Game(rules, mode=mode), "drop " * 20).outcome == "topped_out"
