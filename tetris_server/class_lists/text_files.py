"""Pasted names and CSV, as a sheet."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Final

import chardet

from tetris_core.translation import phrase
from tetris_server.class_lists.cells import looks_like_name, without_numbering
from tetris_server.class_lists.class_list import BadList
from tetris_server.class_lists.headings import Kind, heading_of
from tetris_server.class_lists.limits import MAX_BYTES, MAX_COLUMNS
from tetris_server.class_lists.sheet import Sheet, sheet_of, tidy_cell
from tetris_server.class_lists.workbooks import unreadable

_ENCODINGS: Final = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874",
    "cp932", "euc-jp", "gb18030", "big5", "cp949", "mac-roman", "cp850",
)  # fmt: skip
"""What spreadsheets save. Given every encoding, chardet misreads a list with one accented name."""
_SEPARATORS: Final = "\t;|,\uff1b\uff0c\u3001\u061b\u060c:"
"""In order of trust: a comma may be part of a name."""
_NO_SEPARATOR: Final = "\x1f"
_SEPARATOR_LINE: Final = re.compile(r'\A"?sep=([^"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_CODE_FENCE: Final = re.compile(r"^```\w*$", re.MULTILINE)
_ENTITY: Final = re.compile(r"&(?!quot;|#34;)(#\w{1,6}|[A-Za-z]{3,8});")
"""A web system's export may leave "O&#39;Neil". A quotation mark would end its cell."""
_GAP: Final = re.compile(r"(?<=\S) {2,}+(?=\S)")
_MARKUP: Final = re.compile(
    r'\s*(<(\?xml|!doctype|html|head|meta|table|body)|\{\\rtf|\{\s*"|\[\s*["{])', re.IGNORECASE
)
_SAMPLE_ROWS: Final = 200


def read_text(data: bytes) -> Sheet:
    text = _CODE_FENCE.sub("", _decode(data))
    if _MARKUP.match(text):
        raise BadList(
            phrase(
                "list_is_markup",
                "That file is a web page or a document, whatever its name ends in. "
                "Open it and save it as .xlsx or CSV, or paste the names.",
            )
        )
    csv.field_size_limit(MAX_BYTES)
    if stated := _SEPARATOR_LINE.match(text):
        # Excel does not show that line, so it has no number.
        return sheet_of("", _rows(text[stated.end() + 1 :], stated[1]))
    text = _ENTITY.sub(lambda it: html.unescape(it[0]), text)
    separator = _separator(text)
    if separator == _NO_SEPARATOR and _is_aligned(text):
        text, separator = _GAP.sub("\t", text), "\t"
    rows = _rows(text, separator)
    sheet = sheet_of("", _with_names_whole(rows, text) if separator == "," else rows)
    if len(sheet.rows) == 1 and _is_run_of_names(cells := list(sheet.rows[0].cells.values())):
        return sheet_of("", ([cell] for cell in cells))
    return sheet


def _decode(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if found["mime_type"] == "application/pdf":
        raise unreadable()
    try:
        text = io.TextIOWrapper(io.BytesIO(data), found["encoding"] or "utf-8").read()
    except UnicodeError:
        raise unreadable() from None
    # Word's soft line break and Unicode's own end a pasted line too.
    return re.sub("[\v\f\u2028\u2029]", "\n", text)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """A quotation mark that is never closed is refused: it would swallow every pupil below."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield row
            line = reader.line_num + 1
    except csv.Error:
        why = phrase(
            "list_stray_quote",
            "Line {line} has a quotation mark that does not enclose a whole cell. Remove it.",
            line=line,
        )
        raise BadList(why) from None


def _separator(text: str) -> str:
    """The one that cuts most rows into the same number of cells.

    `csv.Sniffer` is misled by a title, and splits a list of bare names at a letter.
    """
    best, most = _NO_SEPARATOR, 0
    for separator in filter(text.__contains__, _SEPARATORS):
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = list(islice(filter(None, reader), _SAMPLE_ROWS))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        has_header = any(len(row) > 1 and _has_heading(row) for row in rows[:20])
        if separator == "," and not has_header and _are_commas_in_names(text):
            continue
        score = max(widths.values(), default=0) + has_header
        is_stray = separator in "|;" and not has_header and 2 * score < len(rows)
        # Titles, totals and times have colons too.
        is_stray |= separator == ":" and not (has_header and score > len(rows))
        if score > most and not is_stray:
            best, most = separator, score
    return best


def _is_aligned(text: str) -> bool:
    """Whether spaces make the columns, as in a table that was copied from a PDF."""
    lines = _first_lines(text)
    return 2 * sum(bool(_GAP.search(without_numbering(it))) for it in lines) > len(lines) > 1


def _first_lines(text: str) -> list[str]:
    return list(islice(filter(None, map(str.strip, text.split("\n"))), _SAMPLE_ROWS))


def _with_names_whole(rows: Iterator[list[str]], text: str) -> Iterator[list[str]]:
    """Someone who types a CSV leaves out the quotation marks around "Lovelace, Ada"."""
    header: list[str] = []
    at = None
    # A line break in a cell puts the lines out of step, and then no row is mended.
    for row, line in zip(rows, text.split("\n"), strict=False):
        if not header and len(row) > 1 and _has_heading(row):
            header = row
            kinds = [heading_of(tidy_cell(it)).kind for it in row[:MAX_COLUMNS]]
            at = kinds.index(Kind.NAME) if Kind.NAME in kinds and ", " not in line else None
        elif at is not None and len(row) == len(header) + 1:
            parts = row[at : at + 2]
            if ", ".join(parts) in line and all(map(looks_like_name, parts)):
                row[at : at + 2] = [", ".join(parts)]
        yield row


def _has_heading(row: list[str]) -> bool:
    return any(heading_of(tidy_cell(cell)).is_name for cell in row[:50])


def _are_commas_in_names(text: str) -> bool:
    """Whether most of the lines with commas are like "Lovelace, Ada"."""
    lines = _first_lines(text)
    cut = [without_numbering(line).split(",") for line in lines if "," in line]
    named = [
        parts
        for parts in cut
        if len(parts) == 2 and parts[1].startswith(" ") and all(map(looks_like_name, parts))
    ]
    return len(lines) > 1 and 2 * len(named) > len(cut)


def _is_run_of_names(cells: list[str]) -> bool:
    """Whether a lone line is like "Ada, Ben, Cy"."""
    return len(cells) > 2 and all(map(looks_like_name, cells)) and not _has_heading(cells)
