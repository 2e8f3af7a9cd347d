"""How a piece moves. The game, the ghost, finesse and the search for keys all use this.

Every position that a piece can have is worked out once and linked to its neighbours, so a move is
a step along a link and one test against `filled`, the well's `bits`.
"""

from functools import cache, lru_cache
from typing import Final

from msgspec import Struct

from tetris_core.engine.pieces import Cells, Piece, Shape
from tetris_core.engine.rotation import HALF_TURN, SRS, RotationSystem, Tetromino
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, TOP_ROW
from tetris_core.engine.well import Well, colours_of

NOT_TURNED: Final = 0
TURNED: Final = 1
TURNED_BY_LAST_KICK: Final = 2
"""A piece's last move: anything but a turn, a turn, or a quarter turn by the last kick."""


class Position(Struct, eq=False, gc=False):
    """One piece, in one state, somewhere within the walls. Only this module makes them."""

    kind: str
    shapes: tuple[Cells, ...]
    rotation: int
    row: int
    column: int
    """Of the shape's origin."""
    cells: Cells
    bottom: int
    """The row of its lowest cell."""
    bits: int
    colours: int
    """Those of a well that holds this piece alone."""
    table: dict[tuple[int, int, int], "Position"]
    """All of this piece's positions, by rotation, row and column."""
    vertical: list["Position"]
    """This position and those straight above and below it, from the floor up."""
    below: "Position | None" = None
    left: "Position | None" = None
    right: "Position | None" = None

    def leftmost(self, filled: int) -> "Position":
        to = self
        while (further := to.left) is not None and not further.bits & filled:
            to = further
        return to

    def rightmost(self, filled: int) -> "Position":
        to = self
        while (further := to.right) is not None and not further.bits & filled:
            to = further
        return to

    def landing(self, filled: int) -> "Position":
        """Where it would come to rest."""
        to = self
        height = filled.bit_length() // COLUMNS + 1
        if height < BOTTOM_ROW - to.bottom:
            to = to.vertical[height]  # Nothing can be in the way above the stack.
        while (below := to.below) is not None and not below.bits & filled:
            to = below
        return to

    def is_immobile(self, filled: int) -> bool:
        """Whether it can move neither left, right, up nor down."""
        height = BOTTOM_ROW - self.bottom
        neighbours = (self.left, self.right, self.below, *self.vertical[height + 1 : height + 2])
        return all(to is None or to.bits & filled for to in neighbours)

    def lifted(self, filled: int) -> "Position":
        """The nearest position at or above this one that fits, or this one if none does."""
        upward = self.vertical[BOTTOM_ROW - self.bottom :]
        return next((to for to in upward if not to.bits & filled), self)

    def turned(
        self, filled: int, quarters: int, system: RotationSystem
    ) -> tuple["Position", int] | None:
        """Where a turn takes it and the last move that this makes, or None if no kick fits."""
        rotation, index = (self.rotation + quarters) % len(self.shapes), 0
        for down, right in system.pieces[self.kind].kicks[self.rotation][quarters - 1]:
            to = self.table.get((rotation, self.row + down, self.column + right))
            if to is not None and not to.bits & filled and to.cells[0][0] >= system.ceiling:
                last_kick = index == system.last_kick and quarters != HALF_TURN
                return to, TURNED_BY_LAST_KICK if last_kick else TURNED
            index += 1  # noqa: SIM113 (the first offset nearly always fits, and enumerate is slower)
        return None

    def __repr__(self) -> str:
        return f"Position({self.kind}, {self.cells})"

    def __reduce__(self) -> tuple[object, ...]:
        return _position_at, (self.kind, self.shapes, self.rotation, self.row, self.column)


def positions_of(tetromino: Tetromino) -> dict[tuple[int, int, int], Position]:
    """By rotation, row and column. Pieces that differ only in their kicks share these."""
    return _table(tetromino.kind, tetromino.shapes)


@lru_cache(maxsize=64)
def _table(kind: str, shapes: tuple[Cells, ...]) -> dict[tuple[int, int, int], Position]:
    table: dict[tuple[int, int, int], Position] = {}
    for rotation, shape in enumerate(map(Shape, shapes)):
        colours = colours_of(shape.mask, kind)
        for column in range(-shape.left, COLUMNS - shape.right):
            vertical: list[Position] = []
            for row in range(BOTTOM_ROW - shape.bottom, TOP_ROW - shape.top - 1, -1):
                shift = len(vertical) * COLUMNS + column + shape.left
                position = table[rotation, row, column] = Position(
                    kind, shapes, rotation, row, column, shape.at(row, column), row + shape.bottom,
                    shape.mask << shift, colours << 4 * shift, table, vertical,
                    below=vertical[-1] if vertical else None,
                    left=table.get((rotation, row, column - 1)),
                )  # fmt: skip
                if position.left:
                    position.left.right = position
                vertical.append(position)
    return table


def _position_at(
    kind: str, shapes: tuple[Cells, ...], rotation: int, row: int, column: int
) -> Position:
    return _table(kind, shapes)[rotation, row, column]


@lru_cache(maxsize=16)
def spawn_positions(system: RotationSystem) -> dict[str, Position]:
    return {kind: positions_of(piece)[0, *piece.spawn] for kind, piece in system.pieces.items()}


def position_of(piece: Piece, system: RotationSystem, well: Well) -> Position:
    """Raises ValueError if the piece could not be there."""
    tetromino = system.pieces.get(piece.kind)
    if not tetromino or not 0 <= piece.rotation < len(tetromino.states):
        raise ValueError("these rules have no such piece")
    shape, (row, column) = tetromino.states[piece.rotation], min(piece.cells, default=(0, 0))
    row, column = row - shape.offsets[0].row, column - shape.offsets[0].column
    if shape.at(row, column) != tuple(sorted(piece.cells)):
        raise ValueError("the piece's cells are not its shape")
    position = positions_of(tetromino).get((piece.rotation, row, column))
    if position is None or position.bits & well.bits:
        raise ValueError("the piece does not fit in the well")
    return position


def drop_distance(well: Well, piece: Piece) -> int:
    """How many rows below a piece its ghost is, under any rules. 0 if it is no real piece."""
    position = _by_cells().get(piece.cells)
    return position.landing(well.bits).row - position.row if position else 0


@cache
def _by_cells() -> dict[Cells, Position]:
    """The pieces of every rotation system have the same outlines, so one system serves for all."""
    tables = map(positions_of, SRS.pieces.values())
    return {position.cells: position for table in tables for position in table.values()}
