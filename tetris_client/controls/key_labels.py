"""The names of keys as they are shown. What is stored and compared is the English name."""

from typing import Final

from tetris_core.translation import LazyText
from tetris_core.words.controls import KEY_LABELS

_BY_PREFIX: Final = {
    "Num": LazyText("Num {key}"),
    "Key": LazyText("Key {key}"),
    "Left": LazyText("Left {key}"),
    "Right": LazyText("Right {key}"),
}
_ARROWS: Final = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
_ON_GAMEPAD: Final = LazyText("Pad {button}")


def key_label(name: str) -> str:
    """A letter, a sign and any text that is no key's name are shown as they are."""
    if name in KEY_LABELS:
        return KEY_LABELS[name]()
    prefix, _, rest = name.partition(" ")
    if prefix == "Pad":
        return _ON_GAMEPAD(button=key_label(rest))
    return _BY_PREFIX[prefix](key=key_label(rest)) if prefix in _BY_PREFIX else name


def key_symbol(key: str) -> str:
    return _ARROWS.get(key) or key_label(key)
