"""Sets of cells as integers, laid out like `Well.bits`: ten bits a row, from the bottom left.

A search looks at thousands of wells for one move, so it works on whole sets at once. Shifting by
`COLUMNS` moves a set a row up or down, and shifting by 1 moves it a column.
"""

from typing import Final

from tetris_core.engine.pieces import Cells
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS
from tetris_core.engine.well import HEIGHT

EVERYWHERE: Final = (1 << COLUMNS * HEIGHT) - 1
FLOOR_ROW: Final = (1 << COLUMNS) - 1
LEFT_COLUMN: Final = EVERYWHERE // FLOOR_ROW
RIGHT_COLUMN: Final = LEFT_COLUMN << COLUMNS - 1
NOT_LEFT: Final = EVERYWHERE ^ LEFT_COLUMN
NOT_RIGHT: Final = EVERYWHERE ^ RIGHT_COLUMN

LOWEST_ROWS: Final = tuple((1 << COLUMNS * rows) - 1 for rows in range(HEIGHT + 1))
"""By how many."""


def bits_of(cells: Cells) -> int:
    return sum(1 << (BOTTOM_ROW - row) * COLUMNS + column for row, column in cells)


def cells_of(bits: int) -> Cells:
    """In reading order."""
    return tuple(sorted((BOTTOM_ROW - at // COLUMNS, at % COLUMNS) for at in members(bits)))


def members(bits: int) -> list[int]:
    """The numbers of the bits that are set, highest first."""
    found = []
    while bits:
        at = bits.bit_length() - 1
        found.append(at)
        bits ^= 1 << at
    return found


def height(bits: int) -> int:
    return (bits.bit_length() + COLUMNS - 1) // COLUMNS


def shadow(bits: int) -> int:
    """These cells and all that are below one of them."""
    bits |= bits >> 10
    bits |= bits >> 20
    bits |= bits >> 40
    bits |= bits >> 80
    bits |= bits >> 160
    return bits | bits >> 320


def holes(bits: int) -> int:
    """The empty cells with one of these somewhere above them."""
    return shadow(bits) ^ bits


def open_cells(bits: int) -> int:
    """The empty cells with nothing above them, as far up as the highest of these."""
    return LOWEST_ROWS[height(bits)] ^ shadow(bits)


def column_heights(bits: int) -> tuple[int, ...]:
    solid = shadow(bits)
    return tuple((solid >> column & LEFT_COLUMN).bit_count() for column in range(COLUMNS))


def bumpiness(bits: int) -> int:
    """The differences in height between neighbouring columns, added up."""
    solid = shadow(bits)
    return ((solid ^ solid >> 1) & NOT_RIGHT).bit_count()


def full_rows(bits: int) -> int:
    """The rightmost cell of each full row. Adding 1 carries that far only through nine cells."""
    return ((bits & NOT_RIGHT) + LEFT_COLUMN) & bits & RIGHT_COLUMN


def rows_touched(bits: int) -> int:
    """The rightmost cell of each row that holds any of these."""
    return ((bits & NOT_RIGHT) + NOT_RIGHT | bits) & RIGHT_COLUMN


def without_rows(bits: int, rows: int) -> int:
    """What is left when rows, marked as `full_rows` marks them, vanish."""
    while rows:
        above = rows.bit_length()
        start = above - COLUMNS
        bits = bits >> above << start | bits & (1 << start) - 1
        rows ^= 1 << above - 1
    return bits
