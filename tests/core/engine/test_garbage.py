"""Receiving, cancelling and raising garbage, and the quickening of a long versus game."""

import pytest

from tests.core.positions import ALL_RULES, CLASSIC_RULES, drop_upright_i, play, stack, steer, top
from tetris_core import Game

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES)
before_league = pytest.mark.parametrize("rules", [*CLASSIC_RULES, "modern"])
O_ON_TOP = ["....OO...."] * 2
TETRIS = [".XXXXXXXXX"] * 4 + ["X.XXXXXXXX"]


def garbage(rows, hole):
    return ["X" * hole + "." + "X" * (9 - hole)] * rows


@every_rule_set
@pytest.mark.parametrize(("ticks", "risen"), [(29, 0), (30, 4)])
def test_rows_are_ready_30_ticks_after_they_are_sent(rules, ticks, risen):
    game = play(Game(rules, queue="O"), "7")
    game.receive(4, hole=2)
    assert (play(game, str(ticks)).pending, stack(game)) == (4, [])
    game.press("drop")
    assert (game.pending, stack(game)) == (4 - risen, O_ON_TOP + garbage(risen, 2))


@every_rule_set
def test_at_most_8_rows_rise_at_a_time_oldest_first(rules):
    game = Game(rules, queue="OO")
    game.receive(5, hole=0)
    game.receive(6, hole=9)
    play(game, "30 drop")
    assert (game.pending, stack(game)) == (3, O_ON_TOP + garbage(5, 0) + garbage(3, 9))
    game.press("drop")
    assert (game.pending, stack(game)) == (0, O_ON_TOP * 2 + garbage(5, 0) + garbage(6, 9))


@every_rule_set
def test_new_rows_wait_while_ready_ones_rise(rules):
    game = Game(rules, queue="O")
    game.receive(1, hole=0)
    play(game, "10").receive(2, hole=1)
    play(game, "20 drop")
    assert (game.pending, stack(game)) == (2, O_ON_TOP + garbage(1, 0))


@every_rule_set
def test_nothing_rises_on_a_lock_that_clears(rules):
    game = Game(rules, board=["XXXX..XXXX"], queue="O")
    game.receive(3, hole=0)
    play(game, "30 drop")
    assert (game.pending, stack(game)) == (3, ["....OO...."])


@before_league
def test_an_attack_cancels_the_oldest_rows(rules):
    game = Game(rules, board=TETRIS, queue="IO")
    game.receive(3, hole=7)
    game.receive(3, hole=8)
    lock = drop_upright_i(game, 0).last_lock
    assert (lock.attack, lock.sent, game.pending) == (4, 0, 2)
    assert stack(play(game, "30 drop")) == [*O_ON_TOP, "X.XXXXXXXX", *garbage(2, 8)]


@before_league
def test_only_the_rest_of_an_attack_is_sent(rules):
    game = Game(rules, board=TETRIS, queue="I")
    game.receive(1, hole=7)
    lock = drop_upright_i(game, 0).last_lock
    assert (lock.attack, lock.sent, game.pending) == (4, 3, 0)


@every_rule_set
@pytest.mark.parametrize(("rows", "over"), [(2, False), (3, True)])
def test_garbage_that_pushes_cells_past_the_hidden_rows_ends_the_game(rules, rows, over):
    game = Game(rules, board=["X........."] * 38, queue="OO")
    game.receive(rows, hole=5)
    assert play(game, "30 drop").over == over
    assert game.well.height == 40


@every_rule_set
def test_garbage_rises_before_the_next_piece_is_dealt(rules):
    game = Game(rules, board=["....XX...."] * 14, queue="OO")
    game.receive(8, hole=0)
    assert play(steer(game, 7), "30 drop").outcome == "topped_out"


def kept_alive_until(tick, rules, **options):
    game = Game(rules, queue="O" * 400, **options)
    while game.tick < tick - 1:
        steer(game, game.pieces % 5 * 2)
        game.advance(min(200, tick - 1 - game.tick))
        if game.tick < tick - 1:
            game.press("drop")
    return game


@before_league
def test_versus_gains_a_level_each_10_seconds_after_two_minutes(rules):
    game = kept_alive_until(130 * 60, rules, versus=True)
    by_score = 1 if rules == "modern" else game.score // 2000
    assert game.level == by_score
    assert play(game, "1").level == by_score + 1
    levels = [game.rules.gravity.level(0, 0, seconds * 60, True) for seconds in (0, 139, 140, 180)]
    assert [level - levels[0] for level in levels] == [0, 1, 2, 6]


@pytest.mark.parametrize("rules", CLASSIC_RULES)
def test_a_game_alone_does_not(rules):
    game = play(kept_alive_until(130 * 60, rules), "1")
    assert game.level == game.score // 2000


@pytest.mark.parametrize("rules", CLASSIC_RULES)
def test_the_classic_rule_sets_never_pass_20_rows_a_second(rules):
    game = Game(rules, queue="O", score=40_000, versus=True)
    game.tick = 10 * 60 * 60
    assert top(play(game, "30")) == 10
