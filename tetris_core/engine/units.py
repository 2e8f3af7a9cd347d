"""The sizes of the well and of a tick.

Row 0 is the top visible row and rows grow downward, so the hidden rows are negative.
"""

from typing import Final

COLUMNS: Final = 10
VISIBLE_ROWS: Final = 20
HIDDEN_ROWS: Final = 20
TOP_ROW: Final = -HIDDEN_ROWS
BOTTOM_ROW: Final = VISIBLE_ROWS - 1

TICKS_PER_SECOND: Final = 60
TICKS_PER_MINUTE: Final = 60 * TICKS_PER_SECOND
MAX_TICKS: Final = 6 * 60 * TICKS_PER_MINUTE
"""No match lasts longer than six hours."""
