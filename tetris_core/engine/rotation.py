"""Rotation systems: each piece's states, where it appears, and the kicks between states."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Final

from tetris_core.engine.pieces import Coord, Shape
from tetris_core.engine.units import TOP_ROW

CLOCKWISE: Final = 1
HALF_TURN: Final = 2
ANTICLOCKWISE: Final = 3

Kicks = Mapping[tuple[int, int], tuple[Coord, ...]]
"""(state, clockwise quarter turns) to the offsets tried in order. A missing turn is refused."""


@dataclass(frozen=True, slots=True, eq=False)
class Tetromino:
    """One kind of piece, as one rotation system has it."""

    kind: str
    states: tuple[Shape, ...]
    """In clockwise order, from the state in which it appears."""
    spawn: Coord
    kicks: Kicks


@dataclass(frozen=True, slots=True, eq=False)
class RotationSystem:
    pieces: Mapping[str, Tetromino]
    ceiling: int = TOP_ROW
    """The highest row that a piece may turn into."""


def _four_states(shape: Shape, turn: Callable[[Shape], Shape]) -> tuple[Shape, ...]:
    states = [shape]
    for _ in range(3):
        states.append(turn(states[-1]))
    return tuple(states)


def _no_kicks(states: int) -> Kicks:
    turns = (CLOCKWISE, ANTICLOCKWISE) if states > 1 else ()
    return {(state, turn): (Coord(0, 0),) for state in range(states) for turn in turns}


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
        pieces[kind] = Tetromino(kind, states, Coord(-shape.top, 4), _no_kicks(len(states)))
    return pieces


PIVOT: Final = RotationSystem(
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
    )
)

SECOND_SEGMENT: Final = RotationSystem(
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
    return Tetromino(kind, states, Coord(-shape.top, 5), _no_kicks(4))


CENTRE: Final = RotationSystem({kind: _about_centre(kind) for kind in _MATRICES}, ceiling=0)


def _kick_table(table: Mapping[str, list[tuple[int, int]]]) -> Kicks:
    """Convert kicks from the form in which they are published: (x right, y up)."""
    kicks = {}
    for states, offsets in table.items():
        start, end = ("0R2L".index(state) for state in states)
        kicks[start, (end - start) % 4] = tuple(Coord(-y, x) for x, y in offsets)
    return kicks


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
        "02": [(0, 0), (0, 1)],
        "20": [(0, 0), (0, -1)],
        "RL": [(0, 0), (1, 0)],
        "LR": [(0, 0), (-1, 0)],
    }
)
_O_KICKS: Final = dict.fromkeys(_I_KICKS, (Coord(0, 0),))


def _in_box(kind: str, size: int, kicks: Kicks) -> Tetromino:
    """A piece that turns with its square box. The origin is the box's top left corner."""
    shape = Shape.parse(_MATRICES[kind])
    shape = shape.moved(1 - shape.bottom, 0)
    states = _four_states(shape, lambda state: state.clockwise().moved(0, size - 1))
    return Tetromino(kind, states, Coord(-2, (10 - size) // 2), kicks)


SRS: Final = RotationSystem(
    {
        "I": _in_box("I", 4, _I_KICKS),
        "O": _in_box("O", 2, _O_KICKS),
        **{kind: _in_box(kind, 3, _JLSTZ_KICKS) for kind in "TSZJL"},
    }
)
