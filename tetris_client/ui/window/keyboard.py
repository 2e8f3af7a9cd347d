"""pyglet's key and text events, as the app's: with names, with their own times, and in order."""

from typing import Final

from pyglet.window import key

from tetris_client.controls.auto_repeat import FRESH_SECONDS
from tetris_client.controls.key_names import either_side, key_named
from tetris_client.controls.layouts import name_on_layout
from tetris_client.settings.values import SETTINGS
from tetris_client.ui.app import App
from tetris_client.ui.window.systems.base import KeyDetails

_NAMES: Final = {
    key.LSHIFT: "Left Shift",
    key.RSHIFT: "Right Shift",
    key.LCTRL: "Left Ctrl",
    key.RCTRL: "Right Ctrl",
    **dict.fromkeys((key.LALT, key.LOPTION), "Left Alt"),
    **dict.fromkeys((key.RALT, key.ROPTION), "Right Alt"),
    **dict.fromkeys((key.LWINDOWS, key.LCOMMAND), "Left Meta"),
    **dict.fromkeys((key.RWINDOWS, key.RCOMMAND), "Right Meta"),
    # The number pad is the same keys with Num Lock on or off.
    key.NUM_INSERT: "Num 0",
    key.NUM_END: "Num 1",
    key.NUM_DOWN: "Num 2",
    key.NUM_PAGE_DOWN: "Num 3",
    key.NUM_LEFT: "Num 4",
    key.NUM_BEGIN: "Num 5",
    key.NUM_RIGHT: "Num 6",
    key.NUM_HOME: "Num 7",
    key.NUM_UP: "Num 8",
    key.NUM_PAGE_UP: "Num 9",
    key.NUM_DELETE: "Num .",
    key.NUM_DECIMAL: "Num .",
    key.NUM_ADD: "Num +",
    key.NUM_SUBTRACT: "Num -",
    key.NUM_MULTIPLY: "Num *",
    key.NUM_DIVIDE: "Num /",
}

_MODIFIERS: Final = {
    "Shift": key.MOD_SHIFT,
    "Ctrl": key.MOD_CTRL | key.MOD_COMMAND,
    "Alt": key.MOD_ALT,
    "Meta": key.MOD_COMMAND,
}
_MOST_EARLY: Final = 1.0
"""An event that claims to be this much older than the last frame has another clock's time."""


def key_name(symbol: int | None) -> str | None:
    if not symbol:
        return None
    if symbol in _NAMES:
        return _NAMES[symbol]
    if ord(" ") < symbol <= ord("~"):
        return chr(symbol).upper()
    return key_named(key.symbol_string(symbol)) or f"Key {symbol >> 32 or symbol}"


def modifier_names(modifiers: int) -> frozenset[str]:
    names = frozenset(name for name, mask in _MODIFIERS.items() if modifiers & mask)
    # On Windows AltGr is Ctrl and Alt together, and what it types is no shortcut.
    return names - {"Ctrl"} if "Alt" in names else names


class Keyboard:
    """A key's text comes after its press on X11 and Windows, and before it on macOS."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._down: dict[int | None, str] = {}
        """A release has its press's name, though Shift or the layout may have changed since."""
        self._text_came_first = False
        self._awaits_text = False
        self._press_was_typed = True
        self._first_half = ""

    def press(self, symbol: int | None, modifiers: int, details: KeyDetails, now: float) -> None:
        app = self._app
        app.modifiers = modifier_names(modifiers)
        if not (name := self._name(symbol, details)):
            return
        self._down[symbol if details.code is None else details.code] = name
        has_text = len(name) == 1 or name == "Space" or name.startswith(("Num ", "Key "))
        self._awaits_text = has_text and not self._text_came_first
        self._text_came_first, self._press_was_typed = False, app.is_typing
        time = self._catch_up(details.age, now)
        if app.screens:
            app.key_down(name, time)

    def release(self, symbol: int | None, modifiers: int, details: KeyDetails, now: float) -> None:
        app = self._app
        self._text_came_first = self._awaits_text = False
        if not (name := self._down.pop(symbol if details.code is None else details.code, None)):
            return
        # X11 reports the modifiers as they were before the event.
        app.modifiers = modifier_names(modifiers) - {either_side(name)}
        time = self._catch_up(details.age, now)
        if app.screens:
            app.key_up(name, time)
        if either_side(name) == "Meta":
            app.stop_repeating()  # macOS keeps back the releases that come under Command.

    def text(self, text: str) -> None:
        follows_press, self._awaits_text = self._awaits_text, False
        self._text_came_first = not follows_press
        if follows_press and not self._press_was_typed:
            return  # A letter that brings the focus to a field is not also typed into it.
        # Windows sends an emoji as the two halves of its UTF-16.
        text, self._first_half = self._first_half + text, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._first_half = text[:-1], text[-1]
        whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
        self._app.screen.menu.text(whole)

    def _name(self, symbol: int | None, details: KeyDetails) -> str | None:
        plain, shift = key_name(symbol), "Shift" in self._app.modifiers
        name = name_on_layout(details.name or plain, details.position, details.latin, shift)
        if name != plain and plain and self._is_bound_by_player(plain):
            return plain  # Settings from the first release know the key only by this name.
        return name

    def _is_bound_by_player(self, name: str) -> bool:
        for place, keys in self._app.settings.values.items():
            usual = SETTINGS[place].default
            if isinstance(keys, tuple) and isinstance(usual, tuple) and name in {*keys} - {*usual}:
                return True
        return False

    def _catch_up(self, age: float | None, now: float) -> float:
        """When an event happened. If it has waited, the app is first brought up to that time.

        Every earlier event has been handled, so the keys that are down now were down then, and
        their repeats are due. Without the event's own time that is not known.
        """
        app = self._app
        if age is None or not 0 <= age <= now - app.now + _MOST_EARLY:
            return now
        time = max(app.now, now - age)
        if time - app.updated_at > FRESH_SECONDS:
            app.update(time)
        return time
