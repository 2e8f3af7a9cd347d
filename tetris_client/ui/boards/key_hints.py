"""The line of keys along the bottom of a game."""

from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import Keymap
from tetris_client.ui.kit.widgets import key_symbol


def first_key(keymap: Keymap, action: str) -> str:
    """The keyboard's before a gamepad's. Empty if the action has none."""
    return min(keymap.get(action, ()), key=is_gamepad, default="")


def key_hints(keymap: Keymap) -> list[tuple[str, str]]:
    def keys(*actions: str) -> str:
        return " ".join(key_symbol(first_key(keymap, action)) for action in actions).strip()

    hints = [
        (keys("left", "right"), "move"),
        (keys("turn_left"), "turn left"),
        (keys("turn_right"), "turn right"),
        (keys("soft_drop"), "soft drop"),
        (keys("hard_drop"), "hard drop"),
        (keys("hold"), "hold"),
        (keys("half_turn"), "180°"),
    ]
    return [hint for hint in hints if hint[0]]
