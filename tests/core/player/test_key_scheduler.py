import pytest

from tests.client.bots.sample_bots import play
from tetris_core import Game
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.search.placements import Target

ON_THE_TOWER = Target(((8, 0), (8, 1), (9, 0), (9, 1)), "none", hold=False)


def follow(game, scheduler):
    """Play until a piece locks or the scheduler needs a target. Returns each key and its tick."""
    pressed, pieces = [], game.pieces
    while game.pieces == pieces:
        if key := scheduler.next_key(game):
            pressed.append((game.tick, key))
            game.press(key)
        elif scheduler.needs_target(game):
            break
        else:
            game.advance(1)
    return pressed


@pytest.mark.parametrize("pps", [0.5, 1.45, 4, 30])
def test_it_holds_its_pace_even_between_whole_ticks(pps):
    game = Game("modern", seed=1)
    play(game, BuiltIn(LEVELS[4], seed=0), 20, pps)
    assert game.tick == pytest.approx(20 * 60 / pps, abs=1)


def test_keys_are_spread_over_the_time_for_a_piece():
    game, scheduler = Game("modern", queue="T"), KeyScheduler(pps=2)
    scheduler.aim(game, Target(((17, 0), (18, 0), (18, 1), (19, 0)), "none", hold=False))
    assert follow(game, scheduler) == [(10, "cw"), (20, "left_wall"), (30, "drop")]


def test_under_fast_gravity_it_steers_at_once():
    game, scheduler = (
        Game("classic", board=["X........."] * 10, queue="O", speed=20),
        KeyScheduler(pps=1),
    )
    scheduler.aim(game, ON_THE_TOWER)
    assert follow(game, scheduler) == [(0, "left_wall")]
    assert game.last_lock.cells == ON_THE_TOWER.cells


def test_a_spin_survives_the_wait_for_the_drop():
    game = Game("modern", board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="T", speed=20)
    scheduler = KeyScheduler(pps=0.5)
    scheduler.aim(game, Target(((18, 3), (18, 4), (18, 5), (19, 4)), "full", hold=False))
    follow(game, scheduler)
    assert (game.last_lock.spin, game.last_lock.rows) == ("full", 2)


def test_a_piece_that_is_not_where_it_should_be_gets_new_keys():
    game, scheduler = Game("modern", queue="IO"), KeyScheduler(pps=1)
    target = Target(((18, 3), (18, 4), (19, 3), (19, 4)), "none", hold=True)
    scheduler.aim(game, target)
    game.advance(scheduler.next_tick)
    game.press(scheduler.next_key(game))
    game.press("left_wall")
    assert [key for _, key in follow(game, scheduler)] == ["right", "right", "right", "drop"]
    assert game.last_lock.cells == target.cells


def test_a_target_that_gravity_has_spoiled_is_given_up():
    game, scheduler = Game("classic", board=["X........."] * 10, queue="O"), KeyScheduler(pps=1)
    scheduler.aim(game, ON_THE_TOWER)
    assert not scheduler.needs_target(game)
    game.advance(10 * 60)
    assert follow(game, scheduler) == []
    assert scheduler.needs_target(game)


def test_a_corrected_well_calls_for_a_new_target():
    game, scheduler = Game("classic", board=["X........."] * 10, queue="O"), KeyScheduler(pps=1)
    scheduler.aim(game, ON_THE_TOWER)
    assert scheduler.needs_target(
        Game("classic", board=[".........X", *["X........."] * 10], queue="O")
    )
