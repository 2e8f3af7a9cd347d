"""The panel right of the board: a button for each tool, with its key."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from tetris_client.controls.key_labels import key_label
from tetris_client.controls.keymap import Keymap
from tetris_client.controls.tool_keys import GARBAGE_ROWS
from tetris_client.settings.palette import ACCENT, MUTED, TEXT
from tetris_client.ui.boards.key_hints import first_key
from tetris_client.ui.kit.canvas import SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.practice.exercise import Exercise
from tetris_core.practice.exercises import Exercises
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.painting import AUTOMATIC, BRUSHES
from tetris_core.translation import LazyText, say, tr, tr_plural
from tetris_core.words.practice import CLEAR_THE_BOARD, TYPE_A_QUEUE

_ROW: Final = 33
_GAP: Final = 5
_CAPTION: Final = 26
_RULES_LABELS: Final = {
    "classic": LazyText("Rules: classic"),
    "bricks": LazyText("Rules: bricks"),
    "centered": LazyText("Rules: centered"),
    "modern": LazyText("Rules: modern"),
    "league": LazyText("Rules: league"),
}


class ToolPanel:
    """A panel lasts for one frame, and lays its rows out from the top down."""

    def __init__(
        self,
        ui: Widgets,
        area: Rect,
        keys: Keymap,
        tools: Mapping[str, Callable[[], None]],
        attempt: Callable[[Callable[[], None]], None],
    ) -> None:
        self._ui, self._area, self._keys = ui, area, keys
        self._tools, self._attempt = tools, attempt
        self._y = area.y

    def draw(self, exercises: Exercises) -> None:
        practice = exercises.current
        undo, redo = self._row().columns(2, _GAP)
        self._button(undo, "undo", tr("Undo"), practice.can_undo)
        self._button(redo, "redo", tr("Redo"), practice.can_redo)
        self._button(self._row(), "hint", say(practice.hint_label))
        self._button(self._row(), "again", tr("Try again"))
        if practice.next_label:
            self._button(self._row(), "new_game", say(practice.next_label))
        self._draw_gravity(practice)
        if isinstance(practice, FreePlay):
            self._draw_editing(practice)
        self._caption(tr("Fumen"))
        copy, paste = self._row().columns(2, _GAP)
        self._button(copy, "copy", tr("Copy"))
        self._button(paste, "paste", tr("Paste"))
        self._y = self._area.bottom - _ROW - ("rules" in self._tools) * (_ROW + _GAP)
        if "rules" in self._tools:
            self._button(self._row(), "rules", _RULES_LABELS[exercises.rules]())
        pause, back = self._row().columns(2, _GAP)
        stopped = tr("Start") if practice.waiting else tr("Resume")
        self._button(
            pause, "pause", stopped if practice.paused else tr("Pause"), practice.game.active
        )
        self._button(back, "menu", tr("Back"))

    def _draw_gravity(self, practice: Exercise) -> None:
        ui, speed = self._ui, practice.game.speed
        self._button(
            self._row(), "gravity", tr("Gravity: on") if practice.gravity else tr("Gravity: off")
        )
        if "faster" not in self._tools:
            return
        rect = self._row(26)
        rows = round(practice.game.rows_per_second)
        text = tr_plural("{count} row/s", "{count} rows/s", rows)
        ink = TEXT if practice.gravity else MUTED
        ui.canvas.text(
            text, rect.right - 4, rect.centre_y, SMALL, ink, bold=True, align="right",
            fit=82, shrink=True,
        )  # fmt: skip
        control = Control("speed", rect._replace(width=rect.width - 78))
        track = control.rect.inset(12, 10)
        ui.slider(control, track, (MIN_SPEED, MAX_SPEED), speed, practice.set_speed, rows)
        ui.menu.add(control)

    def _draw_editing(self, play: FreePlay) -> None:
        ui = self._ui
        self._caption(tr("Brush: automatic") if play.brush == AUTOMATIC else tr("Brush"))
        for brush, rect in zip(BRUSHES, self._row(26).columns(len(BRUSHES), 0), strict=True):
            hovered = ui.menu.add(
                Control(f"brush {brush}", rect, partial(setattr, play, "brush", brush))
            )
            side = min(rect.width, rect.height)
            square = Rect(rect.centre_x, rect.centre_y, 0, 0).inset(-side / 2)
            ui.picture(square.inset(3), ["TX", "SI"] if brush == AUTOMATIC else [brush])
            if brush == play.brush or hovered:
                edge = TEXT if brush == play.brush else ACCENT
                ui.canvas.box(square.inset(-0.5), None, 5, border=edge, thickness=2)
        self._button(self._row(), "queue", TYPE_A_QUEUE())
        self._button(self._row(), "clear", CLEAR_THE_BOARD())
        self._caption(tr("Garbage rows"))
        for rows, rect in zip(GARBAGE_ROWS, self._row().columns(4, _GAP), strict=True):
            tool = f"garbage {rows}"
            key = key_label(first_key(self._keys, tool))
            use = partial(self._attempt, self._tools[tool])
            ui.button(rect, f"+{rows}" if key == str(rows) else f"+{rows} {key}", use, id=tool)

    def _row(self, height: float = _ROW) -> Rect:
        rect = Rect(self._area.x, self._y, self._area.width, height)
        self._y += height + _GAP
        return rect

    def _caption(self, text: str) -> None:
        self._ui.caption(text, self._area.x + 4, self._y + _CAPTION / 2 + 1, self._area.width)
        self._y += _CAPTION

    def _button(self, rect: Rect, tool: str, label: str, usable: bool = True) -> None:
        use = partial(self._attempt, self._tools[tool]) if usable else None
        self._ui.button(rect, label, use, first_key(self._keys, tool), id=tool)
