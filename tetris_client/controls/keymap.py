"""Which keys do what."""

from collections.abc import Mapping
from typing import Final

from tetris_client.controls.key_names import either_side
from tetris_core.engine.rules import RuleSet

Keymap = Mapping[str, tuple[str, ...]]
"""From each action to the names of its keys."""

_MOVES: Final = {
    "left": ("Left", "Pad Left"),
    "right": ("Right", "Pad Right"),
    "soft_drop": ("Down", "Pad Down"),
}

DEFAULT_KEYMAPS: Final[Mapping[str, Keymap]] = {
    "classic": {
        **_MOVES,
        "hard_drop": ("D", "Enter", "Pad Up"),
        "turn_left": ("Up", "Z", "Pad A"),
        "turn_right": ("X", "Pad B"),
        "aim": ("T", "Pad X"),
        "slower": ("-", "Pad LB"),
        "faster": ("=", "+", "Pad RB"),
        "pause": ("Space", "P"),
        "new_game": ("N", "Pad Back"),
        "menu": ("Esc", "Pad Start"),
    },
    "modern": {
        **_MOVES,
        "hard_drop": ("Space", "Pad Up"),
        "turn_left": ("Z", "Ctrl", "Pad A"),
        "turn_right": ("Up", "X", "Pad B"),
        "half_turn": ("A", "Pad Y"),
        "hold": ("C", "Shift", "Pad LB", "Pad RB"),
        "aim": ("T", "Pad X"),
        "pause": ("P",),
        "new_game": ("N", "Pad Back"),
        "menu": ("Esc", "Pad Start"),
    },
}
"""By a rule set's `style`."""


def keymap_under(rules: RuleSet, keymap: Keymap) -> Keymap:
    """Without the actions that a room's options have turned off."""
    allowed = {"hold": rules.hold, "half_turn": rules.half_turn}
    return {action: keys for action, keys in keymap.items() if allowed.get(action, True)}


def actions_of(keymap: Keymap, key: str) -> list[str]:
    """More than one is a conflict, which the first wins. `Left Shift` comes before `Shift`."""
    names = (key, either_side(key))
    return list({action: None for name in names for action, keys in keymap.items() if name in keys})


def action_of(keymap: Keymap, key: str) -> str | None:
    """Esc opens the menu if it does nothing else, so that there is always a way out."""
    return next(iter(actions_of(keymap, key)), "menu" if key == "Esc" else None)
