"""The shapes and turns of `classic`, `bricks` and `centered`."""

import pytest

from tests.core.positions import CLASSIC_RULES, KINDS, cells, drawn, play, shifted, state, top
from tetris_core import Game

OFFSETS = {
    "classic": {
        "I": {(-1, 0), (0, 0), (1, 0), (2, 0)},
        "O": {(0, 0), (0, 1), (1, 0), (1, 1)},
        "T": {(-1, 0), (0, 0), (0, 1), (1, 0)},
        "S": {(0, -1), (0, 0), (-1, 0), (-1, 1)},
        "Z": {(-1, -1), (-1, 0), (0, 0), (0, 1)},
        "J": {(-2, 0), (-1, 0), (0, 0), (0, -1)},
        "L": {(-2, 0), (-1, 0), (0, 0), (0, 1)},
    },
    "bricks": {
        "I": {(0, -1), (0, 0), (0, 1), (0, 2)},
        "O": {(0, 0), (0, 1), (1, 0), (1, 1)},
        "T": {(0, -1), (0, 0), (0, 1), (1, 0)},
        "S": {(0, 1), (0, 0), (1, 0), (1, -1)},
        "Z": {(0, -1), (0, 0), (1, 0), (1, 1)},
        "J": {(0, -1), (0, 0), (0, 1), (1, 1)},
        "L": {(0, -1), (0, 0), (0, 1), (1, -1)},
    },
}
MATRICES = {
    "I": "####",
    "O": "##/##",
    "T": ".#./###",
    "S": ".##/##.",
    "Z": "##./.##",
    "J": "#../###",
    "L": "..#/###",
}
INTO_THE_OPEN = "down " * 5


def anticlockwise(shape):
    return {(-column, row) for row, column in shape}


def clockwise(shape):
    return {(column, -row) for row, column in shape}


def pivot_row(shape):
    return -min(row for row, _ in shape)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rules", OFFSETS)
def test_a_piece_appears_with_its_pivot_in_column_4_and_its_top_in_row_0(rules, kind):
    game, shape = Game(rules, queue=kind), OFFSETS[rules][kind]
    assert (game.piece.kind, game.piece.rotation) == (kind, 0)
    assert cells(game) == shifted(shape, pivot_row(shape), 4)


@pytest.mark.parametrize(("key", "turn", "step"), [("cw", clockwise, 1), ("ccw", anticlockwise, 3)])
@pytest.mark.parametrize(
    ("rules", "kind"), [*(("classic", k) for k in "ITSZJL"), *(("bricks", k) for k in "TJL")]
)
def test_four_states_about_the_pivot(rules, kind, key, turn, step):
    game, shape = play(Game(rules, queue=kind), INTO_THE_OPEN), OFFSETS[rules][kind]
    row = pivot_row(shape) + 5
    for turns in range(1, 5):
        shape = turn(shape)
        assert game.press(key)
        assert cells(game) == shifted(shape, row, 4)
        assert game.piece.rotation == turns * step % 4


def test_the_classic_l_turned_anticlockwise():
    game = play(Game("classic", queue="L"), "ccw")
    assert cells(game) == shifted({(0, -2), (0, -1), (0, 0), (-1, 0)}, 2, 4)


@pytest.mark.parametrize("key", ["cw", "ccw"])
@pytest.mark.parametrize("rules", OFFSETS)
def test_o_never_turns(rules, key):
    game = play(Game(rules, queue="O"), INTO_THE_OPEN + key)
    assert (cells(game), game.piece.rotation) == ({(5, 4), (5, 5), (6, 4), (6, 5)}, 0)


@pytest.mark.parametrize("back", ["cw", "ccw"])
@pytest.mark.parametrize("there", ["cw", "ccw"])
@pytest.mark.parametrize("kind", "ISZ")
def test_either_key_swaps_the_two_states_of_a_brick(kind, there, back):
    game, shape = play(Game("bricks", queue=kind), INTO_THE_OPEN + there), OFFSETS["bricks"][kind]
    assert (cells(game), game.piece.rotation) == (shifted(anticlockwise(shape), 5, 4), 1)
    play(game, back)
    assert (cells(game), game.piece.rotation) == (shifted(shape, 5, 4), 0)


@pytest.mark.parametrize("key", ["cw", "ccw"])
@pytest.mark.parametrize("kind", KINDS)
def test_centered_turns_the_matrix_and_keeps_its_centre(kind, key):
    lines = MATRICES[kind].split("/")
    shape, height, width = drawn(MATRICES[kind]), len(lines), len(lines[0])
    row, column = 0, 5 - width // 2
    game = Game("centered", queue=kind)
    assert cells(game) == shifted(shape, row, column)
    start, row = play(game, INTO_THE_OPEN).piece, 5
    for _ in range(4):
        if key == "ccw":
            shape = {(width - 1 - c, r) for r, c in shape}
        else:
            shape = {(c, height - 1 - r) for r, c in shape}
        row, column = row + height // 2 - width // 2, column + width // 2 - height // 2
        height, width = width, height
        assert cells(play(game, key)) == shifted(shape, row, column)
    assert game.piece == start


def test_classic_may_turn_into_the_hidden_rows():
    game = play(Game("classic", queue="I"), "cw cw")
    assert cells(game) == {(-1, 4), (0, 4), (1, 4), (2, 4)}


@pytest.mark.parametrize("rules", ["bricks", "centered"])
def test_the_top_of_the_visible_well_is_a_wall(rules):
    game = Game(rules, queue="I")
    for _ in range(2):
        assert not game.press("ccw")
        game.press("down")
    assert game.press("ccw")
    assert top(game) == 0


@pytest.mark.parametrize("rules", CLASSIC_RULES)
@pytest.mark.parametrize("wall", ["left_wall", "right_wall", "floor"])
def test_there_are_no_kicks_off_walls_or_floor(rules, wall):
    game = play(Game(rules, queue="I"), INTO_THE_OPEN)
    if (rules == "classic") == (wall == "floor"):  # Only the classic I appears upright.
        game.press("cw")
    before = state(play(game, wall))
    assert not game.press("cw")
    assert not game.press("ccw")
    assert state(game) == before


@pytest.mark.parametrize("rules", CLASSIC_RULES)
def test_a_move_onto_a_locked_cell_does_nothing(rules):
    game = Game(rules, board=["XXXX.XXXXX"] * 6, queue="I")
    play(game, {"classic": "", "bricks": "down down cw", "centered": "down down cw left"}[rules])
    before = state(play(game, "floor"))
    assert cells(game) == {(16, 4), (17, 4), (18, 4), (19, 4)}
    for key in ("left", "right", "left_wall", "right_wall", "cw", "ccw", "floor"):
        assert not game.press(key)
    assert state(game) == before


@pytest.mark.parametrize("rules", CLASSIC_RULES)
def test_one_preview_no_hold_and_no_half_turn(rules):
    game = play(Game(rules, queue="TIO"), INTO_THE_OPEN)
    before = state(game)
    assert not game.press("hold")
    assert not game.press("flip")
    assert state(game) == before
    assert game.previews == "I"
