"""The coach's verdicts on boards that are drawn here."""

from types import SimpleNamespace

import pytest

from testbed.made_up_language import made_up, speaking_made_up
from tetris_core import Game
from tetris_core.engine.scoring import Streaks
from tetris_core.engine.view import BoardView
from tetris_core.review.decisions import Decision
from tetris_core.review.mistakes import mistake_in
from tetris_core.review.reasons import _missed_clear
from tetris_core.search.placements import Target
from tetris_core.translation import say

FLAT = ["IIII..IIII"]
WELL = ["OO........", *["IIIIIIIII."] * 4]
T_SLOT = ["IIII......", "III...IIII", "IIII.IIIII"]
TALL = ["IIIIIIIII."] * 14


def verdict(game, keys, late_garbage=0):
    after = game.copy()
    for key in keys.split():
        after.press(key)
    lock = after.last_lock
    played = Target(lock.cells, lock.spin, "hold" in keys)
    view = BoardView(game.well, game.status())
    return mistake_in(Decision(0, view, game, played, game.tick, late_garbage))


def duel(board, queue, rules="modern", waiting=0, hole=0, **more):
    game = Game(rules, board=board, queue=queue, versus=True, **more)
    game.receive(waiting, hole)
    return game


@pytest.mark.parametrize(
    ("board", "queue", "keys", "reason"),
    [
        (["IIIII.....", "IIIII....."], "OSZOSZ", "drop", "Leaves an overhang"),
        (["IIII.IIII."] * 2, "OLJTSZ", "drop", "Makes 2 holes"),
        (WELL, "OLJTSZ", "right_wall drop", "Covers the well"),
        (WELL, "ILJOSZ", "drop", "Misses a quad"),
        (T_SLOT, "TLJOSZ", "right_wall drop", "Misses a T-spin double"),
        (T_SLOT, "OLTJSZ", "drop", "Makes a hole and spoils the T-spin slot"),
    ],
)
def test_a_mistake_has_its_reason(board, queue, keys, reason):
    assert verdict(duel(board, queue), keys).reason.text == reason


@pytest.mark.parametrize(
    ("kind", "spin", "rows", "words"),
    [
        ("S", "mini", 2, "Misses an S-spin double"),
        ("J", "mini", 3, "Misses a J-spin triple"),
        ("T", "mini", 1, "Misses a T-spin mini single"),
        ("L", "none", 3, "Misses a triple"),
        ("O", "none", 2, "Misses an attack of 5 rows"),
    ],
)
def test_a_missed_clear_is_named(kind, spin, rows, words):
    placement = SimpleNamespace(kind=kind, spin=spin, rows=rows, attack=5)
    assert _missed_clear(SimpleNamespace(placement=placement, bits=1)).text == words


def test_two_faults_are_codes_with_values_and_each_is_translated_whole():
    reason = verdict(duel(T_SLOT, "OLTJSZ"), "drop").reason
    first, second = reason.values["first"], reason.values["second"]
    assert (first.code, first.values, second.code) == ("makes_holes", {"count": 1}, "spoils_t_slot")
    with speaking_made_up():
        assert say(reason).startswith(f"{made_up(first.text)} · {made_up(second.text)}")


@pytest.mark.parametrize(
    ("board", "queue", "keys"),
    [
        (FLAT, "OLJTSZ", "drop"),
        (WELL, "ILJOSZ", "cw right_wall drop"),
        (WELL, "OLJTSZ", "left left drop"),
        (WELL, "IOJLTZ", "hold left left drop"),
        (T_SLOT, "TLJOSZ", "cw floor cw drop"),
    ],
)
def test_a_sound_move_is_not_marked(board, queue, keys):
    assert verdict(duel(board, queue), keys) is None


def test_the_better_move_is_the_spin_with_its_keys():
    mistake = verdict(duel(T_SLOT, "TLJOSZ"), "right_wall drop")
    assert mistake.better.cells == ((18, 3), (18, 4), (18, 5), (19, 4))
    assert (mistake.better.spin, mistake.better.rows, mistake.better.attack) == ("full", 2, 4)
    assert mistake.better.keys[-1] == "drop"


def test_keeping_an_i_is_fine_until_garbage_waits():
    board, keys = TALL[:8], "hold left_wall drop"
    assert verdict(duel(board, "IOJLTZ"), keys) is None
    mistake = verdict(duel(board, "IOJLTZ", waiting=6), keys)
    assert mistake.reason.text == "Misses a quad and leaves 4 rows of garbage uncancelled"


def test_a_move_that_answers_garbage_which_came_after_the_piece_is_forgiven():
    game, keys = duel(TALL[:8], "LOJSZO"), "ccw right_wall drop"
    assert verdict(game, keys)
    assert verdict(game, keys, late_garbage=8) is None


def test_topping_out_is_a_blunder_unless_nothing_could_have_helped():
    tower = ["...IIII..."] * 19
    mistake = verdict(duel(tower, "OLJTSZ"), "drop")
    assert (mistake.reason.text, mistake.grade) == ("Tops out", "blunder")
    assert verdict(duel(["IIII.IIII."] * 18, "OOOOOO", waiting=20), "drop") is None


@pytest.mark.parametrize("mode", ["sprint", "zen", "survival"])
def test_a_spin_is_not_asked_for_where_attack_is_not_the_goal(mode):
    keys = "cw floor drop"
    assert "T-spin" in verdict(duel(T_SLOT, "TLJOSZ"), keys).reason.text
    mistake = verdict(Game("modern", board=T_SLOT, queue="TLJOSZ", mode=mode), keys)
    assert mistake is None or "spin" not in mistake.reason.text


def test_a_streak_matters_in_a_duel_and_not_in_a_sprint():
    board, queue = ["IIIIIIII..", "IIIIIIII..", *TALL[:4]], "OLJIZS"
    games = duel(board, queue, "league"), Game("league", board=board, queue=queue, mode="sprint")
    for game in games:
        game.streaks = Streaks(back_to_back=4)
    in_duel, in_sprint = (verdict(game, "right_wall drop") for game in games)
    assert (in_duel.reason.text, in_sprint) == ("Breaks back-to-back", None)


def test_a_dig_keeps_the_hole_open():
    game = Game("modern", 1, queue="OLJTSZ", mode="dig")
    hole = game.rows()[10].index(".")
    mistake = verdict(game, "left_wall " + "right " * min(hole, 8) + "drop")
    assert mistake.reason.text == "Covers the garbage's hole"


def test_at_the_end_of_a_sprint_only_the_finish_counts():
    game = Game("modern", board=WELL, queue="ISZOSZ", mode="sprint")
    game.lines = 36
    assert verdict(game, "left_wall drop").reason.text == "Delays the finish"
    game = Game("modern", board=WELL, queue="SIZOSZ", mode="sprint")
    game.lines = 36
    assert verdict(game, "left_wall drop") is None


def test_the_last_seconds_of_a_timed_game_are_not_judged():
    game = Game("modern", board=WELL, queue="OLJTSZ", mode="ultra")
    assert verdict(game, "right_wall drop")
    game.tick = game.mode.ticks - 60
    assert verdict(game, "right_wall drop") is None


@pytest.mark.parametrize(("rules", "options"), [("classic", {}), ("modern", {"hold": False})])
def test_hold_is_not_suggested_where_there_is_none(rules, options):
    assert verdict(duel(WELL, "OILJSZ", waiting=4), "right_wall drop").better.hold
    game = duel(WELL, "OILJSZ", rules, waiting=4, options=options)
    assert not verdict(game, "right_wall drop").better.hold


@pytest.mark.parametrize(("rules", "seen"), [("classic", "OL"), ("league", "OLJTSZ")])
def test_what_could_not_be_seen_changes_no_verdict(rules, seen):
    def judged(queue, seed, hole):
        game = duel(WELL, queue, rules, waiting=3, hole=hole, seed=seed)
        mistake = verdict(game, "right_wall drop")
        return mistake.loss, mistake.reason, mistake.better

    first = judged(seen + "IIII", seed=1, hole=9)
    assert first == judged(seen + "SZSZ", seed=2, hole=0)
    assert first != judged(seen[:-1] + "I", seed=1, hole=9)
