"""Where `modern` pieces appear and can go, hold, levels, and losing."""

from fractions import Fraction
from math import ceil

import pytest
from msgspec.structs import replace

from testbed.placement_counts import counts
from tests.core.positions import (
    EMPTY,
    KINDS,
    cells,
    clear_two_rows,
    in_box,
    play,
    shifted,
    stack,
    state,
    top,
    with_piece,
)
from tetris_core import Game
from tetris_core.engine.well import Well

BLOCKED_AT_ROW_0 = ["...XXXX..."] * 20


def box_column(kind):
    return 4 if kind == "O" else 3


def after_lines(lines, **options):
    game = Game("modern", **options)
    return game.restored(game.well, replace(game.status(), lines=lines), game.private())


@pytest.mark.parametrize("kind", KINDS)
def test_a_piece_appears_above_the_rim_and_steps_down_if_it_can(kind):
    appears = shifted(in_box(kind, 0), -2, box_column(kind))
    assert max(row for row, _ in appears) == -1
    blocked, free = Game("modern", board=BLOCKED_AT_ROW_0, queue=kind), Game("modern", queue=kind)
    assert (cells(blocked), blocked.over) == (appears, False)
    assert (cells(free), free.score) == (shifted(appears, 1, 0), 0)


@pytest.mark.parametrize(("key", "quarters"), [("cw", 1), ("flip", 2), ("ccw", 3)])
@pytest.mark.parametrize("kind", KINDS)
def test_a_turn_rotates_the_box(kind, key, quarters):
    game = Game("modern", queue=kind)
    for turns in range(1, 5):
        rotation = turns * quarters % 4
        assert cells(play(game, key)) == shifted(in_box(kind, rotation), -1, box_column(kind))
        assert game.piece.rotation == rotation


def test_no_kick_leaves_the_top_of_the_hidden_rows():
    board = [EMPTY, *["XXXXXXXXX."] * 39]
    game = Game("modern", queue="I")
    flat = replace(game.piece, cells=((-20, 3), (-20, 4), (-20, 5), (-20, 6)))
    well = Well.parse(board)
    game = game.restored(well, replace(game.status(), piece=flat), game.private())
    assert not game.press("cw")
    assert not game.press("ccw")


def test_placement_counts_match_cobra_movegen():
    assert counts(3) == (17, 153, 5_266)


def test_five_previews():
    game = Game("modern", queue="TIOSZJL")
    assert game.previews == "IOSZJ"
    assert play(game, "drop").previews == "OSZJL"


def test_hold_works_once_a_piece():
    game = play(Game("modern", queue="TIOS"), "hold")
    assert (game.piece.kind, game.hold, game.previews[:2], game.pieces) == ("I", "T", "OS", 0)
    before = state(game)
    assert not game.press("hold")
    assert state(game) == before
    play(game, "drop hold")
    assert (game.piece.kind, game.hold, game.previews[0]) == ("T", "O", "S")


def test_the_piece_that_comes_out_of_hold_starts_afresh():
    game = play(Game("modern", queue="TIO"), "cw left floor hold left_wall drop floor")
    play(game, "right left " * 7 + "29 hold")
    assert game.piece == Game("modern", queue="T").piece
    assert top(play(game, "59")) == -1
    assert top(play(game, "1")) == 0
    assert play(game, "right_wall floor " + "left right " * 7 + "29").pieces == 1


def test_drops_pay_the_same_at_any_level():
    assert play(after_lines(50, queue="O"), "down down floor").score == 19
    assert play(after_lines(50, queue="O"), "down drop").score == 1 + 2 * 18


def test_the_level_rises_every_ten_rows():
    game = Game("modern", queue="O" * 50)
    assert [clear_two_rows(game).level for _ in range(10)] == [1, 1, 1, 1, 2, 2, 2, 2, 2, 3]


@pytest.mark.parametrize("level", range(1, 31))
def test_the_level_table_follows_its_formula(level):
    seconds = (Fraction(8, 10) - Fraction(7, 1000) * (level - 1)) ** (level - 1)
    rows_a_tick = min(1 / (60 * seconds), 20)
    game = after_lines(10 * (level - 1), queue="O")
    assert game.level == level
    assert game.rules.gravity.gain(level, 1, 0, False) == ceil(rows_a_tick * game.rules.gravity.row)
    ticks = max(1, int(Fraction(21, 2) / rows_a_tick))
    assert top(play(game, str(ticks))) == min(18, -1 + int(ticks * rows_a_tick))


def test_level_1_is_exactly_60_ticks_a_row_and_turning_does_not_delay_it():
    game = Game("modern", queue="O")
    for tick in range(1, 19 * 60 + 1):
        assert top(play(game, "cw 1")) == -1 + tick // 60


def test_a_starting_speed_is_a_floor():
    assert top(play(Game("modern", queue="O", speed=20), "30")) == -1 + 10
    assert top(play(after_lines(200, queue="O", speed=2), "1")) == 18


def test_losing_when_the_new_piece_overlaps_the_stack():
    game = play(Game("modern", board=["....XX...."] * 19, queue="OO"), "drop")
    assert (game.outcome, game.rows()[0]) == ("topped_out", "....OO....")


def test_losing_when_the_piece_from_hold_overlaps_the_stack():
    game = Game("modern", board=["...X......"] * 21, queue="OT")
    assert not game.over
    assert play(game, "hold").over


@pytest.mark.parametrize(("height", "over"), [(19, False), (20, True)])
def test_losing_when_a_piece_locks_wholly_above_the_rim(height, over):
    game = Game("modern", board=["XXXXXX...."] * height, queue="OO")
    assert play(game, "left_wall drop").over == over


def test_a_lock_above_the_rim_that_clears_does_not_lose():
    game = play(Game("modern", board=["XXX....XXX", *["XXXXXXXXX."] * 20], queue="II"), "drop")
    assert (game.lines, game.over) == (1, False)


def test_a_piece_slides_under_an_overhang():
    game = Game("modern", board=["XX........", EMPTY, EMPTY])
    game = with_piece(game, "O", 0, {(18, 4), (18, 5), (19, 4), (19, 5)})
    assert stack(play(game, "left_wall drop")) == ["XX........", "OO........", "OO........"]


def test_printing_shows_hidden_rows_that_are_in_use():
    lines = str(Game("modern", board=["XXXX.XXXXX"], queue="T")).split("\n")
    assert lines == ["....t.....", "...ttt....", *[EMPTY] * 18, "XXXX.XXXXX"]
