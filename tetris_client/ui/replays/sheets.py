"""What the viewer shows over the boards on request: the statistics, and its keys."""

from collections.abc import Callable, Sequence
from typing import Final

from tetris_client.controls.key_labels import key_label
from tetris_client.settings import palette
from tetris_client.settings.palette import MUTED, TEXT
from tetris_client.ui.kit.canvas import BODY, FIGURE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.replay.records import Header
from tetris_core.replay.statistics import Statistics
from tetris_core.translation import tr
from tetris_core.words import replays as replay_words
from tetris_core.words.controls import (
    CHANGE_SPEED,
    JUMP_TO_TENTH,
    PLAY_FROM_START,
    PLAY_OR_PAUSE,
    STEP_MISTAKE,
    STEP_PIECE,
    STEP_SECONDS,
    STEP_TICK,
    TOGGLE_REVIEW,
)
from tetris_core.words.figures import HEADINGS, figure_rows
from tetris_core.words.statistics import STATISTICS

_MOST_PLAYERS: Final = 6
_HEADINGS_WIDTH: Final = 300
_TABLE_HEIGHT: Final = 560


def _sheet(ui: Widgets, title: str, width: float, height: float, close: Callable[[], None]) -> Rect:
    """Returns the room under the title."""
    area = ui.dialog(width, height + 100)
    ui.canvas.text(title, area.x, area.y + 14, FIGURE, bold=True, fit=area.width - 130)
    ui.button(Rect(area.right - 110, area.y - 4, 110, 36), tr("Close"), close, "Esc", id="close")
    return Rect(area.x, area.y + 52, area.width, height)


def draw_statistics(
    ui: Widgets,
    header: Header,
    players: Sequence[Statistics],
    follow: int,
    close: Callable[[], None],
    review: Callable[[], None],
    rates: bool,
) -> None:
    """The best placed, and always the followed one."""
    canvas, setup, names = ui.canvas, header.setup, replay_words.names_of(header)
    shown = sorted(players, key=lambda player: player.place or 0)[:_MOST_PLAYERS]
    if players[follow] not in shown:
        shown[-1] = players[follow]
    table = {"": [names[player.seat] for player in shown], **figure_rows(shown, setup, rates)}
    step, column = min(26, _TABLE_HEIGHT / len(table)), max(100, 200 / len(shown))
    area = _sheet(
        ui, tr("Statistics"), _HEADINGS_WIDTH + column * len(shown) + 56, step * len(table), close
    )
    ui.button(Rect(area.right - 228, area.y - 56, 110, 36), tr("Review"), review, "C", id="review")
    for number, (code, cells) in enumerate(table.items()):
        y = area.y + (number + 0.5) * step
        if number % 2:
            canvas.box(Rect(area.x - 10, y - step / 2, area.width + 20, step), palette.RAISED, 6)
        heading = HEADINGS[code]() if code else ""
        after = area.x + canvas.text(heading, area.x, y, BODY, MUTED, fit=_HEADINGS_WIDTH) + 10
        if code in STATISTICS:
            meaning = STATISTICS[code].full()
            canvas.text(meaning, after, y, SMALL, MUTED, fit=area.x + _HEADINGS_WIDTH - after)
        for place, (player, cell) in enumerate(zip(shown, cells, strict=True), 1):
            colour = palette.ACCENT if player.seat == follow else TEXT
            x = area.x + _HEADINGS_WIDTH + place * column
            if code:
                canvas.text(cell, x, y, BODY, bold=True, align="right", fit=column - 10)
            else:
                ui.player(cell, x, y, BODY, colour, fit=column - 6, align="right")


def draw_keys(ui: Widgets, skip_seconds: int, close: Callable[[], None]) -> None:
    keys = _key_help(skip_seconds)
    area = _sheet(ui, tr("Keys"), 680, 29 * len(keys) + 24, close)
    keyboard, gamepad = area.x + 290, area.x + 480
    ui.caption(tr("Keyboard"), keyboard, area.y + 6, 150)
    ui.caption(tr("Gamepad"), gamepad, area.y + 6, 100)
    for number, (what, key, button) in enumerate(keys):
        y = area.y + 38 + 29 * number
        ui.canvas.text(what, area.x, y, BODY, fit=280, shrink=True)
        ui.keycap(key, keyboard, y)
        ui.canvas.text(button, gamepad, y, SMALL, MUTED, bold=True, fit=area.right - gamepad + 20)


def shift_m() -> str:
    return f"{key_label('Shift')}+M"


def _key_help(skip_seconds: int) -> list[tuple[str, str, str]]:
    """Each row is what is done, its keys, and its gamepad buttons."""
    return [
        (PLAY_OR_PAUSE(), "Space", "A"),
        (STEP_PIECE(), "← →", tr("Left, Right")),
        (STEP_TICK(), ", .", "LB, RB"),
        (STEP_SECONDS(seconds=skip_seconds), "J L", "LT, RT"),
        (JUMP_TO_TENTH(), f"{key_label('Home')} {key_label('End')} 0–9", ""),
        (PLAY_FROM_START(), "R", ""),
        (CHANGE_SPEED(), "↑ ↓", tr("Up, Down")),
        (tr("Follow the next player"), "Tab", "X"),
        (tr("The next or previous finesse fault"), "F B", "RS, LS"),
        (TOGGLE_REVIEW(), "C", tr("Back, then Y")),
        (STEP_MISTAKE(), f"M {shift_m()}", tr("RS, LS in a review")),
        (tr("The worst mistake, then the next"), "W", ""),
        (tr("Take over, or try a mistake again"), "T", "Y"),
        (tr("Statistics"), "S", key_label("Back")),
        (tr("Export as a page"), "E", ""),
        (tr("These keys"), "H", key_label("Start")),
        (tr("Close"), "Esc", "B"),
    ]
