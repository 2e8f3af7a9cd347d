"""The usual keys of players who share a machine. No two have a key in common."""

from typing import Final

from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import DEFAULT_KEYMAPS, Keymap

_ACTIONS: Final = (
    "left", "right", "soft_drop", "hard_drop", "turn_left", "turn_right",
    "half_turn", "hold", "aim",
)  # fmt: skip
# Shift is left out, because Windows asks about Sticky Keys after five presses of it in a row.
# Of the punctuation, only the comma and the full stop are on every layout.
_KEYS: Final = (
    ("A", "D", "S", "Space", "Q", "W", "R", "E", "T"),
    ("Left", "Right", "Down", "Enter", ".", "Up", "M", ",", "Backspace"),
    ("J", "L", "K", "H", "U", "I", "B", "O", "Y"),
    ("Num 4", "Num 6", "Num 5", "Num 0", "Num 7", "Num 8", "Num 1", "Num 9", "Num 3"),
)

SHARED_KEYMAPS: Final[dict[int, Keymap]] = {
    number: {
        action: (key, *filter(is_gamepad, DEFAULT_KEYMAPS["modern"][action]))
        for action, key in zip(_ACTIONS, keys, strict=True)
    }
    for number, keys in enumerate(_KEYS, 1)
}
"""By the player's number. One serves every rule set, and a player's gamepad as well."""
