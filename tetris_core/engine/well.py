"""The well: the cells that have locked."""

from collections.abc import Iterable, Iterator
from typing import Final

from tetris_core.engine.pieces import KINDS, Cells, Coord, Shape
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, HIDDEN_ROWS, TOP_ROW, VISIBLE_ROWS

EMPTY: Final = "."
GARBAGE: Final = "X"
EMPTY_ROW: Final = EMPTY * COLUMNS
HEIGHT: Final = VISIBLE_ROWS + HIDDEN_ROWS

_LETTERS: Final = frozenset(EMPTY + GARBAGE + KINDS)
_TO_BINARY: Final = str.maketrans({letter: "01"[letter != EMPTY] for letter in _LETTERS})
_FULL_ROW: Final = (1 << COLUMNS) - 1
_LEFT_COLUMN: Final = sum(1 << (COLUMNS * row) for row in range(HEIGHT))


class Well:
    """An immutable well; whatever changes it returns a new one.

    The cells are held twice. `stack` has their colours, as rows of text, top first, resting on the
    floor. `bits` has one bit for each filled cell, ten to a row from the bottom left corner, so
    that testing a whole shape is one shift and one `and`.
    """

    __slots__ = ("bits", "stack")

    def __init__(self, stack: tuple[str, ...] = (), bits: int = 0) -> None:
        self.stack: Final = stack
        self.bits: Final = bits

    @classmethod
    def parse(cls, rows: Iterable[str]) -> "Well":
        """Build a well from rows of text, top first, resting on the floor."""
        if isinstance(rows, str):
            raise ValueError("a board is a list of rows, not one string")
        stack = tuple(rows)
        if len(stack) > HEIGHT:
            raise ValueError(f"a board has at most {HEIGHT} rows, not {len(stack)}")
        for number, row in enumerate(stack, 1):
            if len(row) != COLUMNS or not _LETTERS.issuperset(row):
                raise ValueError(
                    f"row {number} of the board must be {COLUMNS} of the characters "
                    f"{EMPTY}{GARBAGE}{KINDS}"
                )
        return cls._of(stack)

    @classmethod
    def _of(cls, stack: tuple[str, ...]) -> "Well":
        while stack and stack[0] == EMPTY_ROW:
            stack = stack[1:]
        binary = "".join([row[::-1] for row in stack]).translate(_TO_BINARY)
        return cls(stack, int(binary or "0", 2))

    @property
    def height(self) -> int:
        return len(self.stack)

    def cells(self) -> Iterator[tuple[Coord, str]]:
        """Every locked cell with its colour."""
        for row, line in enumerate(self.stack, VISIBLE_ROWS - len(self.stack)):
            for column, letter in enumerate(line):
                if letter != EMPTY:
                    yield Coord(row, column), letter

    def rows(self, count: int = VISIBLE_ROWS) -> list[str]:
        """The lowest `count` rows, top first."""
        return [*[EMPTY_ROW] * (count - len(self.stack)), *self.stack[-count:]]

    def is_solid(self, row: int, column: int) -> bool:
        """Whether this is a locked cell, a wall or the floor."""
        if row > BOTTOM_ROW or not 0 <= column < COLUMNS:
            return True
        return bool(self.bits >> ((BOTTOM_ROW - row) * COLUMNS + column) & 1)

    def is_covered(self, cells: Cells) -> bool:
        """Whether anything is locked above one of these cells."""
        return any(
            self.bits >> ((VISIBLE_ROWS - row) * COLUMNS + column) & _LEFT_COLUMN
            for row, column in cells
        )

    def fits(self, shape: Shape, row: int, column: int) -> bool:
        """Whether the shape is in bounds there and overlaps nothing."""
        left = column + shape.left
        lift = BOTTOM_ROW - row - shape.bottom
        return (
            left >= 0
            and column + shape.right < COLUMNS
            and lift >= 0
            and row + shape.top >= TOP_ROW
            and not (self.bits >> (lift * COLUMNS + left)) & shape.mask
        )

    def drop_distance(self, shape: Shape, row: int, column: int) -> int:
        """How many rows a shape that fits there can fall."""
        start = BOTTOM_ROW - row - shape.bottom
        lift = min(start, len(self.stack))  # Nothing can be in the way above the stack.
        mask = shape.mask << (lift * COLUMNS + column + shape.left)
        while lift and not (mask := mask >> COLUMNS) & self.bits:
            lift -= 1
        return start - lift

    def lock(self, shape: Shape, row: int, column: int, colour: str) -> "Well":
        """The well with a shape that fits there added."""
        rows = [*[EMPTY_ROW] * (VISIBLE_ROWS - row - shape.top - len(self.stack)), *self.stack]
        origin = row + len(rows) - VISIBLE_ROWS
        for down, across in shape.offsets:
            line, at = rows[origin + down], column + across
            rows[origin + down] = line[:at] + colour + line[at + 1 :]
        shift = (BOTTOM_ROW - row - shape.bottom) * COLUMNS + column + shape.left
        return Well(tuple(rows), self.bits | shape.mask << shift)

    def full_rows(self) -> tuple[int, ...]:
        top = VISIBLE_ROWS - len(self.stack)
        return tuple([row for row, line in enumerate(self.stack, top) if EMPTY not in line])

    def without_full_rows(self) -> "Well":
        return Well._of(tuple([line for line in self.stack if EMPTY in line]))

    def garbage_rows(self) -> int:
        return sum(GARBAGE in line for line in self.stack)

    def raised(self, rows: int, hole: int) -> "Well":
        """The well pushed up by garbage rows. It may then be taller than `HEIGHT`."""
        line = GARBAGE * hole + EMPTY + GARBAGE * (COLUMNS - 1 - hole)
        bits = self.bits
        for _ in range(rows):
            bits = bits << COLUMNS | _FULL_ROW ^ 1 << hole
        return Well(self.stack + (line,) * rows, bits)

    def cropped(self) -> "Well":
        """The well without whatever was pushed past the hidden rows."""
        return Well._of(self.stack[-HEIGHT:])

    def text(self, piece: Cells = (), letter: str = "#") -> str:
        """The visible rows and any hidden ones in use, with a piece drawn in."""
        top = min(0, VISIBLE_ROWS - len(self.stack), *(row for row, _ in piece))
        grid = [list(line) for line in self.rows(VISIBLE_ROWS - top)]
        for row, column in piece:
            grid[row - top][column] = letter
        return "\n".join("".join(line) for line in grid)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Well.parse({list(self.stack)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Well) and self.stack == other.stack

    def __hash__(self) -> int:
        return hash(self.stack)
