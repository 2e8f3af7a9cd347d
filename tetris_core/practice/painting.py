"""Painting cells with one stroke of the mouse."""

from collections.abc import Iterator
from typing import Final

from tetris_core.engine.pieces import KINDS, Coord, Shape
from tetris_core.engine.rotation import SRS
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, TOP_ROW
from tetris_core.engine.well import EMPTY, GARBAGE, HEIGHT, Well

AUTOMATIC: Final = "auto"
"""Grey, unless the stroke is the four cells of a piece, which then takes that piece's colour."""
BRUSHES: Final = (AUTOMATIC, GARBAGE, *KINDS)

_KIND_OF_MASK: Final = {
    shape.mask: kind for kind, piece in SRS.pieces.items() for shape in piece.states
}


class Stroke:
    """A stroke that begins on a cell which its brush would not change erases. Any other paints."""

    def __init__(self, well: Well, start: Coord, brush: str) -> None:
        self.kept_a_gap = False
        """Whether a cell was skipped, because a board with a full row cannot be played."""
        self._rows = [list(row) for row in well.rows(HEIGHT)]
        under = self._rows[start.row - TOP_ROW][start.column]
        self._brush = EMPTY if under == brush or (brush == AUTOMATIC and under != EMPTY) else brush
        self._painted: set[Coord] = set()
        self._last = start

    def reach(self, end: Coord) -> Well:
        """Go on to a cell, which may be outside the well, through every cell on the way."""
        for cell in _line(self._last, end):
            if 0 <= cell.row <= BOTTOM_ROW and 0 <= cell.column < COLUMNS:
                self._paint(cell)
        self._last = end
        if self._brush == AUTOMATIC:
            for row, column in self._painted:
                self._rows[row - TOP_ROW][column] = self._automatic_colour()
        return Well.parse(map("".join, self._rows))

    def _paint(self, cell: Coord) -> None:
        row = self._rows[cell.row - TOP_ROW]
        empty = row[cell.column] == EMPTY
        if self._brush != EMPTY and empty and row.count(EMPTY) == 1:
            self.kept_a_gap = True
        elif self._brush != AUTOMATIC:
            row[cell.column] = self._brush
        elif empty:
            row[cell.column] = GARBAGE
            self._painted.add(cell)

    def _automatic_colour(self) -> str:
        if len(self._painted) != 4:
            return GARBAGE
        return _KIND_OF_MASK.get(Shape(self._painted).mask, GARBAGE)


def _line(start: Coord, end: Coord) -> Iterator[Coord]:
    down, across = end.row - start.row, end.column - start.column
    steps = max(abs(down), abs(across), 1)
    for step in range(steps + 1):
        share = step / steps
        yield Coord(start.row + round(down * share), start.column + round(across * share))
