import dataclasses

import pytest

from tetris_core.engine.well import Well
from tetris_core.search import grid
from tetris_core.search.evaluation import Weights, evaluate, t_slot

NOTHING = Weights(*[0] * 12)


def bits(*rows):
    return Well.parse(rows).bits


def count(feature, *rows, raised=0):
    return evaluate(bits(*rows), dataclasses.replace(NOTHING, **{feature: 1}), raised)


CAVES = (
    "XX....X...",
    "X.....X...",
    "X.XX..X.XX",
    "XX.XXXXXX.",
)


@pytest.mark.parametrize(
    ("feature", "expected"),
    [("hole", 4), ("overhang", 1), ("holed_row", 3), ("covering", 3), ("height", 4), ("high", 0)],
)
def test_holes_are_counted(feature, expected):
    assert count(feature, *CAVES) == expected


def test_edges_are_counted_beyond_the_two_that_every_row_has():
    assert count("edge", "X.X.XX..XX", "XXXXXXXXX.") == 4


def test_the_open_column_is_neither_bump_nor_pit():
    rows = ("X.X.......", "X.X.......", "X.XXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX.")
    assert count("quad_row", *rows) == 2
    assert count("pit", *rows) == 2
    assert count("bump", *rows) == 3 + 3 + 2
    assert count("cliff", *rows) == 1 + 1


def test_garbage_counts_towards_danger():
    assert count("high", *["X........."] * 9, raised=7) == 6
    assert count("too_high", *["X........."] * 9, raised=7) == 2


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (("XXXX......", "XXX...XXXX", "XXXX.XXXXX"), ("...XXX....", "....X.....")),
        (("..XXXXXXXX", "...XXXXXXX", "X.XXXXXXXX"), ("XXX.......", ".X........")),
        (("XXX...XXXX", "XXXX.XXXXX"), ()),
        (("XXXX.XXXXX", "XXX...XXXX", "XXXX.XXXXX"), ()),
        (("X.........", "..XXXXXXX.", ".XXXXXXXXX"), ()),
    ],
    ids=["roof on the left", "roof on the right", "no roof", "two roofs", "across the wall"],
)
def test_t_slots(rows, expected):
    well = bits(*rows)
    assert t_slot(well, grid.shadow(well)) == bits(*expected)


def test_a_ready_slot_is_judged_as_if_it_had_been_played():
    weights = dataclasses.replace(NOTHING, hole=-1, slots=(10, 20, 30))
    assert evaluate(bits("XXXX......", "XXX...XXXX", "XXXX.XXXXX"), weights, spins=True) == 30
    assert evaluate(bits("XXXX......", "XXX...XXX.", "XXXX.XXXXX"), weights, spins=True) == 19
    assert evaluate(bits("XXXX......", "XXX...XXXX", "XXXX.XXXXX"), weights, spins=False) == -1


def test_full_rows_vanish_as_they_do_in_the_well():
    well = Well.parse(["XXXXXXXXXX", ".XXXXXXXXX", "XXXXXXXXXX", "XXXXXXXXX."])
    assert (
        grid.without_rows(well.bits, grid.full_rows(well.bits))
        == well.place_and_clear(0, 0)[0].bits
    )
