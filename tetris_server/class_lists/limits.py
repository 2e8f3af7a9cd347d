"""How large a class list may be."""

from typing import Final

from tetris_core.translation import phrase

MEGABYTE: Final = 1024 * 1024

MAX_BYTES: Final = 2 * MEGABYTE
MAX_UNPACKED_BYTES: Final = 20 * MEGABYTE
"""A workbook is a zip file."""
MAX_PUPILS: Final = 2_000
MAX_LISTED: Final = 10_000
"""On all of a server's lists together."""
MAX_ROWS: Final = 10_000
"""Down to the last row that holds anything."""
MAX_COLUMNS: Final = 256
MAX_SHEETS: Final = 100
MAX_FULL_NAME: Final = 100
"""A longer cell is a sentence, and not a name."""
MAX_CLASS_NAME: Final = 40

TOO_LARGE: Final = phrase(
    "list_too_large", "A class list is at most {size} MB.", size=MAX_BYTES // MEGABYTE
)
