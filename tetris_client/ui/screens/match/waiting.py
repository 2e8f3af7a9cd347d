"""For someone who is not in the room's match: what they can do, and that match in a corner."""

from collections.abc import Callable
from typing import Final

from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.boards.board import WellPosition, draw_well
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.protocol.events import Corner, CornerBoard, RoomState
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.grammar import listed
from tetris_core.words.home import BACK_TO_ROOM
from tetris_core.words.rooms import (
    READY_COUNT,
    STILL_IN,
    YOU_PLAY_NEXT,
    describe_count,
)

_LEFT_OF_CORNER: Final = 324
"""From the middle of the window: clear of a solo game's previews."""
_WIDEST: Final = 220
_BUTTON: Final = 32


def draw_waiting(
    ui: Widgets, plays_next: bool, offer: tuple[str, Callable[[], None]] | None, key: str
) -> None:
    """In place of the footer. `offer` is a button's label and action, and `key` presses it."""
    canvas = ui.canvas
    button = canvas.centred(280 if offer else 0, 680, 36)
    if offer:
        ui.button(button, *offer, key, id="offer", primary=True)
    if plays_next:
        canvas.text(
            YOU_PLAY_NEXT(), button.x - 16, button.centre_y, LARGE, bold=True, align="right",
            fit=button.x - 32, shrink=True,
        )  # fmt: skip
    x, y = button.right + 24, button.centre_y
    canvas.text(tr("menu"), x + ui.keycap("Esc", x, y) + 8, y, BODY, palette.MUTED)


def draw_corner(
    ui: Widgets,
    room: RoomState,
    corner: Corner | None,
    server_time: float,
    slider: Rect | None,
    back: Callable[[], None],
) -> None:
    """It keeps above the speed `slider`, if the game has one and the window is narrow."""
    canvas = ui.canvas
    width = min(_WIDEST, canvas.width / 2 - _LEFT_OF_CORNER - 8)
    panel = Rect(canvas.width - 8 - width, 62, width, 250)
    boards = corner.boards if corner and corner.playing else ()
    if not boards:
        panel = panel._replace(height=120)
    elif slider and slider.right > panel.x:
        panel = panel._replace(height=slider.y - 4 - panel.y)
    canvas.box(panel, palette.DARK_GLASS, border=palette.LINE)
    inner = panel.inset(5)
    news = _describe(room, corner, server_time)
    if boards:
        canvas.text(
            news, inner.centre_x, inner.y + 9, BODY, bold=True, align="center", fit=inner.width,
            shrink=True,
        )  # fmt: skip
        area = Rect(inner.x, inner.y + 23, inner.width, inner.height - _BUTTON - 24)
        for board, column in zip(boards, area.columns(len(boards), gap=4), strict=True):
            _draw_board(ui, column, board)
    else:
        ui.paragraph(news, inner.inset(4)._replace(height=64), BODY, palette.TEXT, "center")
    ui.button(inner.foot(_BUTTON), BACK_TO_ROOM(name=printable(room.name)), back, id="room")


def _describe(room: RoomState, corner: Corner | None, server_time: float) -> str:
    if corner and corner.playing:
        return STILL_IN(count=corner.playing)
    if count := describe_count(room, server_time):
        return count
    seated = [member for member in room.members if not member.watching]
    ready = READY_COUNT(ready=sum(member.ready for member in seated), total=len(seated))
    if corner and corner.winners:
        names = listed([isolated(printable(name)) for name in corner.winners], "unit-short")
        return tr("{ready}. Last won by {names}", ready=ready, names=names)
    return ready


def _draw_board(ui: Widgets, area: Rect, board: CornerBoard) -> None:
    canvas = ui.canvas
    cell = canvas.whole_pixels(min((area.width - 6) / COLUMNS, (area.height - 18) / VISIBLE_ROWS))
    position = WellPosition(area.centre_x - cell * COLUMNS / 2, area.y, cell)
    draw_well(canvas, position, None)
    if rows := board.well[-VISIBLE_ROWS:]:
        top = position.at(VISIBLE_ROWS - len(rows), 0)
        canvas.grid(top.x, top.y, cell, COLUMNS, "".join(rows).encode())
    y = position.rim.bottom + 8
    canvas.text(printable(board.name), area.centre_x, y, SMALL, align="center", fit=area.width)
