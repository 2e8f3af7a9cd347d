"""The well: the cells that have locked."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

from msgspec import Struct

from tetris_core.engine.pieces import KINDS, Cells, Coord
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, HIDDEN_ROWS, VISIBLE_ROWS

EMPTY: Final = "."
GARBAGE: Final = "X"
EMPTY_ROW: Final = EMPTY * COLUMNS
HEIGHT: Final = VISIBLE_ROWS + HIDDEN_ROWS

_LETTERS: Final = EMPTY + GARBAGE + KINDS
_DIGITS: Final = "012345678"
_TO_BINARY: Final = str.maketrans(_LETTERS, "011111111")
_TO_DIGITS: Final = str.maketrans(_LETTERS, _DIGITS)
_TO_LETTERS: Final = str.maketrans(_DIGITS, _LETTERS)
_GARBAGE_DIGIT: Final = GARBAGE.translate(_TO_DIGITS)
_FULL_ROW: Final = (1 << COLUMNS) - 1
_LEFT_COLUMN: Final = sum(1 << (COLUMNS * row) for row in range(HEIGHT))
_RIGHT_COLUMN: Final = _LEFT_COLUMN << COLUMNS - 1
_OTHER_COLUMNS: Final = _RIGHT_COLUMN - _LEFT_COLUMN


def colours_of(bits: int, letter: str) -> int:
    """What `Well.colours` is when these cells are all of one colour."""
    return int(f"{bits:b}", 16) * _LETTERS.index(letter)


@cache
def _sky_above(cells: Cells) -> int:
    sky = 0
    for row, column in cells:
        sky |= _LEFT_COLUMN << ((VISIBLE_ROWS - row) * COLUMNS + column)
    return sky


class Well(Struct, frozen=True, gc=False):
    """An immutable well; whatever changes it returns a new one.

    The cells are held twice, ten to a row from the bottom left corner. `bits` has one bit for each
    that is filled, so that testing a whole shape is one `and`. `colours` has a hexadecimal digit
    for each, so that locking one is an `or`.
    """

    bits: int = 0
    colours: int = 0

    @classmethod
    def parse(cls, rows: Iterable[str]) -> "Well":
        """Build a well from rows of text, top first, resting on the floor."""
        if isinstance(rows, str):
            raise ValueError("a board is a list of rows, not one string")
        stack = tuple(rows)
        if len(stack) > HEIGHT:
            raise ValueError(f"a board has at most {HEIGHT} rows, not {len(stack)}")
        for number, row in enumerate(stack, 1):
            if len(row) != COLUMNS or row.strip(_LETTERS):
                raise ValueError(
                    f"row {number} of the board must be {COLUMNS} of the characters {_LETTERS}"
                )
        text = "".join([EMPTY, *[row[::-1] for row in stack]])
        return cls(int(text.translate(_TO_BINARY), 2), int(text.translate(_TO_DIGITS), 16))

    @property
    def height(self) -> int:
        return -(-self.bits.bit_length() // COLUMNS)

    @property
    def stack(self) -> tuple[str, ...]:
        """The rows as text, from the highest in use down to the floor."""
        size = self.height * COLUMNS
        text = f"{self.colours:0{size}x}".translate(_TO_LETTERS)[::-1]
        return tuple([text[end - COLUMNS : end] for end in range(size, 0, -COLUMNS)])

    def cells(self) -> Iterator[tuple[Coord, str]]:
        """Every locked cell with its colour."""
        for row, line in enumerate(self.stack, VISIBLE_ROWS - self.height):
            for column, letter in enumerate(line):
                if letter != EMPTY:
                    yield Coord(row, column), letter

    def rows(self, count: int = VISIBLE_ROWS) -> list[str]:
        """The lowest `count` rows, top first."""
        return [*[EMPTY_ROW] * (count - self.height), *self.stack[-count:]]

    def is_solid(self, row: int, column: int) -> bool:
        """Whether this is a locked cell, a wall or the floor."""
        if row > BOTTOM_ROW or not 0 <= column < COLUMNS:
            return True
        return bool(self.bits >> ((BOTTOM_ROW - row) * COLUMNS + column) & 1)

    def is_covered(self, cells: Cells) -> bool:
        """Whether anything is locked above one of these cells."""
        return bool(self.bits & _sky_above(cells))

    def place_and_clear(self, bits: int, colours: int) -> tuple["Well", tuple[int, ...]]:
        """The well with cells added and its full rows deleted; and those rows, top first."""
        bits, colours = bits | self.bits, colours | self.colours
        # Adding 1 to a row carries into its last column only if the other nine are filled.
        full = (bits & _OTHER_COLUMNS) + _LEFT_COLUMN & bits & _RIGHT_COLUMN
        rows: tuple[int, ...] = ()
        while full:
            end = full.bit_length()
            start = end - COLUMNS
            full ^= 1 << end - 1
            rows += (BOTTOM_ROW - start // COLUMNS,)
            bits = bits >> end << start | bits & (1 << start) - 1
            colours = colours >> 4 * end << 4 * start | colours & (1 << 4 * start) - 1
        return Well(bits, colours), rows

    def has_garbage(self, row: int) -> bool:
        start = 4 * COLUMNS * (BOTTOM_ROW - row)
        return _GARBAGE_DIGIT in f"{self.colours >> start & (1 << 4 * COLUMNS) - 1:x}"

    def garbage_rows(self) -> int:
        return sum(GARBAGE in line for line in self.stack)

    def raised(self, rows: int, hole: int) -> "Well":
        """The well pushed up by garbage rows. It may then be taller than `HEIGHT`."""
        line = 0
        for _ in range(rows):
            line = line << COLUMNS | _FULL_ROW ^ 1 << hole
        lift = rows * COLUMNS
        return Well(self.bits << lift | line, self.colours << 4 * lift | colours_of(line, GARBAGE))

    def cropped(self) -> "Well":
        """The well without whatever was pushed past the hidden rows."""
        return Well.parse(self.stack[-HEIGHT:])

    def text(self, piece: Cells = (), letter: str = "#") -> str:
        """The visible rows and any hidden ones in use, with a piece drawn in."""
        top = min(0, VISIBLE_ROWS - self.height, *(row for row, _ in piece))
        grid = [list(line) for line in self.rows(VISIBLE_ROWS - top)]
        for row, column in piece:
            grid[row - top][column] = letter
        return "\n".join("".join(line) for line in grid)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Well.parse({list(self.stack)})"
