"""Keystrokes in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from tetris_core.engine.keys import Key

_WORDS: Final[dict[Key, str]] = {
    "left": "tap left",
    "right": "tap right",
    "left_wall": "all the way left",
    "right_wall": "all the way right",
    "down": "tap down",
    "floor": "all the way down",
    "cw": "turn right",
    "ccw": "turn left",
    "flip": "half turn",
    "hold": "hold",
    "drop": "hard drop",
}


def keystroke_steps(keys: Sequence[Key]) -> list[tuple[Key, str]]:
    """Each run of one keystroke, with words such as "tap left ×2"."""
    runs = [(key, len(list(run))) for key, run in groupby(keys)]
    return [(key, _WORDS[key] + f" ×{times}" * (times > 1)) for key, times in runs]
