import pytest

from tetris_core import Game
from tetris_core.engine.rules import RULE_SETS
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import CAUTIOUS, SPINNING, STACKING
from tetris_core.search.placements import route


def play(game, skill, pieces, seed=0):
    locks = []
    while len(locks) < pieces and not game.over:
        for key in route(game, best_target(game, skill, seed)).keys:
            game.press(key)
        locks.append(game.last_lock)
    return locks


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_keeps_the_well_low_under_every_rule_set(rules):
    game = Game(rules, seed=3)
    play(game, Skill(CAUTIOUS, depth=2, width=2), 100)
    assert game.pieces == 100
    assert game.well.height <= 10


def test_it_holds_to_reach_an_i():
    game = Game("modern", board=["XXXXXXXXX."] * 4, queue="SIZZ")
    assert play(game.copy(), Skill(STACKING, holds=True), 1)[0].rows == 4
    assert play(game.copy(), Skill(STACKING, holds=False), 1)[0].kind == "S"


def test_it_roofs_a_slot_for_the_t_that_it_sees_coming():
    game = Game("modern", board=["XXX...XXXX", "XXXX.XXXXX"], queue="LT")
    lock = play(game, Skill(SPINNING, depth=2, width=4), 2)[1]
    assert (lock.spin, lock.rows) == ("full", 2)


def test_it_clears_a_row_to_hold_off_garbage_that_would_top_it_out():
    game = Game("modern", board=["XXXXXXXX..", *["XXXX.XXXXX"] * 12], queue="O")
    game.receive(8, hole=0)
    game.advance(30)
    assert play(game, Skill(STACKING), 1)[0].rows == 1
    assert not game.over


def test_misjudgements_follow_the_seed():
    def well(seed):
        game = Game("modern", seed=1)
        play(game, Skill(CAUTIOUS, noise=300), 20, seed)
        return game.rows()

    assert well(1) == well(1)
    assert well(1) != well(2)
