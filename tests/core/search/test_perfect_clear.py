"""The perfect-clear solver, checked by playing on the real engine."""

from random import Random

import pytest

from tests.core.positions import ALL_RULES
from tetris_core import Game
from tetris_core.search.perfect_clear import solve
from tetris_core.search.placements import placements, route


def finish(search):
    try:
        while True:
            next(search)
    except StopIteration as end:
        return end.value


def played(game, solution):
    game = game.copy()
    for target in solution:
        for key in route(game, target).keys:
            game.press(key)
    return game


def can_clear(game, rows):
    """By pressing the keys of every placement, with none of the solver's shortcuts."""
    for placement in placements(game):
        if placement.cells[0][0] >= 20 - rows:
            after = game.copy()
            for key in placement.keys:
                after.press(key)
            if not after.well.bits or can_clear(after, rows - placement.rows):
                return True
    return False


@pytest.mark.parametrize("rules", ALL_RULES)
def test_it_finds_a_clear_exactly_when_trying_every_placement_does(rules):
    boards = [["XXX....XXX"] * 3, ["XXXXXX....", "XXXXX.....", "XXXXXXX..."], ["XX......XX"] * 2]
    random, found = Random(rules), []
    for board, queue in zip(boards * 3, ["IJJT", "TSZO", "LOLS"] + [""] * 6, strict=True):
        game = Game(rules, random.getrandbits(32), board=board, queue=queue)
        solution = finish(solve(game, len(board)))
        assert bool(solution) == can_clear(game, len(board)), (board, game.arrangement())
        assert not solution or played(game, solution).last_lock.perfect
        found.append(bool(solution))
    assert set(found) == {True, False}


def test_it_holds_only_where_the_rules_allow():
    board = ["XXXXXX...."]
    (only,) = finish(solve(Game("modern", board=board, queue="OI"), 1))
    assert only.hold
    no_hold = Game("modern", board=board, queue="OI", options={"hold": False})
    assert finish(solve(no_hold, 1)) is None


def test_it_spins_a_piece_under_an_overhang():
    game = Game("modern", board=["XX..XXXXXX", "X...XXXXXX", "XX.XXXXXXX"])
    assert finish(solve(game, 3)) is None  # Six cells are no number of pieces.
    game = Game("modern", board=["XXXX..XXXX", "XXX..XXXXX"], queue="SOO")
    solution = finish(solve(game, 2))
    assert route(game, solution[0]).keys[-2] in ("cw", "ccw", "flip")
    assert played(game, solution).last_lock.perfect


def test_it_starts_from_where_the_piece_is_and_keeps_to_the_rows():
    game = Game("modern", board=["XXXXXX...."], queue="IO")
    game.press("hold")
    assert finish(solve(game, 1)) is None
    assert finish(solve(Game("modern", board=["X........."] * 4, queue="I" * 9), 2)) is None


def test_a_long_search_pauses():
    search = solve(Game("modern", queue="SZ" * 6), 4)
    assert [next(search) for _ in range(200)] == [None] * 200
