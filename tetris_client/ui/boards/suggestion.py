"""Drawing a suggested placement: its outline on the board, and the keys that play it."""

from collections.abc import Sequence
from typing import Final

from tetris_client.controls.key_labels import key_symbol
from tetris_client.controls.keymap import Keymap
from tetris_client.settings import palette
from tetris_client.settings.palette import Colour
from tetris_client.ui.boards.board import ROWS_ABOVE_RIM, WellPosition
from tetris_client.ui.boards.key_hints import first_key
from tetris_client.ui.kit.canvas import BODY, SMALL, Canvas, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.translation import say
from tetris_core.words.keystrokes import keystroke_steps
from tetris_core.words.matches import AND_MORE

KEYSTROKE_HEIGHT: Final = 27
_EDGE: Final = 2.5
KEYSTROKE_ACTIONS: Final[dict[Key, str]] = {
    "left": "left",
    "right": "right",
    "left_wall": "left",
    "right_wall": "right",
    "down": "soft_drop",
    "floor": "soft_drop",
    "cw": "turn_right",
    "ccw": "turn_left",
    "flip": "half_turn",
    "hold": "hold",
    "drop": "hard_drop",
}
"""The action whose key makes each keystroke."""


def draw_suggestion(
    canvas: Canvas,
    position: WellPosition,
    cells: Cells,
    colour: Colour,
    edge: Colour | None = palette.TEXT,
) -> None:
    """Tinted cells with one line round them all, so that they are not taken for the ghost.

    Call `canvas.new_layer()` first, or the well's own cells cover them.
    """
    shown = [(row, column) for row, column in cells if row >= -ROWS_ABOVE_RIM]
    for cell in shown:
        canvas.box(position.at(*cell), colour, 0, alpha=0.42 if edge else 0.2)
    width = _EDGE if edge else 1.5
    for row, column in shown:
        rect = position.at(row, column).inset(-width / 2)
        sides = {
            (row - 1, column): rect._replace(height=width),
            (row + 1, column): rect.foot(width),
            (row, column - 1): rect._replace(width=width),
            (row, column + 1): rect._replace(x=rect.right - width, width=width),
        }
        for neighbour, side in sides.items():
            if neighbour not in cells:
                canvas.box(side, edge or colour, width / 2)


def draw_keystrokes(ui: Widgets, area: Rect, keys: Sequence[Key], keymap: Keymap) -> float:
    """A line for each keystroke, with the player's own key for it. Returns the y below them."""
    steps = keystroke_steps(keys)
    if not steps:
        return area.y
    step = max(22, min(KEYSTROKE_HEIGHT, area.height / len(steps)))
    room = max(1, int(area.height / step + 1e-6))
    shown = steps if len(steps) <= room else steps[: room - 1]
    caps = [key_symbol(first_key(keymap, KEYSTROKE_ACTIONS[key])) or "?" for key, _ in shown]
    indent = max(map(ui.keycap_width, caps), default=0) + 8
    y = area.y
    for (_, words), cap in zip(shown, caps, strict=True):
        ui.keycap(cap, area.x, y + step / 2)
        ui.canvas.text(
            say(words), area.x + indent, y + step / 2, BODY, fit=area.width - indent, shrink=True
        )
        y += step
    if len(shown) < len(steps):
        more = AND_MORE(count=len(steps) - len(shown))
        ui.canvas.text(more, area.x, y + step / 2, SMALL, palette.MUTED, fit=area.width)
        y += step
    return y
