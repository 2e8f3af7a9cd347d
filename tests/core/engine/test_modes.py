"""The solo modes, under every rule set."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.core.positions import ALL_RULES, clear_two_rows, drop_upright_i, play, stack, top
from tests.core.scripted_matches import tidy_keys
from tetris_core import Game, Match
from tetris_core.engine.modes import MODE_GROUPS, MODES
from tetris_core.engine.setup import Setup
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
@pytest.mark.parametrize(
    ("mode", "goal"),
    [("sprint20", 20), ("sprint", 40), ("sprint100", 100), ("sprint1000", 1000), ("marathon", 150)],
)
def test_a_row_goal(rules, mode, goal):
    game = Game(rules, queue="O" * 2500, mode=mode)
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
@pytest.mark.parametrize(("mode", "rows"), [("dig10", 10), ("dig", 18), ("dig100", 100)])
def test_a_dig_shows_10_of_its_rows_until_the_last_are_in(rules, mode, rows):
    game = Game(rules, seed=3, queue="I" * rows, mode=mode)
    holes = [row.index(".") for row in stack(game)]
    assert [row.count("X") for row in stack(game)] == [9] * 10
    assert all(upper != lower for upper, lower in pairwise(holes))
    for left in range(rows, 0, -1):
        garbage = [row for row in game.rows() if "X" in row]
        assert (len(garbage), game.status().dig_left, game.over) == (min(10, left), left, False)
        game.well = Well.parse(garbage)  # Sweep away what is left of the last I.
        drop_upright_i(game, garbage[0].index("."))
    assert (game.outcome, game.lines, game.status().dig_left) == ("finished", rows, 0)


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


def test_a_menu_can_group_and_title_the_modes():
    assert [mode.title for mode in MODE_GROUPS["sprint"] + MODE_GROUPS["marathon"]] == [
        "Sprint 20", "Sprint 40", "Sprint 100", "Sprint 1,000", "Marathon",
    ]  # fmt: skip
    assert [mode.length for mode in MODE_GROUPS["dig"]] == [10, 18, 100]


@pytest.mark.parametrize(
    ("mode", "best"), [("ultra", (900, 60)), ("sprint", (500, 30)), ("survival", (100, 90))]
)
def test_which_game_is_best(mode, best):
    scores_and_ticks = [(900, 60), (500, 30), (100, 90)]
    assert max(scores_and_ticks, key=lambda game: MODES[mode].merit(*game)) == best


def test_only_a_time_to_finish_needs_the_game_finished():
    names = ("endless", "dig", "survival", "zen")
    assert [MODES[name].can_rank("topped_out") for name in names] == [True, False, True, False]


def test_gravity_stops_rising_at_level_5_in_the_long_modes():
    for mode, level in (("sprint1000", 5), ("survival", 5), ("marathon", 15)):
        game = Game("modern", mode=mode)
        game.lines = 140
        assert game.level == level


def test_survival_sends_single_rows_ever_faster():
    game, sent_at = Game("modern", mode="survival"), []
    while game.tick < 3 * 3600:
        game.well = Well()  # Nothing that rises is left to end the game.
        due = game.private().feed_at
        game.advance(due - game.tick)
        assert game.status().garbage[-1] == (1, due + 30)
        sent_at.append(due)
    gaps = [later - earlier for earlier, later in pairwise(sent_at)]
    assert sent_at[:3] == [240, 240 + 225, 240 + 225 + 212]
    assert gaps == sorted(gaps, reverse=True) and gaps[-1] == 60


def test_a_restored_survival_game_waits_rather_than_guess_a_hole():
    game = Game("modern", seed=3, mode="survival")
    private = replace(game.private(), feed_holes=game.private().feed_holes[:2])
    restored = Setup.newest("modern", "survival").new_game()
    restored = restored.restored(game.well, game.status(), private)
    assert play(restored, "465").private().garbage == play(game, "465").private().garbage
    assert (play(restored, "300").active, restored.over, restored.pending) == (False, False, 2)


@pytest.mark.parametrize("last_key", ["drop", "floor"], ids=["by a key", "by the lock delay"])
def test_a_sprint_is_timed_every_10_rows_and_its_last_split_is_its_time(last_key):
    match = Match("modern", seats=1, mode="sprint20")
    game = match.seats[0].game = Game("modern", queue="I" * 6, mode="sprint20")
    for _ in range(5):
        game.well = Well.parse([".XXXXXXXXX"] * 4)
        for key in ("cw", "left_wall", last_key):
            match.press(0, key)
        match.advance(100)
    delay = 1 if last_key == "drop" else 30
    assert match.seats[0].stats.splits == (200 + delay, 400 + delay)
    assert match.result.ticks == 400 + delay
