"""From a file's bytes to its pupils. This can take seconds, so it is a job for a worker process."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Final

from tetris_core.translation import phrase
from tetris_server.class_lists.cells import is_note, is_title, without_numbering
from tetris_server.class_lists.class_list import (
    BadList,
    Choices,
    ClassList,
    Pupil,
    Skipped,
    SkipReason,
    Understood,
)
from tetris_server.class_lists.headings import Kind, folded, heading_of
from tetris_server.class_lists.layout import Layout, NameColumns, no_names
from tetris_server.class_lists.limits import (
    MAX_BYTES,
    MAX_CLASS_NAME,
    MAX_FULL_NAME,
    MAX_PUPILS,
    TOO_LARGE,
)
from tetris_server.class_lists.marks import is_firm, marks_of
from tetris_server.class_lists.pupil_names import PupilName, cut_to, names_in
from tetris_server.class_lists.sheet import Row, Sheet, letter_of, tidy_cell
from tetris_server.class_lists.text_files import read_text
from tetris_server.class_lists.workbooks import is_workbook, read_workbook

_SKIPPED_SHOWN: Final = 100
_LONGEST_SHOWN: Final = 60


@dataclass(frozen=True, slots=True)
class _Entry:
    row: Row
    called: PupilName
    plain: PupilName


def read_class_list(data: bytes, choices: Choices) -> ClassList:
    """Raises BadList.

    >>> [it.name for it in read_class_list(b"Surname;Forename\\nLovelace;Ada", Choices()).pupils]
    ['Ada Lovelace']
    """
    if len(data) > MAX_BYTES:
        raise BadList(TOO_LARGE)
    everything = read_workbook(data) if is_workbook(data) else [read_text(data)]
    sheets = [it for it in everything if it.rows]
    sheet = _sheet_to_read(sheets, choices)
    layout = Layout(sheet.rows, choices.columns)
    columns = layout.name_columns()
    entries, skipped = _sort_rows(sheet, layout, columns, choices.skip)
    class_column = layout.first_of(Kind.CLASS)
    id_column = _id_column(layout, entries)
    # In a workbook with a sheet for each class, only the sheet's name says which this is.
    default_class = sheet.name if choices.sheet and len(sheets) > 1 else ""
    classes = _class_names(layout, entries, default_class)
    if id_column is None:
        marks = marks_of("", classes)
    else:
        kind = folded(layout.heading(id_column)).replace(" ", "")[:20]
        marks = marks_of(kind, [it.row[id_column] for it in entries])
    pupils, seen = [], set()
    for entry, name, class_name, mark in zip(
        entries, _told_apart(entries, columns), classes, marks, strict=True
    ):
        # An export has a row for each of a child's contacts or courses.
        identity = mark, str(name), "" if is_firm(mark) else class_name
        if id_column is not None and mark and identity in seen:
            skipped.append(Skipped(entry.row.number, SkipReason.REPEATED, str(name)))
            continue
        seen.add(identity)
        pupils.append(
            Pupil(entry.row.number, str(name), name.shortened(), str(entry.plain), class_name, mark)
        )
    if not pupils:
        raise no_names()
    if len(pupils) > MAX_PUPILS:
        raise BadList(
            phrase(
                "list_too_many_pupils",
                "A class list has at most {limit} names, not {names}.",
                limit=MAX_PUPILS,
                names=len(pupils),
            )
        )
    understood = Understood(
        sheet=sheet.name,
        sheets=tuple(it.name for it in sheets if it.name),
        header_row=layout.header.number if layout.header else None,
        name_columns=tuple(map(letter_of, columns.used)),
        class_column=None if class_column is None else letter_of(class_column),
        id_column=None if id_column is None else letter_of(id_column),
        columns=layout.choices(),
        skipped=tuple(sorted(skipped, key=lambda it: it.row)[:_SKIPPED_SHOWN]),
        skipped_count=len(skipped),
    )
    return ClassList(tuple(pupils), understood)


def _sheet_to_read(sheets: Sequence[Sheet], choices: Choices) -> Sheet:
    if not sheets:
        raise no_names()
    names = tuple(it.name for it in sheets)
    if choices.sheet and any(names):
        wanted = tidy_cell(choices.sheet).casefold()
        if found := [it for it in sheets if it.name.casefold() == wanted]:
            return found[0]
        why = phrase(
            "list_no_such_sheet",
            "The workbook has no sheet {sheet}. Choose from: {sheets}.",
            sheet=tidy_cell(choices.sheet),
            sheets=", ".join(names),
        )
        raise BadList(why, sheets=names)
    if len(sheets) == 1:
        return sheets[0]
    others = (Kind.ADULT, Kind.OTHER)
    likely = [it for it in sheets if heading_of(it.name).kind not in others and _may_list(it)]
    if len(likely) == 1:
        return likely[0]
    why = phrase(
        "list_sheet_unclear",
        "It is not clear which sheet holds the class. Choose from: {sheets}.",
        sheets=", ".join(names),
    )
    raise BadList(why, sheets=names)


def _may_list(sheet: Sheet) -> bool:
    """Whether the sheet is more than a cover, a few notes or a table of figures."""
    layout = Layout(sheet.rows)
    return layout.has_name_heading or layout.has_names


def _sort_rows(
    sheet: Sheet, layout: Layout, columns: NameColumns, unwanted: frozenset[int]
) -> tuple[list[_Entry], list[Skipped]]:
    """The rows of pupils, and the others."""
    start = layout.header.number if layout.header else 0
    skipped = [_skip(it, SkipReason.TITLE, it.first) for it in sheet.rows if it.number < start]
    entries: list[_Entry] = []
    role, footer = layout.first_of(Kind.ROLE), _footer(layout.body)
    titles = set() if layout.header else _titles(layout.body, columns.used[0])
    for row in layout.body:
        called, plain = names_in(row, columns)
        name, is_alone = str(called), len(row.cells) == 1
        named = [row[at] for at in columns.used if row[at]]
        if row.number in unwanted:
            reason = SkipReason.ASKED
        elif _repeats_header(row, layout, columns):
            reason = SkipReason.HEADING
        elif not name:
            reason = SkipReason.NOTE if is_note(row.first) else SkipReason.NO_NAME
        elif row.number in titles:
            reason = SkipReason.TITLE
        elif len(name) > MAX_FULL_NAME or row.number in footer or _is_note(row, named):
            reason = SkipReason.NOTE
        elif heading_of(row[role]).kind is Kind.ADULT:
            reason = SkipReason.ADULT
        else:
            entries.append(_Entry(row, called, plain))
            continue
        # The rest of a pupil's row is private, so only a name's cells or a lone cell are shown.
        shown = row.first if is_alone or reason is SkipReason.NOTE else " ".join(named)
        skipped.append(_skip(row, reason, shown))
    return entries, skipped


def _skip(row: Row, reason: SkipReason, text: str) -> Skipped:
    return Skipped(row.number, reason, cut_to(text, _LONGEST_SHOWN))


def _repeats_header(row: Row, layout: Layout, columns: NameColumns) -> bool:
    named = [at for at in columns.used if row[at]]
    is_like = all(row[at] == layout.heading(at) or heading_of(row[at]).is_name for at in named)
    return bool(layout.header and named and is_like)


def _titles(body: Sequence[Row], column: int) -> set[int]:
    """The lines at the top of a list with no header that are unlike the names below them."""
    cells = [row[column] for row in body]
    are_numbered = 2 * sum(it != without_numbering(it) for it in cells) > len(cells)
    # "Ada (year 5)" is no title among its like.
    are_wordy = all(map(is_title, cells[-2:]))

    def is_above_names(row: Row) -> bool:
        if (len(row.cells) > 1 and len(body[-1].cells) > 1) or row.first != without_numbering(
            row.first
        ):
            return False
        return are_numbered or is_note(row.first) or (is_title(row.first) and not are_wordy)

    return {row.number for row in takewhile(is_above_names, body)}


def _is_note(row: Row, named: Sequence[str]) -> bool:
    """Someone whose surname is Date or Total has a first name beside it."""
    return all(map(is_note, named)) or (len(row.cells) < 3 and row.first.endswith(":"))


def _footer(body: Sequence[Row]) -> set[int]:
    """The lone, wordy cells that follow a gap below a table of several columns."""
    last = next((row for row in reversed(body) if len(row.cells) > 1), None)
    below = [row for row in body if last and row.number > last.number]
    if not (last and below) or below[0].number == last.number + 1 or 2 * len(below) > len(body):
        return set()
    return {row.number for row in below if is_title(row.first) or len(row.first.split()) > 3}


def _id_column(layout: Layout, entries: Sequence[_Entry]) -> int | None:
    """A column is no id if two names share a value, as siblings share a parent's address."""
    for column in (layout.first_of(Kind.ID), layout.first_of(Kind.EMAIL)):
        pairs = {(it.row[column], str(it.plain)) for it in entries if it.row[column]}
        if pairs and len(pairs) == len(dict(pairs)):
            return column
    return None


def _class_names(layout: Layout, entries: Sequence[_Entry], default: str) -> list[str]:
    class_column, year_column = layout.first_of(Kind.CLASS), layout.first_of(Kind.YEAR)
    names = []
    for entry in entries:
        name, year = entry.row[class_column], entry.row[year_column]
        # Class "B" or "2" is one of several, until its year is put with it.
        if year and name and (len(name) == 1 or (name.isdigit() and len(name) == 2)):
            name = f"{year}-{name}"
        names.append(cut_to(name or default, MAX_CLASS_NAME))
    return names


def _told_apart(entries: Sequence[_Entry], columns: NameColumns) -> list[PupilName]:
    """The names, with middle names for those that would be the same without."""
    middles = [it.row[columns.middle[0]] if columns.middle else "" for it in entries]
    kinds = Counter(
        name for name, _ in set(zip((it.called for it in entries), middles, strict=True))
    )
    return [
        it.called.with_middle(middle) if kinds[it.called] > 1 else it.called
        for it, middle in zip(entries, middles, strict=True)
    ]
