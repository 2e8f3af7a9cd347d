"""Every kick, on a board that forces it.

The board is solid apart from the piece's own cells and the places under test. No board can hide
more than that, so an offset that loses to an earlier one there loses on every board.
"""

import re
from itertools import combinations

import pytest

from tests.core.positions import cells, in_box, shifted, with_piece
from tetris_core import Game

JLSTZ = """
0R  (0,0)   (-1,0)  (-1,1)  (0,-2)  (-1,-2)
R0  (0,0)   (1,0)   (1,-1)  (0,2)   (1,2)
R2  (0,0)   (1,0)   (1,-1)  (0,2)   (1,2)
2R  (0,0)   (-1,0)  (-1,1)  (0,-2)  (-1,-2)
2L  (0,0)   (1,0)   (1,1)   (0,-2)  (1,-2)
L2  (0,0)   (-1,0)  (-1,-1) (0,2)   (-1,2)
L0  (0,0)   (-1,0)  (-1,-1) (0,2)   (-1,2)
0L  (0,0)   (1,0)   (1,1)   (0,-2)  (1,-2)
02  (0,0)   (0,1)   (1,1)   (-1,1)  (1,0)   (-1,0)
20  (0,0)   (0,-1)  (-1,-1) (1,-1)  (-1,0)  (1,0)
RL  (0,0)   (1,0)   (1,2)   (1,1)   (0,2)   (0,1)
LR  (0,0)   (-1,0)  (-1,2)  (-1,1)  (0,2)   (0,1)
"""
LONG = """
0R  (0,0)   (-2,0)  (1,0)   (-2,-1) (1,2)
R0  (0,0)   (2,0)   (-1,0)  (2,1)   (-1,-2)
R2  (0,0)   (-1,0)  (2,0)   (-1,2)  (2,-1)
2R  (0,0)   (1,0)   (-2,0)  (1,-2)  (-2,1)
2L  (0,0)   (2,0)   (-1,0)  (2,1)   (-1,-2)
L2  (0,0)   (-2,0)  (1,0)   (-2,-1) (1,2)
L0  (0,0)   (1,0)   (-2,0)  (1,-2)  (-2,1)
0L  (0,0)   (-1,0)  (2,0)   (-1,2)  (2,-1)
02  (0,0)   (0,1)
20  (0,0)   (0,-1)
RL  (0,0)   (1,0)
LR  (0,0)   (-1,0)
"""
SYMMETRIC_LONG = """
0R  (0,0)   (1,0)   (-2,0)  (-2,-1) (1,2)
R0  (0,0)   (-1,0)  (2,0)   (-1,-2) (2,1)
R2  (0,0)   (-1,0)  (2,0)   (-1,2)  (2,-1)
2R  (0,0)   (-2,0)  (1,0)   (-2,1)  (1,-2)
2L  (0,0)   (2,0)   (-1,0)  (2,1)   (-1,-2)
L2  (0,0)   (1,0)   (-2,0)  (1,2)   (-2,-1)
L0  (0,0)   (1,0)   (-2,0)  (1,-2)  (-2,1)
0L  (0,0)   (-1,0)  (2,0)   (2,-1)  (-1,2)
02  (0,0)   (0,1)
20  (0,0)   (0,-1)
RL  (0,0)   (1,0)
LR  (0,0)   (-1,0)
"""
STATES = "0R2L"
BOX = (10, 3)

# The offsets, counted from 1, that no board can force.
#
# A T needs just one new cell to turn where it stands, and each of its offsets below covers that
# cell too, so the first offset wins. The second offset of a half turn puts an S or a Z back on its
# own cells, which always fits, so the later ones are never tried. And in three half turns each,
# one offset of a J or an L covers both of the new cells that the second offset needs.
UNFORCEABLE = {
    ("T", "0R"): {4},
    ("T", "0L"): {4},
    ("T", "2R"): {3},
    ("T", "2L"): {3},
    ("J", "02"): {3},
    ("J", "20"): {3},
    ("J", "LR"): {4},
    ("L", "02"): {4},
    ("L", "20"): {4},
    ("L", "RL"): {4},
    **{(kind, turn): {3, 4, 5, 6} for kind in "SZ" for turn in ("02", "20", "RL", "LR")},
}


def entries(table):
    for line in table.strip().split("\n"):
        yield line[:2], [(int(x), int(y)) for x, y in re.findall(r"(-?\d),(-?\d)", line)]


class Turn:
    def __init__(self, kind, name, offsets, rules, options):
        self.kind, self.name, self.rules, self.options = kind, name, rules, options
        self.before, self.after = (STATES.index(letter) for letter in name)
        self.key = {1: "cw", 2: "flip", 3: "ccw"}[(self.after - self.before) % 4]
        self.start = shifted(in_box(kind, self.before), *BOX)
        turned = shifted(in_box(kind, self.after), *BOX)
        self.places = [shifted(turned, -y, x) for x, y in offsets]

    def first_fit(self, room):
        return next((place for place in self.places if place <= room), None)

    def check(self, room):
        board = [
            "".join("." if row < 2 or (row, column) in room else "X" for column in range(10))
            for row in range(20)
        ]
        game = Game(self.rules, board=board, options=self.options)
        game = with_piece(game, self.kind, self.before, self.start)
        place = self.first_fit(room)
        assert game.press(self.key) == (place is not None), "\n".join(board)
        expected = (place, self.after) if place else (self.start, self.before)
        assert (cells(game), game.piece.rotation) == expected, "\n".join(board)


TURNS = [
    Turn(kind, name, offsets, rules, options)
    for rules, options, kinds, long in (
        ("modern", {}, "JLSTZI", LONG),
        ("league", {}, "JLSTZI", SYMMETRIC_LONG),
        ("modern", {"kicks": "srs+"}, "I", SYMMETRIC_LONG),
        ("league", {"kicks": "srs"}, "I", LONG),
    )
    for kind in kinds
    for name, offsets in entries(long if kind == "I" else JLSTZ)
]
every_turn = pytest.mark.parametrize(
    "turn", TURNS, ids=lambda turn: f"{turn.rules}-{turn.kind}-{turn.name}"
)


@every_turn
def test_each_offset_is_taken_when_it_is_the_only_one_that_fits(turn):
    unforceable = set()
    for number, place in enumerate(turn.places, 1):
        turn.check(turn.start | place)
        if turn.first_fit(turn.start | place) != place:
            unforceable.add(number)
    assert unforceable == UNFORCEABLE.get((turn.kind, turn.name), set())


@every_turn
def test_the_earlier_of_two_offsets_wins(turn):
    for earlier, later in combinations(turn.places, 2):
        turn.check(turn.start | earlier | later)


@every_turn
def test_no_other_offset_is_tried(turn):
    room = {(row, column) for row in range(2, 20) for column in range(10)}
    for place in turn.places:
        if place - turn.start:
            room.discard(min(place - turn.start))
    turn.check(room)
