"""The names of keys and gamepad buttons, as the settings file writes them."""

import re
import string
from typing import Final

_KEYBOARD: Final = (
    "Left, Right, Up, Down, Space, Enter, Esc, Tab, Backspace, Delete, Insert, Home, End, Page Up, "
    "Page Down, Shift, Ctrl, Alt, Meta, Caps Lock, Pause, "
    "Num Enter, Num +, Num -, Num *, Num /, Num ."
)
_GAMEPAD: Final = "Left Right Up Down A B X Y LB RB LT RT LS RS Start Back"
PUNCTUATION: Final = {
    "comma": ",",
    "period": ".",
    "slash": "/",
    "backslash": "\\",
    "semicolon": ";",
    "apostrophe": "'",
    "minus": "-",
    "equal": "=",
    "plus": "+",
    "bracketleft": "[",
    "bracketright": "]",
    "grave": "`",
}
_EITHER_SIDE: Final = {
    f"{side} {modifier}": modifier
    for side in ("Left", "Right")
    for modifier in ("Shift", "Ctrl", "Alt", "Meta")
}
_NAMES: Final = (
    *_EITHER_SIDE,
    *_KEYBOARD.split(", "),
    *string.ascii_uppercase,
    *string.digits,
    *string.punctuation,
    *(f"F{number}" for number in range(1, 25)),
    *(f"Num {digit}" for digit in string.digits),
    *(f"Pad {button}" for button in _GAMEPAD.split()),
)
_OTHER_SPELLINGS: Final = {
    **PUNCTUATION,
    **{f"arrow{way.lower()}": way for way in ("Left", "Right", "Up", "Down")},
    "escape": "Esc",
    "return": "Enter",
    "control": "Ctrl",
    "leftcontrol": "Left Ctrl",
    "rightcontrol": "Right Ctrl",
    "altgr": "Right Alt",
    "spacebar": "Space",
}


def _loose(name: str) -> str:
    return re.sub(r"[\s_]", "", name.lower()) or name.strip()


_BY_SPELLING: Final = {_loose(name): name for name in _NAMES} | _OTHER_SPELLINGS


def key_named(text: str) -> str | None:
    """A key's proper name, whatever the case and spacing. `Key 47` is a key that has no other."""
    if numbered := re.fullmatch(r"key([0-9]{1,10})", _loose(text)):
        return f"Key {int(numbered[1])}"
    return _BY_SPELLING.get(_loose(text))


def either_side(name: str) -> str:
    """`Shift` for `Left Shift` and `Right Shift`, and so on. Other names stay as they are."""
    return _EITHER_SIDE.get(name, name)


def is_gamepad(name: str) -> bool:
    return name.startswith("Pad ")
