"""Falling, locking, clearing, scoring and losing, which the three classic rule sets share."""

import pytest

from tests.core.positions import (
    CLASSIC_RULES,
    EMPTY,
    KINDS,
    cells,
    drop_upright_i,
    play,
    stack,
    state,
    top,
)
from tetris_core import Game, Match

pytestmark = pytest.mark.parametrize("rules", CLASSIC_RULES)


@pytest.mark.parametrize("kind", KINDS)
def test_a_locked_piece_leaves_its_colour_and_the_next_appears_at_once(rules, kind):
    game = play(Game(rules, queue=kind + "O"), "floor")
    where = cells(game)
    game.press("drop")
    assert game.rows() == [
        "".join(kind if (row, column) in where else "." for column in range(10))
        for row in range(20)
    ]
    assert (game.piece.kind, top(game), game.pieces, game.tick) == ("O", 0, 1, 0)


def test_moves_to_the_walls_and_the_floor_never_lock(rules):
    game = Game(rules, queue="O")
    assert cells(play(game, "left_wall left left_wall")) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    play(game, "right_wall right floor floor")
    assert cells(game) == {(18, 8), (18, 9), (19, 8), (19, 9)}
    assert game.pieces == 0


def test_a_blocked_down_locks_and_pays_nothing(rules):
    game = play(Game(rules, queue="O"), "down " * 18)
    assert (game.pieces, game.score) == (0, 18)
    game.press("down")
    assert (game.pieces, game.score, game.last_lock.by_itself) == (1, 18, False)


def test_a_blocked_gravity_step_locks_and_moving_does_not_delay_it(rules):
    game = play(Game(rules, queue="O"), f"{18 * 60} 59 left")
    assert (top(game), game.pieces) == (18, 0)
    game.advance(1)
    assert (game.pieces, game.score, game.last_lock.by_itself) == (1, 0, True)


@pytest.mark.parametrize(("keys", "score"), [("floor", 18), ("drop", 36), ("down down drop", 34)])
def test_drop_points(rules, keys, score):
    assert play(Game(rules, queue="O"), keys).score == score


@pytest.mark.parametrize(
    ("rows", "points", "attack"), [(1, 100, 0), (2, 400, 1), (3, 900, 2), (4, 1600, 4)]
)
def test_clears_pay_the_same_at_any_level_and_in_any_chain(rules, rows, points, attack):
    board = [".XXXXXXXX."] * (4 - rows) + [".XXXXXXXXX"] * rows
    game = Game(rules, board=board, queue="I", score=10_000)
    lock = drop_upright_i(game, 0).last_lock
    assert (lock.rows, lock.points, lock.attack, game.lines) == (rows, points, attack, rows)
    # An I falls 16 rows upright. One that appears flat is turned after two steps at 1 point each.
    assert game.score - 10_000 - points - 2 * lock.dropped == (0 if rules == "classic" else 2)


def test_there_is_no_bonus_for_chains_or_an_empty_well(rules):
    game = Game(rules, board=[".XXXXXXXXX"] * 12, queue="III")
    for _ in range(3):
        lock = drop_upright_i(game, 0).last_lock
        assert (lock.points, lock.attack, lock.spin) == (1600, 4, "none")
    assert stack(game) == []


def test_rows_above_a_clear_move_down_as_they_are(rules):
    board = [
        ".T.......Z",
        ".JJJLLLSSS",
        ".X.XXXXXXX",
        ".XXXXXXXXX",
    ]
    game = drop_upright_i(Game(rules, board=board, queue="I"), 0)
    assert game.rows() == [EMPTY] * 18 + ["IT.......Z", "IX.XXXXXXX"]
    assert game.last_lock.cleared == (17, 19)


@pytest.mark.parametrize(
    ("score", "gain"),
    [(0, 20), (1999, 20), (2000, 39), (20_000, 210), (39_999, 381), (40_000, 400), (10**6, 400)],
)
def test_the_speed_curve_keeps_its_remainder(rules, score, gain):
    game = Game(rules, queue="O", score=score)
    assert game.rows_per_second == pytest.approx(1 + 19 * min(score // 2000, 20) / 20)
    for tick in range(1, 18 * 1200 // gain + 1):
        game.advance(1)
        assert top(game) == tick * gain // 1200


def test_down_and_floor_leave_the_remainder_alone(rules):
    game = play(Game(rules, queue="O"), "50 down 9")
    assert top(game) == 1
    assert top(play(game, "1")) == 2
    assert play(game, "50 floor 9").pieces == 0
    assert play(game, "1").pieces == 1


def test_a_new_piece_starts_from_nothing(rules):
    game = play(Game(rules, queue="OO"), "59 drop 59")
    assert top(game) == 0
    assert top(play(game, "1")) == 1


@pytest.mark.parametrize(("speed", "score", "rows"), [(10, 0, 5), (20, 0, 10), (2, 40_000, 10)])
def test_the_slider_is_a_floor(rules, speed, score, rows):
    assert top(play(Game(rules, queue="O", speed=speed, score=score), "30")) == rows


def test_the_slider_moves_during_play(rules):
    match = Match(rules, seats=1)
    match.advance(30)  # Half a row.
    match.set_speed(0, 10)
    match.advance(2)
    assert top(match.games[0]) == 0
    match.advance(1)
    assert top(match.games[0]) == 1


def test_the_game_is_over_when_the_next_piece_does_not_fit(rules):
    game = play(Game(rules, queue="O" * 11), "drop " * 9)
    assert not game.over
    game.press("drop")
    assert (game.over, game.outcome, game.pieces) == (True, "topped_out", 10)
    before = state(game)
    game.receive(1, hole=0)
    assert state(play(game, "left drop 100")) == before


def test_a_full_column_elsewhere_does_not_end_the_game(rules):
    assert not play(Game(rules, queue="O" * 11), "left_wall drop " * 10).over


def test_printing(rules):
    game = play(Game(rules, board=["XXX...TTTX"], queue="O"), "down")
    assert str(game).split("\n") == [EMPTY, "....oo....", "....oo....", *[EMPTY] * 16, "XXX...TTTX"]
