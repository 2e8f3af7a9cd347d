"""The lesson's steps, under every rule set."""

import random

import pytest

from tetris_core.engine.keys import KEYS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.practice.lesson import HIT_SECONDS, MISS_SECONDS, STEPS, TRIES, Lesson, Stage

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


@every_rule_set
def test_the_lit_keys_turn_fill_a_row_take_garbage_and_send_it_back_within_a_minute(rules):
    lesson, now, keys, ends = Lesson(rules, 0), 0, [[] for _ in STEPS], []
    while lesson.stage is not Stage.FINISHED:
        now += 4  # The task is read.
        while key := lesson.next_key:
            now += 1
            keys[lesson.number].append(key)
            assert lesson.press(key, now)
        assert lesson.stage is Stage.HIT and not lesson.misses
        ends.append((lesson.game.lines, lesson.game.well.garbage_rows()))
        now += HIT_SECONDS + 0.01
        lesson.update(now)
    assert keys[0] == ["left"] * 4 + ["drop"]
    assert [step.count("cw") + step.count("ccw") for step in keys] == [0, 1, 0, 0, 1]
    assert ends == [(0, 0), (0, 0), (1, 0), (0, 4), (4, 0)]
    # The league's rules add a row for clearing garbage.
    assert lesson.rival_view().well.garbage_rows() == 4 + (rules.name == "league")
    assert now < 60


def test_a_piece_waits_for_the_first_key_and_then_falls():
    lesson = Lesson(RULE_SETS["classic"], 0)
    before = lesson.game.piece
    lesson.update(1000)
    assert lesson.game.piece == before
    lesson.press("left", 1000)
    lesson.update(1003.5)
    assert lesson.game.piece.cells[0] == (before.cells[0][0] + 3, before.cells[0][1] - 1)


def test_a_miss_starts_the_step_again_and_after_two_it_plays_itself():
    lesson, now = Lesson(RULE_SETS["classic"], 0), 0
    for _ in range(TRIES):
        assert lesson.press("drop", now) and lesson.stage is Stage.MISSED
        now += MISS_SECONDS
        lesson.update(now)
        assert (lesson.number, lesson.game.well.height) == (0, 0)
    while lesson.stage is Stage.SHOWING:
        now += 0.1
        assert not lesson.press("right", now)
    assert lesson.game.rows()[-2:] == ["OO........"] * 2


@every_rule_set
def test_any_keys_at_any_pace_reach_the_end(rules):
    rng = random.Random(rules.name)
    for pauses in ([0.2], [0.05, 0.5, 3], [1, 5000]):
        lesson, now = Lesson(rules, 0), 0
        for _ in range(1500):
            now += rng.choice(pauses)
            lesson.press(rng.choice(KEYS), now)
        assert lesson.stage is Stage.FINISHED and lesson.game.lines == 4
