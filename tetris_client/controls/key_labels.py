"""The names of keys as they are shown. What is stored and compared is the English name."""

from typing import Final

from tetris_core.translation import LazyText

_LABELS: Final = {
    label.english: label
    for label in (
        LazyText.in_context("a key", "Left"),
        LazyText.in_context("a key", "Right"),
        LazyText.in_context("a key", "Up"),
        LazyText.in_context("a key", "Down"),
        LazyText.in_context("a key", "Space"),
        LazyText.in_context("a key", "Enter"),
        LazyText.in_context("a key", "Esc"),
        LazyText.in_context("a key", "Tab"),
        LazyText.in_context("a key", "Backspace"),
        LazyText.in_context("a key", "Delete"),
        LazyText.in_context("a key", "Insert"),
        LazyText.in_context("a key", "Home"),
        LazyText.in_context("a key", "End"),
        LazyText.in_context("a key", "Page Up"),
        LazyText.in_context("a key", "Page Down"),
        LazyText.in_context("a key", "Shift"),
        LazyText.in_context("a key", "Ctrl"),
        LazyText.in_context("a key", "Alt"),
        LazyText.in_context("a key", "Meta"),
        LazyText.in_context("a key", "Caps Lock"),
        LazyText.in_context("a key", "Pause"),
        LazyText.in_context("a key", "Start"),
        LazyText.in_context("a key", "Back"),
    )
}
_BY_PREFIX: Final = {
    "Num": LazyText("Num {key}"),
    "Key": LazyText("Key {key}"),
    "Left": LazyText("Left {key}"),
    "Right": LazyText("Right {key}"),
}
_ON_GAMEPAD: Final = LazyText("Pad {button}")


def key_label(name: str) -> str:
    """A letter, a sign and any text that is no key's name are shown as they are."""
    if name in _LABELS:
        return _LABELS[name]()
    prefix, _, rest = name.partition(" ")
    if prefix == "Pad":
        return _ON_GAMEPAD(button=key_label(rest))
    return _BY_PREFIX[prefix](key=key_label(rest)) if prefix in _BY_PREFIX else name
