"""Keystrokes in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from tetris_core.engine.keys import Key
from tetris_core.translation import Phrase, phrase

_WORDS: Final[dict[Key, Phrase]] = {
    "left": phrase("keystroke_left", "tap left"),
    "right": phrase("keystroke_right", "tap right"),
    "left_wall": phrase("keystroke_left_wall", "all the way left"),
    "right_wall": phrase("keystroke_right_wall", "all the way right"),
    "down": phrase("keystroke_down", "tap down"),
    "floor": phrase("keystroke_floor", "all the way down"),
    "cw": phrase("keystroke_cw", "turn right"),
    "ccw": phrase("keystroke_ccw", "turn left"),
    "flip": phrase("keystroke_flip", "half turn"),
    "hold": phrase("keystroke_hold", "hold"),
    "drop": phrase("keystroke_drop", "hard drop"),
}


def keystroke_steps(keys: Sequence[Key]) -> list[tuple[Key, Phrase]]:
    """Each run of one keystroke, with words such as "tap left ×2"."""
    return [(key, _repeated(_WORDS[key], len(list(run)))) for key, run in groupby(keys)]


def _repeated(keystroke: Phrase, times: int) -> Phrase:
    if times == 1:
        return keystroke
    return phrase("keystroke_repeated", "{keystroke} ×{times}", keystroke=keystroke, times=times)
