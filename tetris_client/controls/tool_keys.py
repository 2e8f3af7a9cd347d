"""The keys of practice's tools. They give way to the player's own."""

import string
from typing import Final

from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import Keymap, action_of

GARBAGE_ROWS: Final = (1, 2, 4, 8)

PREFERRED: Final[Keymap] = {
    "undo": ("U", "Backspace", "Pad LT"),
    "redo": ("Y", "Pad RT"),
    "hint": ("H", "Pad LS"),
    "again": ("R",),
    "gravity": ("G",),
    "exercise": ("Tab", "Pad RS"),
    "variant": ("O",),
    "queue": ("Q",),
    "clear": ("E",),
    "copy": ("F",),
    "paste": ("V",),
    "rules": ("M",),
    **{f"garbage {rows}": (str(rows),) for rows in GARBAGE_ROWS},
}
_SPARE: Final = (*(f"F{number}" for number in range(2, 11)), *string.ascii_uppercase, *"356790")

WITH_CTRL: Final = {"Z": "undo", "Y": "redo", "C": "copy", "V": "paste"}
"""These work too, with a Ctrl or Command key that is not one of the player's own."""


def tool_keys(own: Keymap) -> Keymap:
    """A tool whose keyboard keys are all taken gets a spare one."""
    preferred = {key for keys in PREFERRED.values() for key in keys}
    spare = [key for key in _SPARE if key not in preferred and not action_of(own, key)]
    tools = {}
    for tool, keys in PREFERRED.items():
        tools[tool] = tuple(key for key in keys if not action_of(own, key))
        if spare and all(map(is_gamepad, tools[tool])):
            tools[tool] += (spare.pop(0),)
    return tools
