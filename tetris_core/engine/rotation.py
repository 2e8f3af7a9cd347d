"""Rotation systems: each piece's states, where it appears, and the kicks between states."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from tetris_core.engine.bounds import Signed
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells, FourCells, Shape
from tetris_core.engine.units import TOP_ROW

CLOCKWISE: Final = 1
HALF_TURN: Final = 2
ANTICLOCKWISE: Final = 3
TURN_KEYS: Final[tuple[tuple[Key, int], ...]] = (
    ("cw", CLOCKWISE),
    ("ccw", ANTICLOCKWISE),
    ("flip", HALF_TURN),
)

Kicks = Annotated[tuple[tuple[Cells, Cells, Cells], ...], Meta(min_length=1, max_length=4)]
"""By state, and by clockwise quarter turns less 1: the (down, right) offsets to try, in order.

A turn with no offsets is refused.
"""

_IN_PLACE: Final = ((0, 0),)


class Tetromino(Struct, frozen=True, dict=True):
    """One kind of piece, as one rotation system has it."""

    kind: str
    shapes: Annotated[tuple[FourCells, ...], Meta(min_length=1, max_length=4)]
    """Each state's cells from the origin, in clockwise order from the one in which it appears."""
    spawn: tuple[Signed, Signed]
    """The origin's row and column."""
    kicks: Kicks

    @cached_property
    def states(self) -> tuple[Shape, ...]:
        return tuple(map(Shape, self.shapes))


class RotationSystem(Struct, frozen=True):
    name: str
    pieces: dict[str, Tetromino]
    ceiling: Signed = TOP_ROW
    """The highest row that a piece may turn into."""
    last_kick: int = 4
    """The index of the offset of a quarter turn that can make a T-spin full."""

    def __hash__(self) -> int:
        return hash(self.name)

    def without_half_turns(self) -> "RotationSystem":
        pieces = {
            kind: replace(piece, kicks=tuple((cw, (), ccw) for cw, _, ccw in piece.kicks))
            for kind, piece in self.pieces.items()
        }
        return replace(self, pieces=pieces)


def _tetromino(
    kind: str, states: tuple[Shape, ...], spawn: tuple[int, int], kicks: Kicks
) -> Tetromino:
    return Tetromino(kind, tuple(state.at(0, 0) for state in states), spawn, kicks)


def _four_states(shape: Shape, turn: Callable[[Shape], Shape]) -> tuple[Shape, ...]:
    states = [shape]
    for _ in range(3):
        states.append(turn(states[-1]))
    return tuple(states)


def _no_kicks(states: int) -> Kicks:
    quarter_turn = _IN_PLACE if states > 1 else ()
    return ((quarter_turn, (), quarter_turn),) * states


def _about_pivot(
    shapes: Mapping[str, list[tuple[int, int]]], two_states: str = ""
) -> dict[str, Tetromino]:
    pieces = {}
    for kind, offsets in shapes.items():
        shape = Shape(offsets)
        states = _four_states(shape, Shape.clockwise)
        if kind == "O":
            states = (shape,)
        elif kind in two_states:
            states = (shape, shape.anticlockwise())
        pieces[kind] = _tetromino(kind, states, (-shape.top, 4), _no_kicks(len(states)))
    return pieces


PIVOT: Final = RotationSystem(
    "pivot",
    _about_pivot(
        {
            "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
            "O": [(0, 0), (0, 1), (1, 0), (1, 1)],
            "T": [(-1, 0), (0, 0), (0, 1), (1, 0)],
            "S": [(0, -1), (0, 0), (-1, 0), (-1, 1)],
            "Z": [(-1, -1), (-1, 0), (0, 0), (0, 1)],
            "J": [(-2, 0), (-1, 0), (0, 0), (0, -1)],
            "L": [(-2, 0), (-1, 0), (0, 0), (0, 1)],
        }
    ),
)

SECOND_SEGMENT: Final = RotationSystem(
    "second segment",
    _about_pivot(
        {
            "I": [(0, -1), (0, 0), (0, 1), (0, 2)],
            "O": [(0, 0), (0, 1), (1, 0), (1, 1)],
            "T": [(0, -1), (0, 0), (0, 1), (1, 0)],
            "S": [(0, 1), (0, 0), (1, 0), (1, -1)],
            "Z": [(0, -1), (0, 0), (1, 0), (1, 1)],
            "J": [(0, -1), (0, 0), (0, 1), (1, 1)],
            "L": [(0, -1), (0, 0), (0, 1), (1, -1)],
        },
        two_states="ISZ",
    ),
    ceiling=0,
)

_MATRICES: Final = {
    "I": "1111",
    "O": "11/11",
    "T": "010/111",
    "S": "011/110",
    "Z": "110/011",
    "J": "100/111",
    "L": "001/111",
}


def _centred(shape: Shape) -> Shape:
    """The shape with its origin half its height and half its width from its top left corner."""
    height, width = shape.bottom - shape.top + 1, shape.right - shape.left + 1
    return shape.moved(-shape.top - height // 2, -shape.left - width // 2)


def _about_centre(kind: str) -> Tetromino:
    shape = _centred(Shape.parse(_MATRICES[kind]))
    states = _four_states(shape, lambda state: _centred(state.clockwise()))
    return _tetromino(kind, states, (-shape.top, 5), _no_kicks(4))


CENTRE: Final = RotationSystem(
    "centre", {kind: _about_centre(kind) for kind in _MATRICES}, ceiling=0
)


def _kick_table(table: Mapping[str, list[tuple[int, int]]]) -> Kicks:
    """Convert kicks from the form in which they are published: (x right, y up)."""

    def offsets(state: int, quarters: int) -> Cells:
        turn = "0R2L"[state] + "0R2L"[(state + quarters) % 4]
        return tuple((-y, x) for x, y in table[turn])

    return tuple(
        (offsets(state, CLOCKWISE), offsets(state, HALF_TURN), offsets(state, ANTICLOCKWISE))
        for state in range(4)
    )


_JLSTZ_KICKS: Final = _kick_table(
    {
        "0R": [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        "R0": [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        "R2": [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        "2R": [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        "2L": [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        "L2": [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        "L0": [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        "0L": [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        "02": [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
        "20": [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
        "RL": [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
        "LR": [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
    }
)
_I_HALF_TURNS: Final = {
    "02": [(0, 0), (0, 1)],
    "20": [(0, 0), (0, -1)],
    "RL": [(0, 0), (1, 0)],
    "LR": [(0, 0), (-1, 0)],
}
_I_KICKS: Final = _kick_table(
    {
        "0R": [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
        "R0": [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        "R2": [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        "2R": [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
        "2L": [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        "L2": [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
        "L0": [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
        "0L": [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        **_I_HALF_TURNS,
    }
)
_SYMMETRIC_I_KICKS: Final = _kick_table(
    {
        "0R": [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
        "R0": [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
        "R2": [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        "2R": [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
        "2L": [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        "L2": [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
        "L0": [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
        "0L": [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
        **_I_HALF_TURNS,
    }
)
_O_KICKS: Final = ((_IN_PLACE, _IN_PLACE, _IN_PLACE),) * 4


def _in_box(kind: str, size: int, kicks: Kicks) -> Tetromino:
    """A piece that turns with its square box. The origin is the box's top left corner."""
    shape = Shape.parse(_MATRICES[kind])
    shape = shape.moved(1 - shape.bottom, 0)
    states = _four_states(shape, lambda state: state.clockwise().moved(0, size - 1))
    return _tetromino(kind, states, (-2, (10 - size) // 2), kicks)


SRS: Final = RotationSystem(
    "srs",
    {
        "I": _in_box("I", 4, _I_KICKS),
        "O": _in_box("O", 2, _O_KICKS),
        **{kind: _in_box(kind, 3, _JLSTZ_KICKS) for kind in "TSZJL"},
    },
)

SRS_PLUS: Final = RotationSystem("srs+", SRS.pieces | {"I": _in_box("I", 4, _SYMMETRIC_I_KICKS)})
