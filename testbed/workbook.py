"""Spreadsheets, as a school's system would save them."""

import io

import openpyxl


def xlsx(sheets, hidden=()):
    """The bytes of a workbook. `sheets` has each sheet's rows, by its name."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
