"""A table of tidy text, whichever kind of file it came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from tetris_core.protocol.names import printable
from tetris_core.protocol.unicode_14 import normalised
from tetris_core.translation import phrase
from tetris_server.class_lists.class_list import BadList
from tetris_server.class_lists.limits import MAX_COLUMNS, MAX_FULL_NAME, MAX_ROWS

_LONGEST_CELL: Final = 2 * MAX_FULL_NAME
_BLANKS: Final = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0]+")
# Exports write ="007" so that Excel keeps the zeros.
_TEXT_FORMULA: Final = re.compile(r'="([^"]*)"')
_COLOUR_CODE: Final = re.compile(r"\x1b\[[0-9;]*m")
_NOTHING: Final = re.compile(r"[-–—?.]+|n/a|#n/a|NULL|#[A-Z/0]+[!?]|N/A|#N/A")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[int, str]
    """The cells that hold something, from the left, by their column from 0. There is always one."""

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    rows: list[Row]


def sheet_of(name: str, lines: Iterable[list[str]]) -> Sheet:
    rows = []
    for number, line in enumerate(lines, 1):
        cells = {at: text for at, cell in enumerate(line) if cell and (text := tidy_cell(cell))}
        if cells:
            check_size(number, max(cells) + 1)
            rows.append(Row(number, cells))
    return Sheet(name, rows)


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        cell = f"{letter_of(columns - 1)}{rows}"
        raise BadList(
            phrase(
                "list_too_wide_or_long",
                "A class list has at most {rows} rows and {columns} columns, "
                "but this one reaches the cell {cell}.",
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
                cell=cell,
            )
        )


def tidy_cell(cell: str) -> str:
    """One line in NFC, with single spaces and nothing unprintable. A stand-in such as N/A is ""."""
    text = _BLANKS.sub(" ", _COLOUR_CODE.sub("", cell.strip()[:_LONGEST_CELL]))
    if (shown := printable(text)) != text:
        text = "".join(it for it, same in zip(text, shown, strict=True) if it == same)
    if formula := _TEXT_FORMULA.fullmatch(text):
        text = formula[1]
    text = normalised("NFC", " ".join(text.split()))
    return "" if _NOTHING.fullmatch(text) else text


def letter_of(column: int) -> str:
    """
    >>> letter_of(0), letter_of(26)
    ('A', 'AA')
    """
    before, last = divmod(column, 26)
    return (letter_of(before - 1) if before else "") + chr(ord("A") + last)


def column_of(letters: str) -> int:
    return sum(26**at * (ord(it) - ord("A") + 1) for at, it in enumerate(letters[::-1])) - 1
