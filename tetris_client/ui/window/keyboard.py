"""pyglet's key symbols as the names that key maps use."""

import sys
from typing import Any, Final

from pyglet.window import BaseWindow, key

from tetris_client.controls.key_names import key_named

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

_X11_LETTERS: Final = {
    first + offset: ord(letter)
    for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for offset, letter in enumerate(row)
}
"""By X11 key code: the letter that a US keyboard has there."""


def key_name(symbol: int | None) -> str | None:
    if not symbol:
        return None
    if symbol in _NAMES:
        return _NAMES[symbol]
    if ord(" ") < symbol <= ord("~"):
        return chr(symbol).upper()
    return key_named(key.symbol_string(symbol)) or f"Key {symbol >> 32 or symbol}"


def modifier_names(modifiers: int) -> frozenset[str]:
    masks = {
        "Shift": key.MOD_SHIFT,
        "Ctrl": key.MOD_CTRL | key.MOD_COMMAND,
        "Alt": key.MOD_ALT,
        "Meta": key.MOD_COMMAND,
    }
    return frozenset(name for name, mask in masks.items() if modifiers & mask)


def ignore_modifiers(window: BaseWindow) -> None:
    """Make a key's symbol the same whatever else is held.

    On X11, pyglet reports what a key would type. If Shift goes down while `/` is held, `?` is
    released and `/` sticks; and Shift is the hold key. pyglet has no switch for this, so its
    lookup is wrapped. The same wrapper gives layouts without Latin letters the US ones.
    """
    lookup = getattr(window, "_event_text_symbol", None)
    if sys.platform != "linux" or lookup is None:
        return
    from pyglet.libs.x11 import xlib

    def unmodified(event: Any) -> tuple[str | None, int | None]:
        text, symbol = lookup(event)
        if code := event.xkey.keycode:
            symbol = xlib.XLookupKeysym(event.xkey, 0)
            if key.symbol_string(symbol).isdigit():  # pyglet has no name for it.
                symbol = _X11_LETTERS.get(code) or key.user_key(code)
        return text, symbol

    window._event_text_symbol = unmodified  # type: ignore[attr-defined]
