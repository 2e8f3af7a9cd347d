"""The keystrokes that a game understands."""

from typing import Final, Literal, get_args

# Replays store a keystroke by its position here: add to the end, and never reorder.
Key = Literal[
    "left", "right", "down", "left_wall", "right_wall", "floor", "cw", "ccw", "flip", "hold", "drop"
]
KEYS: Final[tuple[Key, ...]] = get_args(Key)
