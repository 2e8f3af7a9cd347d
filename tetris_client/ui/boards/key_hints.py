"""The line of keys along the bottom of a game."""

from tetris_client.controls.key_labels import key_symbol
from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import Keymap
from tetris_core.translation import tr
from tetris_core.words.controls import ACTION_NAMES


def first_key(keymap: Keymap, action: str) -> str:
    """The keyboard's before a gamepad's. Empty if the action has none."""
    return min(keymap.get(action, ()), key=is_gamepad, default="")


def key_hints(keymap: Keymap) -> list[tuple[str, str]]:
    def keys(*actions: str) -> str:
        return " ".join(key_symbol(first_key(keymap, action)) for action in actions).strip()

    named = ("turn_left", "turn_right", "soft_drop", "hard_drop", "hold")
    hints = [
        (keys("left", "right"), tr("move")),
        *((keys(action), ACTION_NAMES[action]()) for action in named),
        (keys("half_turn"), tr("180°")),
    ]
    return [hint for hint in hints if hint[0]]
