"""Drawing one well, its garbage meter, and pieces on their own."""

from functools import lru_cache
from typing import Final, NamedTuple

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import Canvas, Rect
from tetris_core.engine.positions import drop_distance
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.setup import MAX_SEATS
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.engine.well import Well
from tetris_core.replay.history import KNOCKED_OUT

ROWS_ABOVE_RIM: Final = 2
DANGER_HEIGHT: Final = 16
METER_WIDTH: Final = 8

_RIM: Final = (66, 73, 106)
_DRAWN_ROWS: Final = VISIBLE_ROWS + ROWS_ABOVE_RIM
_NOTHING: Final = b"." * (_DRAWN_ROWS * COLUMNS)


class WellPosition(NamedTuple):
    """Where a well is: the top left corner of its first visible cell, and a cell's size."""

    x: float
    y: float
    cell: float

    @property
    def cells(self) -> Rect:
        return Rect(self.x, self.y, self.cell * COLUMNS, self.cell * VISIBLE_ROWS)

    @property
    def rim(self) -> Rect:
        return _rim_of(self)

    @property
    def is_large(self) -> bool:
        return self.cell > 12

    def at(self, row: float, column: float, rows: float = 1, columns: float = 1) -> Rect:
        cell = self.cell
        return Rect(self.x + column * cell, self.y + row * cell, columns * cell, rows * cell)


@lru_cache(maxsize=4 * MAX_SEATS)
def _rim_of(position: WellPosition) -> Rect:
    return position.cells.inset(-4 if position.is_large else -2)


def rows_with_garbage(view: BoardView) -> int:
    """How high the stack would be if all the waiting garbage rose."""
    garbage = view.status.garbage
    return view.well.height + (sum(rows for rows, _ in garbage) if garbage else 0)


def in_danger(view: BoardView) -> bool:
    is_in_play = view.status.outcome is None and not view.status.back_at
    return rows_with_garbage(view) >= DANGER_HEIGHT and is_in_play


def is_out(view: BoardView) -> bool:
    return view.status.outcome in KNOCKED_OUT


@lru_cache(maxsize=4 * MAX_SEATS)
def _locked_letters(well: Well) -> bytes:
    return "".join(well.rows(_DRAWN_ROWS)).encode()


def letters_of(view: BoardView | None, ghost: bool = False) -> bytes | bytearray:
    """The drawn rows, with the piece and its ghost."""
    if view is None:
        return _NOTHING
    letters = bytearray(_locked_letters(view.well))
    if view.status.back_at:  # A fallen stack fades, which only what is in the well can do.
        letters[: ROWS_ABOVE_RIM * COLUMNS] = _NOTHING[: ROWS_ABOVE_RIM * COLUMNS]
    if piece := view.status.piece:
        copies = [(0, ord(piece.kind))]
        if ghost:
            copies.insert(0, (drop_distance(view.well, piece), copies[0][1] | 32))
        for down, letter in copies:
            for row, column in piece.cells:
                if row + down >= -ROWS_ABOVE_RIM:
                    letters[(row + down + ROWS_ABOVE_RIM) * COLUMNS + column] = letter
    return letters


def draw_well(
    canvas: Canvas,
    position: WellPosition,
    view: BoardView | None,
    *,
    ghost: bool = False,
    rim: palette.Colour | None = None,
) -> None:
    x, y, cell = position
    large = position.is_large
    if (large or rim is None) and view and in_danger(view):
        rim = rim or palette.DANGER
        if large:
            canvas.box(position.rim, palette.DANGER, 8, alpha=0.45, blur=22)
    rim = rim or _RIM
    canvas.box(position.rim, palette.WELL, 8 if large else 3, border=rim, thickness=1 + large)
    grey = 1 if view and is_out(view) else 0
    top = y - ROWS_ABOVE_RIM * cell
    canvas.grid(
        x, top, cell, COLUMNS, letters_of(view, ghost), lines_from=ROWS_ABOVE_RIM, grey=grey
    )


def draw_meter(canvas: Canvas, position: WellPosition, view: BoardView, tick: int) -> None:
    """Waiting garbage, left of the well, oldest lowest. Rows that can rise are solid red."""
    large, cells = position.is_large, position.cells
    width = METER_WIDTH if large else 3
    x = position.rim.x - width - (6 if large else 2)
    if large:
        canvas.box(Rect(x, cells.y, width, cells.height), palette.RAISED_GLASS, width)
    bottom = cells.bottom
    for rows, ready_at in view.status.garbage:
        height = min(rows * position.cell, bottom - cells.y)
        if height < 1:
            break
        bottom -= height
        rect = Rect(x, bottom + 1, width, height - 2)
        if ready_at <= tick:
            canvas.box(rect, palette.DANGER, width)
        else:
            canvas.box(rect, None, width, border=palette.WARNING, thickness=2)


def draw_piece(
    canvas: Canvas, rules: RuleSet, kind: str, area: Rect, cell: float, grey: bool = False
) -> None:
    """A piece as it appears, in the middle of an area."""
    columns, letters = _piece_letters(rules, kind)
    cell = canvas.whole_pixels(cell)
    x, y = area.centre_x - columns * cell / 2, area.centre_y - len(letters) // columns * cell / 2
    canvas.grid(x, y, cell, columns, letters, grey=grey)


@lru_cache
def _piece_letters(rules: RuleSet, kind: str) -> tuple[int, bytes]:
    shape = rules.rotation.pieces[kind].states[0]
    rows, columns = range(shape.top, shape.bottom + 1), range(shape.left, shape.right + 1)
    text = "".join(kind if (r, c) in shape.offsets else "." for r in rows for c in columns)
    return len(columns), text.encode()
