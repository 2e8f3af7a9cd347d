"""The settings' list of actions, in which keys are added and removed."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

from tetris_client.controls.key_labels import key_label, key_symbol
from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import Keymap, actions_of
from tetris_client.settings import palette
from tetris_client.settings.values import Profile
from tetris_client.ui.app import App
from tetris_client.ui.kit.canvas import BODY, FIGURE, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.translation import tr
from tetris_core.words.controls import ACTION_LABELS, ACTION_NAMES

_CAPTURE_SECONDS: Final = 6.0


class KeyBindings:
    def __init__(self, app: App, profile: Callable[[], Profile]) -> None:
        self._app, self._profile = app, profile
        self.capturing: str | None = None
        """The action that waits for a key."""
        self._until = 0.0

    @property
    def keymap(self) -> Keymap:
        return self._app.settings.keymap_of(self._profile())

    def update(self, now: float) -> None:
        if now > self._until:
            self.capturing = None

    def capture(self, key: str) -> None:
        """Esc cancels, unless the key that is asked for is the menu's."""
        action, self.capturing = self.capturing, None
        if action and (key != "Esc" or action == "menu"):
            self._bind(action, tuple(dict.fromkeys((*self.keymap[action], key))))

    def _bind(self, action: str, keys: tuple[str, ...]) -> None:
        self._app.change_settings({(*self._profile().keys, action): keys})

    def _wait_for_key(self, action: str) -> None:
        self.capturing, self._until = action, self._app.now + _CAPTURE_SECONDS

    def _click(self, action: str, caps: list[tuple[float, str]], x: float) -> None:
        """A click on a key removes the key, and a click anywhere else in the row adds one."""
        if clicked := next((key for left, key in reversed(caps) if x >= left), ""):
            self._bind(action, tuple(key for key in self.keymap[action] if key != clicked))
        else:
            self._wait_for_key(action)

    def draw(self, ui: Widgets, area: Rect) -> None:
        keymap = self.keymap
        for rect, action in zip(area.rows(35, gap=4), keymap, strict=False):
            self._draw_row(ui, rect, keymap, action)

    def _draw_row(self, ui: Widgets, rect: Rect, keymap: Keymap, action: str) -> None:
        canvas, keys, y = ui.canvas, keymap[action], rect.centre_y
        control = Control(action, rect, partial(self._wait_for_key, action))
        control.erase = partial(self._bind, action, keys[:-1])
        control.point = partial(self._click, action, caps := list[tuple[float, str]]())
        ui.frame(control)
        canvas.text(ACTION_LABELS[action](), rect.x + 18, y, BODY, bold=True, fit=130, shrink=True)
        x, clashes = rect.x + 150, []
        for key in keys:
            others = [ACTION_NAMES[other]() for other in actions_of(keymap, key) if other != action]
            clashes += [
                tr("{key} is also {action}", key=key_label(key), action=it) for it in others
            ]
            colour = palette.MUTED if is_gamepad(key) else palette.TEXT
            if x < rect.right - 330:
                caps.append((x, key))
                label = f"{key_symbol(key)}  ×"
                x += ui.keycap(label, x, y, palette.DANGER if others else colour) + 6
        caps.append((x, ""))
        warning = "; ".join(clashes) if keys else tr("no key")
        canvas.text(
            warning or tr("+ add a key"), rect.right - 18, y, SMALL,
            palette.DANGER if warning else palette.MUTED, align="right", fit=rect.right - x - 24,
        )  # fmt: skip

    def draw_capture(self, ui: Widgets) -> None:
        if not self.capturing:
            return
        area, seconds = ui.dialog(480, 130), math.ceil(self._until - self._app.now)
        centred = partial(ui.canvas.text, align="center", fit=area.width + 40, shrink=True)
        title = tr("Press a key for {action}", action=ACTION_NAMES[self.capturing]())
        centred(title, area.centre_x, area.y + 22, FIGURE, bold=True)
        hint = tr("or a gamepad button  ·  cancels in {seconds} s", seconds=seconds)
        centred(hint, area.centre_x, area.y + 62, BODY, palette.MUTED)
