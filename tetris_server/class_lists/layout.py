"""Which row of a sheet is its header, and which columns hold the pupils' names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from tetris_core.translation import Phrase, phrase
from tetris_server.class_lists.cells import is_note, is_title, looks_like_name, name_in
from tetris_server.class_lists.class_list import BadList, Column
from tetris_server.class_lists.headings import Heading, Kind, Rank, folded, heading_of
from tetris_server.class_lists.sheet import Row, column_of, letter_of, tidy_cell

_HEADER_WITHIN: Final = 30
_SAMPLE_ROWS: Final = 200
_SAMPLES_SHOWN: Final = 3
_LONGEST_SHOWN: Final = 40


@dataclass(frozen=True, slots=True)
class NameColumns:
    """Each part of a name is in the first of its columns that a row has filled."""

    whole: tuple[int, ...] = ()
    """These alone are joined, and serve when the row has no parts."""
    given: tuple[int, ...] = ()
    family: tuple[int, ...] = ()
    second_family: tuple[int, ...] = ()
    middle: tuple[int, ...] = ()
    preferred_given: tuple[int, ...] = ()
    preferred_family: tuple[int, ...] = ()

    @property
    def used(self) -> tuple[int, ...]:
        given, family = self.preferred_given + self.given, self.preferred_family + self.family
        return given + self.whole + family + self.second_family


class Layout:
    def __init__(self, rows: Sequence[Row], wanted: Sequence[str] = ()) -> None:
        """`wanted` is the teacher's choice of columns, if she has made one."""
        self._wanted = [tidy_cell(it) for it in wanted]
        top = rows[:_HEADER_WITHIN]
        self.header = (
            _row_with(top, self._wanted) or _header_with_names(top) or _header_without_names(rows)
        )
        start = rows.index(self.header) if self.header else -1
        self._above = rows[start - 1] if start > 0 else None
        self.body = rows[start + 1 :]
        self._sample = [row for row in self.body[:_SAMPLE_ROWS] if not _is_aside(row)]
        self._filled = sorted({column for row in self._sample for column in row.cells})
        self._with_text = [
            at for at in self._filled if _mostly([bool(name_in(it)) for it in self._values(at)])
        ]

    def heading(self, column: int) -> str:
        return self.header[column] if self.header else ""

    def first_of(self, *kinds: Kind) -> int | None:
        """The leftmost column of the first of these kinds that the sheet has."""
        found = (at for kind in kinds for at in self._filled if self._meaning(at).kind is kind)
        return next(found, None)

    @property
    def has_name_heading(self) -> bool:
        return any(self._meaning(at).is_name for at in self._with_text)

    @property
    def has_names(self) -> bool:
        return len(self._sample) > 2 and self._has_other_names()

    def choices(self) -> tuple[Column, ...]:
        return tuple(
            Column(
                letter_of(at),
                self.heading(at)[:_LONGEST_SHOWN],
                tuple(it[:_LONGEST_SHOWN] for it in self._values(at)[:_SAMPLES_SHOWN]),
            )
            for at in self._with_text
            if self._meaning(at).kind is not Kind.PRIVATE
        )

    def name_columns(self) -> NameColumns:
        """Raises BadList if there are none, or if it would be a guess."""
        if self._wanted:
            return self._as_chosen([self._column_called(it) for it in self._wanted])
        if not self._with_text:
            raise no_names()
        if self.has_name_heading:
            return self._by_headings()
        unknown = [at for at in self._with_text if self._meaning(at).kind is Kind.UNKNOWN]
        # With several columns and no heading to go by, only a clear contrast settles it.
        likely = unknown if len(self._filled) == 1 else list(filter(self._holds_names, unknown))
        if len(likely) != 1:
            raise self._unclear()
        return NameColumns(whole=(likely[0],))

    def _meaning(self, column: int) -> Heading:
        return heading_of(self.heading(column))

    def _values(self, column: int) -> list[str]:
        return [row[column] for row in self._sample if row[column]]

    def _holds_names(self, column: int) -> bool:
        values = self._values(column)
        is_varied = len(values) < 4 or len(set(values)) > 2
        is_full = 2 * len(values) > len(self._sample)
        return is_full and is_varied and _mostly([looks_like_name(it) for it in values])

    def _by_headings(self) -> NameColumns:
        given, family = self._ranked(Kind.GIVEN), self._ranked(Kind.FAMILY)
        found = NameColumns(
            given=given,
            family=family,
            second_family=self._ranked(Kind.SECOND_FAMILY),
            middle=self._ranked(Kind.MIDDLE)[:1],
            preferred_given=self._ranked(Kind.GIVEN, preferred=True),
            preferred_family=self._ranked(Kind.FAMILY, preferred=True),
        )
        if given and family:
            # Bare "First name" and "Last name" beside "Student" may be a parent's, from a form.
            own = [at for at in self._of_kind(Kind.NAME) if self._meaning(at).names_pupil]
            if own and not any(self._includes(own[0], it[0]) for it in (given, family)):
                raise self._unclear()
            return replace(found, whole=tuple(own or self._of_kind(Kind.NAME))[:1])
        whole = (self._ranked(Kind.NAME, preferred=True) + self._ranked(Kind.NAME))[:1]
        if whole and (part := given or family):
            if self._includes(whole[0], part[0]):
                return replace(found, whole=whole, given=(), family=(), second_family=())
            return replace(found, given=given or whole, family=family or whole)
        if not (whole or given or found.preferred_given):
            whole = () if family else self._ranked(Kind.NICKNAME)
            if not (whole or family) or self._has_other_names():
                raise self._unclear()
        # A lone "Students" over two columns of names is a title, and says nothing of either.
        if self.header and len(self.header.cells) == 1 and self._has_other_names():
            raise self._unclear()
        return replace(found, whole=whole)

    def _has_other_names(self) -> bool:
        return any(map(self._holds_names, self._of_kind(Kind.UNKNOWN)))

    def _of_kind(self, kind: Kind) -> list[int]:
        return [at for at in self._with_text if self._meaning(at).kind is kind]

    def _ranked(self, kind: Kind, *, preferred: bool = False) -> tuple[int, ...]:
        """The one column of each rank. Raises BadList if two have an equal claim."""
        ranked = []
        for rank in [Rank.PREFERRED] if preferred else [Rank.PLAIN, Rank.LEGAL]:
            columns = [at for at in self._of_kind(kind) if self._meaning(at).rank is rank]
            columns = [at for at in columns if self._meaning(at).names_pupil] or columns
            if len(columns) > 1:
                columns = [at for at in columns if self._group(at).kind is not Kind.ADULT]
            if len({tuple(self._values(at)) for at in columns}) > 1:
                raise self._unclear()
            ranked += columns[:1]
        return tuple(ranked)

    def _group(self, column: int) -> Heading:
        """The heading above the header, which a merged cell has only in its first column."""
        above = self._above.cells if self._above else {}
        return heading_of(next((above[at] for at in reversed(above) if at <= column), ""))

    def _includes(self, whole: int, part: int) -> bool:
        pairs = [(row[whole], row[part]) for row in self._sample if row[whole] and row[part]]
        return _mostly([folded(piece) in folded(name) for name, piece in pairs])

    def _column_called(self, wanted: str) -> int:
        headings = self.header.cells if self.header else {}
        found = [at for at, text in headings.items() if text == wanted] or [
            at for at, text in headings.items() if _same_heading(text, wanted)
        ]
        if len(found) > 1:
            why = phrase(
                "list_heading_repeated",
                "Several columns are headed {heading}. Choose one by its letter: {columns}.",
                heading=wanted,
                columns=", ".join(map(letter_of, found)),
            )
            raise self._refusal(why)
        if not found and _position(wanted) in self._filled:
            found = [_position(wanted)]
        if not found:
            why = phrase(
                "list_no_such_column",
                "The list has no column {column}. Choose from: {columns}.",
                column=wanted,
                columns=self._choices_in_words(),
            )
            raise self._refusal(why)
        return found[0]

    def _as_chosen(self, columns: list[int]) -> NameColumns:
        columns = list(dict.fromkeys(columns))
        if len(columns) != 2:
            return NameColumns(whole=tuple(columns))
        first, second = (self._meaning(at).kind for at in columns)
        if first is not second and (first is Kind.FAMILY or second is Kind.GIVEN):
            columns.reverse()
        return NameColumns(given=(columns[0],), family=(columns[1],))

    def _unclear(self) -> BadList:
        if not self.choices():
            return no_names()
        why = phrase(
            "list_column_unclear",
            "It is not clear which column holds the pupils' names. Choose from: {columns}.",
            columns=self._choices_in_words(),
        )
        return self._refusal(why)

    def _refusal(self, why: Phrase) -> BadList:
        return BadList(why, self.choices())

    def _choices_in_words(self) -> str:
        shown = self.choices()[:12]
        headings = [it.heading for it in shown]
        return ", ".join(
            it.heading
            if it.heading and headings.count(it.heading) == 1
            else f"{it.letter} ({it.samples[0]})"
            for it in shown
        )


def no_names() -> BadList:
    return BadList(phrase("list_empty", "There are no names in that list."))


def _mostly(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def _is_aside(row: Row) -> bool:
    return len(row.cells) == 1 and is_note(row.first)


def _position(text: str) -> int:
    """The column that a letter or a number means, or -1."""
    if re.fullmatch("[A-Za-z]{1,2}", text):
        return column_of(text.upper())
    return int(text) - 1 if re.fullmatch("[0-9]{1,3}", text) else -1


def _same_heading(one: str, other: str) -> bool:
    return folded(one).replace(" ", "") == folded(other).replace(" ", "") != ""


def _row_with(top: Sequence[Row], wanted: Sequence[str]) -> Row | None:
    """The row that has the headings which the teacher gave."""
    width = max(max(row.cells) for row in top) + 1
    headings = [it for it in wanted if not 0 <= _position(it) < width]
    rows = [
        row
        for row in top
        if headings
        and all(any(_same_heading(c, it) for c in row.cells.values()) for it in headings)
    ]
    return max(rows, key=_likeness_to_header, default=None)


def _likeness_to_header(row: Row) -> tuple[int, int]:
    known = sum(heading_of(it).is_known for it in row.cells.values())
    return known, len(row.cells)


def _header_with_names(top: Sequence[Row]) -> Row | None:
    """The likeliest of the rows that head a column of names."""
    rows = []
    for at, row in enumerate(top):
        below = top[at + 1] if at + 1 < len(top) else None
        # "Student" on row after row is a role, and not a heading.
        columns = [
            column
            for column, text in row.cells.items()
            if heading_of(text).is_name
            and not (below and below[column] == text)
            and not (at and top[at - 1][column] == text)
        ]
        if columns and (_likeness_to_header(row)[0] > 1 or _names_in(top[:at], columns[0]) < 3):
            rows.append(row)
    return max(rows, key=_likeness_to_header, default=None)


def _names_in(rows: Sequence[Row], column: int) -> int:
    cells = [row[column] for row in rows]
    return sum(looks_like_name(it) and not is_title(it) and not is_note(it) for it in cells)


def _header_without_names(rows: Sequence[Row]) -> Row | None:
    """The table's first row, if it is unlike those below it or has a heading that we know."""
    sample = rows[:_SAMPLE_ROWS]
    widths = sorted(len(row.cells) for row in sample)
    for at, row in enumerate(sample[:-1]):
        if len(row.cells) < widths[len(widths) // 2] or row.first.endswith(":"):
            continue
        below = sample[at + 1 :]
        if len(row.cells) == 1:
            is_known = heading_of(row.first).is_known
            return row if is_known and not is_title(row.first) and not is_note(row.first) else None
        is_lettered = all(re.fullmatch(r"(?i)[a-z]|col(umn)? ?\w", it) for it in row.cells.values())
        stands_out = any(
            _stands_out(text, [it[c] for it in below]) for c, text in row.cells.items()
        )
        return row if is_lettered or stands_out else None
    return None


def _stands_out(text: str, below: Sequence[str]) -> bool:
    if text in below:
        return False
    if heading_of(text).is_known:
        return True
    return (
        looks_like_name(text) and all(re.search(r"[\d@]", it) for it in below if it) and any(below)
    )
