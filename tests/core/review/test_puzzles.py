"""Which mistakes become puzzles, and which moves fix one."""

import pytest

from tetris_core.engine.game import Game
from tetris_core.engine.setup import Setup
from tetris_core.engine.view import BoardView
from tetris_core.review.decisions import Decision
from tetris_core.review.moments import Moment
from tetris_core.review.puzzles import Candidate, Puzzle, next_worst
from tetris_core.search.placements import Target
from tetris_core.translation import phrase
from tetris_core.words.coaching import plain_fault


def square_at(row, column):
    cells = tuple((row + down, column + across) for down in (0, 1) for across in (0, 1))
    return Target(cells, "none", False)


def puzzle_on(*board):
    game = Game("classic", board=board, queue="OO")
    view, played = BoardView(game.well, game.status()), square_at(17, 3)
    moment = Moment.of(Decision(0, view, game, played, 0, 0))
    return Puzzle.of(Setup.newest("classic"), moment, square_at(18, 0), phrase("any", "Any"))


@pytest.mark.parametrize("column", [0, 8])
def test_any_move_that_is_about_as_good_fixes_it(column):
    assert puzzle_on("....XX....").fault_in(square_at(18, column)) is None


def test_another_bad_move_is_told_its_own_fault():
    puzzle, move = puzzle_on("....I.I...", "....I.I..."), square_at(16, 5)
    assert plain_fault(puzzle.fault_in(move), puzzle.sketch(move)).text == "That made 2 holes."


def test_a_sketch_marks_new_holes_but_none_under_a_row_that_clears():
    assert puzzle_on("....XX....").sketch(square_at(17, 3)).holes == ((19, 3),)
    clearing = puzzle_on("XXX..XXXXX", "XXX..XXXXX", "XXX.XXXXX.")
    assert clearing.sketch(square_at(17, 3)).holes == ()


def test_the_worst_come_first_but_from_different_boards_and_hopeless_ones_last():
    worst, nearby, slight = Candidate(20, 30, True), Candidate(15, 31, True), Candidate(4, 5, True)
    hopeless, taken = Candidate(25, 50, False), []
    while chosen := next_worst([slight, worst, nearby, hopeless], taken):
        taken.append(chosen)
    assert taken == [worst, slight, nearby, hopeless]
