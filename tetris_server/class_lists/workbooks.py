"""The sheets of an .xlsx, .xls or .ods file."""

import io
import re
import zipfile
import zlib
from typing import Final

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tetris_core.translation import phrase
from tetris_server.class_lists.class_list import BadList
from tetris_server.class_lists.limits import MAX_SHEETS, MAX_UNPACKED_BYTES, MEGABYTE
from tetris_server.class_lists.sheet import Sheet, check_size, column_of, sheet_of, tidy_cell

_ZIP: Final = b"PK\x03\x04"
_OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"
_FILLED_CELL: Final = re.compile(
    rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>(?!</)'
)
_DAMAGE: Final = (
    CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError,
)  # fmt: skip


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes) -> list[Sheet]:
    """The sheets that the teacher can see."""
    try:
        if data.startswith(_ZIP):
            _check_zip(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = [
                it.name
                for it in book.sheets_metadata
                if it.typ == SheetTypeEnum.WorkSheet and it.visible == SheetVisibleEnum.Visible
            ]
            if len(names) > MAX_SHEETS:
                why = phrase(
                    "list_too_many_sheets",
                    "A workbook has at most {limit} sheets.",
                    limit=MAX_SHEETS,
                )
                raise BadList(why)
            return [_read_sheet(book, name) for name in names]
    except BadList:
        raise
    except PasswordError:
        why = phrase("list_locked", "That workbook has a password. Save a copy without one.")
        raise BadList(why) from None
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and its class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise unreadable() from None
        raise


def unreadable() -> BadList:
    return BadList(
        phrase(
            "list_unreadable",
            "That file is damaged, or is not a spreadsheet. "
            "Save the list as .xlsx or CSV, or paste the names.",
        )
    )


def _check_zip(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(it.file_size for it in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise BadList(
                phrase(
                    "list_unpacks_too_large",
                    "That workbook unpacks to over {size} MB. Save the names by themselves.",
                    size=MAX_UNPACKED_BYTES // MEGABYTE,
                )
            )
        # The library sets memory aside for every cell up to the furthest, so one stray value in a
        # far corner would cost gigabytes. Reading each part also proves the size that it claims.
        for part in archive.infolist():
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
            if "worksheets/" in part.filename:
                for cell in _FILLED_CELL.finditer(content):
                    check_size(int(cell[2]), column_of(cell[1].decode()) + 1)


def _read_sheet(book: CalamineWorkbook, name: str) -> Sheet:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end:
        check_size(sheet.end[0] + 1, sheet.end[1] + 1)
    rows = sheet.to_python(skip_empty_area=False)
    return sheet_of(tidy_cell(name), ([_text(cell) for cell in row] for row in rows))


def _text(cell: object) -> str:
    """A whole number is written as CSV would have it, so that an id is the same in both."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
