"""Spins, points, attack, combos, back-to-back and perfect clears in `modern`."""

import pytest

from tests.core.positions import cells, clear_two_rows, drop_upright_i, play, stack, t_at
from tetris_core import Game
from tetris_core.engine import scoring
from tetris_core.engine.rules import rule_set
from tetris_core.engine.scoring import Streaks

DOUBLE_SLOT = "XXXX...... XXX...XXXX XXXX.XXXXX"
TRIPLE_SLOT = "XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX"
OPEN_LEFT = ".XXXXXXXXX"
LEFTOVER = "X.XXXXXXXX"

TABLE = [
    ("none", 0, 0, 0),
    ("none", 1, 100, 0),
    ("none", 2, 300, 1),
    ("none", 3, 500, 2),
    ("none", 4, 800, 4),
    ("mini", 0, 100, 0),
    ("mini", 1, 200, 0),
    ("mini", 2, 400, 1),
    ("full", 0, 400, 0),
    ("full", 1, 800, 2),
    ("full", 2, 1200, 4),
    ("full", 3, 1600, 6),
]


def award(rows, spin, perfect, before):
    return scoring.award(rule_set("modern").scoring, rows, spin, perfect, False, before)


def judged(game):
    lock = game.last_lock
    return lock.spin, lock.rows, lock.points, lock.attack


def test_a_t_spin_double():
    game = play(t_at(DOUBLE_SLOT, 1, 4, 1), "cw drop")
    assert judged(game) == ("full", 2, 1200, 4)
    assert (game.score, stack(game)) == (1200, ["XXXX......"])


def test_a_t_spin_double_played_from_the_top():
    game = play(Game("modern", board=DOUBLE_SLOT.split(), queue="T"), "cw floor cw 30")
    assert judged(game) == ("full", 2, 1200, 4)


def test_a_mini_on_the_second_offset_with_the_wall_as_two_corners():
    game = play(t_at(OPEN_LEFT, 0, 1, 1), "cw")
    assert cells(game) == {(17, 0), (18, 0), (18, 1), (19, 0)}
    assert judged(play(game, "drop")) == ("mini", 1, 200, 0)


def test_a_triple_on_the_fifth_offset():
    game = play(t_at(TRIPLE_SLOT, 0, 2, 3), "cw")
    assert cells(game) == {(17, 1), (18, 1), (18, 2), (19, 1)}
    assert judged(play(game, "drop")) == ("full", 3, 1600, 6)


def test_the_fifth_offset_makes_a_full_spin_of_what_would_be_a_mini():
    game = t_at("XX........ X......... X.XXXXXXXX X..XXXXXXX X..XXXXXXX", 0, 2, 3)
    assert judged(play(game, "cw drop")) == ("full", 2, 1200, 4)


def test_the_fifth_offset_of_a_half_turn_does_not():
    board = """
        XXXX.XXXX.
        XXX..XXXX.
        XXX..XXXX.
        XXXX..XXX.
        XXXX.XXXX.
    """
    game = play(t_at(board, 1, 4, 1), "flip")
    assert cells(game) == {(15, 4), (16, 3), (16, 4), (17, 4)}
    # It is not resting there, so ask what a lock in place would be.
    assert game.rules.spins.judge(game.position, game.well, game.private().last_move) == "mini"


def test_the_floor_counts_as_two_corners():
    game = play(t_at("..X....... ...XXXXXXX", 1, 0, 1), "ccw")
    assert cells(game) == {(18, 1), (19, 0), (19, 1), (19, 2)}
    assert judged(play(game, "drop")) == ("mini", 1, 200, 0)


def test_a_spin_that_clears_nothing_still_scores():
    game = t_at("XXXX...... XXX...XXX. XXXX.XXXX.", 1, 4, 1)
    assert judged(play(game, "cw drop")) == ("full", 0, 400, 0)


def test_two_corners_are_no_spin():
    game = t_at("XXX...XXXX XXXX.XXXXX", 1, 4, 1)
    assert judged(play(game, "cw drop"))[:2] == ("none", 2)


@pytest.mark.parametrize("keys", ["drop", "floor drop", "down down 30", "120 30"])
def test_falling_a_row_loses_the_spin(keys):
    game = play(t_at("X......... X..XXXXXXX X.XXXXXXXX", 0, 1, 3), "cw")
    assert judged(play(game, keys))[:2] == ("none", 2)  # Although it ends between three corners.


def test_refused_moves_and_empty_drops_keep_the_spin():
    game = play(t_at(DOUBLE_SLOT, 1, 4, 1), "cw left right down floor drop")
    assert judged(game)[0] == "full"


def test_only_a_t_spins():
    game = play(Game("modern", board=["XXXX..XXXX"] * 3, queue="O"), "floor cw drop")
    assert judged(game) == ("none", 2, 300, 1)


@pytest.mark.parametrize(("spin", "rows", "points", "attack"), TABLE)
def test_the_table(spin, rows, points, attack):
    assert award(rows, spin, False, Streaks())[:2] == (points, attack)


@pytest.mark.parametrize(("spin", "rows", "points", "attack"), TABLE)
def test_what_earns_keeps_and_ends_back_to_back(spin, rows, points, attack):
    hard = rows == 4 or (rows > 0 and spin != "none")
    result = award(rows, spin, False, Streaks(0, back_to_back=1))
    assert result[:2] == ((1.5 * points, attack + 1) if hard else (points, attack))
    assert result.streaks.back_to_back == (2 if hard else 1 if rows == 0 else 0)
    assert award(rows, spin, False, Streaks()).streaks.back_to_back == hard


@pytest.mark.parametrize(
    ("rows", "points", "attack"),
    [(1, 100 + 800, 10), (2, 300 + 1200, 11), (3, 500 + 1800, 12), (4, 800 + 2000, 14)],
)
def test_a_perfect_clear_is_added(rows, points, attack):
    assert award(rows, "none", True, Streaks())[:2] == (points, attack)


def test_points_are_multiplied_by_the_level_and_attack_is_not():
    game = t_at(DOUBLE_SLOT, 1, 4, 1)
    game.lines = 60
    assert judged(play(game, "cw drop")) == ("full", 2, 7 * 1200, 4)


def test_a_back_to_back_spin_adds_the_plain_perfect_clear():
    assert award(2, "full", True, Streaks(0, 1))[:2] == (1800 + 1200, 4 + 1 + 10)


def test_three_tetrises_to_an_empty_well():
    game = Game("modern", board=[OPEN_LEFT] * 12, queue="III")
    assert [judged(drop_upright_i(game, 0))[2:] for _ in range(3)] == [
        (800, 4),
        (1200 + 50, 5),
        (1200 + 100 + 3200, 5 + 1 + 10),  # Still at level 1: the clear itself makes it 2.
    ]
    assert (game.level, game.last_lock.perfect, game.last_lock.back_to_back) == (2, True, True)


def test_a_lock_that_clears_nothing_ends_a_combo_and_keeps_back_to_back():
    game = Game("modern", board=[OPEN_LEFT] * 8, queue="IOI")
    play(drop_upright_i(game, 0), "drop")
    assert judged(drop_upright_i(game, 0)) == ("none", 4, 1200, 5)


def test_a_long_combo():
    game = Game("modern", board=["XXX....XXX"] * 15 + [LEFTOVER], queue="I" * 15)
    for combo, attack in enumerate([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5]):
        game.press("drop")
        level = 1 + combo // 10
        assert judged(game) == ("none", 1, (100 + 50 * combo) * level, attack)
        assert game.last_lock.combo == combo


def test_versus_stays_at_level_1_whatever_is_cleared():
    game = Game("modern", queue="O" * 40, versus=True)
    for _ in range(8):
        clear_two_rows(game)
    assert (game.lines, game.level, game.last_lock.points) == (16, 1, 300 + 1200)
