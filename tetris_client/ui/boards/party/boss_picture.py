"""A boss, drawn from its cells."""

from functools import cache
from typing import Literal

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import Canvas, Rect
from tetris_core.scenery import BOSS_PICTURES, EYE, PUPIL

Pose = Literal["awake", "wincing", "beaten"]

_FACE_COLOURS = {EYE: palette.WHITE, PUPIL: palette.WELL}


@cache
def _rows_of(boss: int, shuts_eyes: bool) -> tuple[str, ...]:
    """An eye is two rows high. Shut, its upper row is a lid and its lower one a dark line."""
    rows = list(BOSS_PICTURES[boss])
    if shuts_eyes:
        top = next(number for number, row in enumerate(rows) if EYE in row)
        rows[top] = rows[top].replace(EYE, rows[top][rows[top].index(EYE) - 1])
        rows[top + 1] = rows[top + 1].replace(EYE, PUPIL)
    return tuple(rows)


def draw_boss(canvas: Canvas, area: Rect, boss: int, pose: Pose = "awake") -> None:
    """As large as fits, in the middle of an area."""
    rows = _rows_of(boss, pose != "awake")
    columns = len(rows[0])
    cell = canvas.whole_pixels(min(area.width / columns, area.height / len(rows)))
    x, y = area.centre_x - cell * columns / 2, area.centre_y - cell * len(rows) / 2
    letters = "".join(rows)
    # No piece is white or black, so those cells are boxes.
    for number, letter in enumerate(letters):
        if letter in _FACE_COLOURS:
            row, column = divmod(number, columns)
            rect = Rect(x + column * cell, y + row * cell, cell, cell).inset(cell * 0.03)
            canvas.box(rect, _FACE_COLOURS[letter], cell * 0.16)
    body = letters.replace(EYE, ".").replace(PUPIL, ".").encode()
    canvas.grid(x, y, cell, columns, body, grey=0.75 * (pose == "beaten"))
