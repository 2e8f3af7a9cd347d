"""What is said on a well in a party mode: a banner, or why it has no piece."""

from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.boards.board import WellPosition
from tetris_client.ui.boards.party.stage import Banner
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, Rect
from tetris_client.ui.kit.widgets import Widgets

_LEAST_CELL_FOR_WORDS: Final = 9


def draw_banner(ui: Widgets, position: WellPosition, banner: Banner) -> None:
    """Call it on the boards' own layer, where it hides no cell. A small well gets only the rim."""
    canvas, (text, colour) = ui.canvas, banner
    canvas.box(position.rim, None, 8 if position.is_large else 3, border=colour, thickness=2)
    if position.cell >= _LEAST_CELL_FOR_WORDS:
        strip = position.at(0.3, 0.2, 1.9, 9.6)
        canvas.box(strip, (*colour, 0.2), 8)
        canvas.text(
            text, strip.centre_x, strip.centre_y, LARGE, colour, bold=True, align="center",
            fit=strip.width - 8, shrink=True, under_cells=True,
        )  # fmt: skip


def draw_wait(ui: Widgets, position: WellPosition, text: str, share: float | None) -> None:
    """Call it on a layer over the cells, which fade as the `share` of the wait that is done."""
    canvas, cells = ui.canvas, position.cells
    canvas.box(cells, palette.WELL, 0, alpha=0.6 + 0.4 * (share or 0))
    size = FIGURE if position.cell > 18 else BODY
    card = position.at(7, 0.5, 0, 9)
    lines = canvas.wrap(text, card.width * 0.8, size)[:3] * (position.cell >= _LEAST_CELL_FOR_WORDS)
    card = card._replace(height=size * 1.3 * len(lines) + 20 + 16 * (share is not None))
    if lines:
        canvas.box(card, palette.RAISED)
    for number, line in enumerate(lines):
        y = card.y + 10 + size * 1.3 * (number + 0.5)
        canvas.text(line, card.centre_x, y, size, bold=True, align="center", fit=card.width - 4)
    if share is not None:
        ui.bar(Rect(card.x, card.bottom - 18, card.width, 6).inset(card.width / 8, 0), share)
