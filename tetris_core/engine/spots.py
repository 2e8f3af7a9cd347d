"""Every place that a piece can be, worked out once, so that a move is a step to a neighbour."""

from functools import cache

from msgspec import Struct

from tetris_core.engine.pieces import Cells, Piece
from tetris_core.engine.rotation import RotationSystem, Tetromino
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, TOP_ROW
from tetris_core.engine.well import Well, colours_of


class Spot(Struct, eq=False, gc=False):
    """One piece, in one state, somewhere within the walls. Only `spots_of` makes or changes one."""

    tetromino: Tetromino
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
    shaft: list["Spot"]
    """This spot and those straight above and below it, from the floor up."""
    below: "Spot | None" = None
    left: "Spot | None" = None
    right: "Spot | None" = None

    def __repr__(self) -> str:
        return f"Spot({self.tetromino.kind}, {self.cells})"

    def __reduce__(self) -> tuple[object, ...]:
        return _spot_at, (self.tetromino, self.rotation, self.row, self.column)


@cache
def spots_of(tetromino: Tetromino) -> dict[tuple[int, int, int], Spot]:
    """By rotation, row and column."""
    spots: dict[tuple[int, int, int], Spot] = {}
    for rotation, shape in enumerate(tetromino.states):
        colours = colours_of(shape.mask, tetromino.kind)
        for column in range(-shape.left, COLUMNS - shape.right):
            shaft: list[Spot] = []
            for row in range(BOTTOM_ROW - shape.bottom, TOP_ROW - shape.top - 1, -1):
                shift = len(shaft) * COLUMNS + column + shape.left
                spot = spots[rotation, row, column] = Spot(
                    tetromino, rotation, row, column, shape.at(row, column), row + shape.bottom,
                    shape.mask << shift, colours << 4 * shift, shaft,
                    below=shaft[-1] if shaft else None,
                    left=spots.get((rotation, row, column - 1)),
                )  # fmt: skip
                if spot.left:
                    spot.left.right = spot
                shaft.append(spot)
    return spots


@cache
def spawn_spots(rotation: RotationSystem) -> dict[str, Spot]:
    return {kind: spots_of(piece)[0, *piece.spawn] for kind, piece in rotation.pieces.items()}


def spot_of(piece: Piece, rotation: RotationSystem, well: Well) -> Spot:
    """Raises ValueError if the piece could not be there."""
    tetromino = rotation.pieces.get(piece.kind)
    if not tetromino or not 0 <= piece.rotation < len(tetromino.states):
        raise ValueError("these rules have no such piece")
    shape, (row, column) = tetromino.states[piece.rotation], min(piece.cells, default=(0, 0))
    row, column = row - shape.offsets[0].row, column - shape.offsets[0].column
    if shape.at(row, column) != tuple(sorted(piece.cells)):
        raise ValueError("the piece's cells are not its shape")
    if not well.fits(shape, row, column):
        raise ValueError("the piece does not fit in the well")
    return spots_of(tetromino)[piece.rotation, row, column]


def _spot_at(tetromino: Tetromino, rotation: int, row: int, column: int) -> Spot:
    return spots_of(tetromino)[rotation, row, column]
