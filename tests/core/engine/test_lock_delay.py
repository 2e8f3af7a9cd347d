"""The `modern` lock delay."""

import random

import pytest

from tests.core.positions import KINDS, play, stack, top
from tetris_core import Game

FOURTEEN_MOVES = "left right " * 7
LEDGE = ["XXXXX....."] * 3


def resting(kind="O", board=()):
    return play(Game("modern", board=board, queue=kind), "floor")


def ticks_to_lock(game):
    ticks = 0
    while not game.pieces:
        game.advance(1)
        ticks += 1
    return ticks


def test_a_resting_piece_locks_after_30_ticks():
    game = resting()
    assert ticks_to_lock(game) == 30
    assert game.last_lock.by_itself


def test_a_piece_that_lands_by_gravity_gets_30_full_ticks():
    assert ticks_to_lock(Game("modern", queue="O")) == 19 * 60 + 30


def test_down_and_floor_neither_lock_nor_restart_the_timer():
    assert ticks_to_lock(play(resting(), "20 down floor down")) == 10


def test_drop_locks_at_once():
    assert play(resting(), "drop").pieces == 1


@pytest.mark.parametrize("key", ["left", "right", "left_wall", "right_wall", "cw", "ccw", "flip"])
def test_a_shift_or_turn_restarts_the_timer(key):
    assert ticks_to_lock(play(resting(), f"29 {key}")) == 30


def test_a_refused_move_restarts_nothing_and_spends_nothing():
    assert ticks_to_lock(play(resting(), "left_wall 20 " + "left left_wall " * 20)) == 10


def test_moves_before_the_first_touch_are_free():
    game = Game("modern", board=["....XX...."] * 19, queue="O")
    assert ticks_to_lock(play(game, FOURTEEN_MOVES + "left")) == 1  # It appeared resting.
    assert ticks_to_lock(play(Game("modern", queue="O"), FOURTEEN_MOVES * 3 + "floor")) == 30


def test_the_15th_restart_locks_at_the_end_of_its_tick():
    game = play(resting(), "29 left 29 right " * 7)
    assert ticks_to_lock(game.copy()) == 30
    assert ticks_to_lock(play(game, "29 left")) == 1


def test_a_slide_to_the_wall_spends_one_restart():
    assert ticks_to_lock(play(resting(), "left_wall right_wall " * 7)) == 30


def test_the_piece_still_moves_on_the_tick_that_locks_it():
    game = play(resting(), FOURTEEN_MOVES + "left right_wall 1")
    assert stack(game) == ["........OO"] * 2


def test_the_timer_pauses_in_the_air():
    game = play(resting(board=LEDGE), "20 right")
    assert ticks_to_lock(game) == 40 + 60 + 60 + 30


def test_a_spent_piece_that_rested_on_this_tick_is_dropped_and_locked():
    game = play(resting(board=LEDGE), FOURTEEN_MOVES + "right")
    score = game.score
    assert top(game) == 15
    play(game, "1")
    assert stack(game) == ["XXXXX.....", "XXXXXOO...", "XXXXXOO..."]
    assert game.score == score


def test_a_piece_spent_in_the_air_locks_when_it_next_rests():
    game = play(resting(board=LEDGE), "right 1 " + "right left " * 8 + "10")
    assert game.pieces == 0
    assert ticks_to_lock(play(game, "left right")) == 1


def test_a_new_lowest_row_refills_the_restarts():
    game = play(resting(board=LEDGE), FOURTEEN_MOVES + "right floor " + "right left " * 7)
    assert ticks_to_lock(game.copy()) == 30
    assert ticks_to_lock(play(game, "right")) == 1


def test_falling_back_to_the_same_row_refills_nothing():
    # Each pair of turns kicks the T off the floor and leaves it a row up.
    game = play(resting("T"), "cw ccw floor " * 7)
    assert ticks_to_lock(game.copy()) == 30
    assert ticks_to_lock(play(game, "cw")) == 1


def test_kicking_off_the_floor_without_ever_resting_cannot_stall():
    game = play(Game("modern", queue="I"), "down " * 18)
    for left in range(
        5, -1, -1
    ):  # Three moves a round, so the 15 last for five rounds after the first kick.
        assert (top(game), game.pieces) == (18, 0)
        play(game, "cw ccw left")
        assert top(game) == 16
        play(game, "1 down down" if left else "1")
    assert game.pieces == 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_player_who_keeps_a_piece_as_high_as_it_will_go_cannot_stall(kind):
    rng = random.Random(kind)
    for _ in range(8):
        board = ["".join(rng.choices("X...", k=9)) + "." for _ in range(rng.randrange(8))]
        game = Game("modern", board=board, queue=kind, speed=20)
        # 20 rows at 3 ticks each; and on each row, 15 restarts that each buy under 40 ticks.
        while not game.pieces and game.tick < 20 * (3 + 15 * 40):
            options = [play(game.copy(), keys) for keys in ("", "cw", "ccw", "flip", "cw ccw")]
            rng.shuffle(options)
            game = play(min(options, key=top), rng.choice(["3", "left 3", "right 3"]))
        assert game.pieces == 1, board
