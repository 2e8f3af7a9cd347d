"""A sprint's splits, from the boards that a player sees."""

from msgspec.structs import replace

from tetris_client.ui.boards.splits import Split, SplitTimer
from tetris_core import Game


def board(lines, tick, by_itself=False):
    game = Game("modern")
    game.press("drop")
    lock = replace(game.last_lock, by_itself=by_itself)
    return replace(game.status(), lines=lines, tick=tick, last_lock=lock)


def splits_of(*boards, best=(600, 1200), rows=10):
    timer = SplitTimer(rows, best)
    for status in boards:
        timer.update(status)
    return timer.splits


def test_each_is_timed_once_and_compared_while_the_best_has_one():
    boards = [board(0, 0), board(11, 569), board(11, 600), board(20, 1230, True), board(30, 1999)]
    assert splits_of(*boards) == [Split(10, 570, -30), Split(20, 1230, 30), Split(30, 2000, None)]


def test_a_clear_that_is_taken_back_is_timed_again():
    assert splits_of(board(9, 0), board(10, 99), board(9, 110)) == []
    assert splits_of(board(9, 0), board(10, 99), board(9, 110), board(10, 199))[0].ticks == 200


def test_splits_from_before_a_reconnection_are_not_made_up():
    assert splits_of(board(12, 900), board(20, 1199)) == [Split(20, 1200, 0)]


def test_a_mode_without_splits_has_none():
    assert splits_of(board(0, 0), board(40, 99), rows=0) == []
