"""Coordinates, shapes and pieces."""

from collections.abc import Iterable
from typing import Annotated, Final, NamedTuple

from msgspec import Meta, Struct

from tetris_core.engine.bounds import Signed
from tetris_core.engine.units import COLUMNS

KINDS: Final = "IOTSZJL"

Kind = Annotated[str, Meta(pattern=f"^[{KINDS}]$")]
Queue = Annotated[str, Meta(pattern=f"^[{KINDS}]{{0,64}}$")]
Cells = tuple[tuple[Signed, Signed], ...]
"""(row, column) pairs."""
FourCells = Annotated[Cells, Meta(min_length=4, max_length=4)]


class Coord(NamedTuple):
    row: int
    column: int


class Shape:
    """Four offsets from an origin. A shape knows neither where it is nor how it is drawn."""

    __slots__ = ("bottom", "left", "mask", "offsets", "right", "top")

    def __init__(self, offsets: Iterable[tuple[int, int]]) -> None:
        self.offsets: Final = tuple(sorted(Coord(*offset) for offset in offsets))
        self.top: Final = self.offsets[0].row
        self.bottom: Final = self.offsets[-1].row
        self.left: Final = min(column for _, column in self.offsets)
        self.right: Final = max(column for _, column in self.offsets)
        self.mask: Final[int] = sum(
            1 << ((self.bottom - row) * COLUMNS + column - self.left)
            for row, column in self.offsets
        )
        """What `Well.bits` would be with this shape alone in the bottom left corner."""

    @classmethod
    def parse(cls, matrix: str) -> "Shape":
        """Read a matrix such as `010/111`, with the origin at its top left corner."""
        return cls(
            (row, column)
            for row, line in enumerate(matrix.split("/"))
            for column, cell in enumerate(line)
            if cell == "1"
        )

    def clockwise(self) -> "Shape":
        return Shape((column, -row) for row, column in self.offsets)

    def anticlockwise(self) -> "Shape":
        return Shape((-column, row) for row, column in self.offsets)

    def moved(self, rows: int, columns: int) -> "Shape":
        return Shape(self.at(rows, columns))

    def at(self, row: int, column: int) -> Cells:
        """The cells covered with the origin at (row, column), in reading order."""
        return tuple([(row + down, column + across) for down, across in self.offsets])

    def __repr__(self) -> str:
        return f"Shape({self.at(0, 0)})"


class Piece(Struct, frozen=True):
    """A piece in play."""

    kind: Kind
    rotation: int
    """0 as it appears, and one more for each clockwise turn, modulo the piece's states."""
    cells: FourCells
