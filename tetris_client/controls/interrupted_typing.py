"""The rest of a sentence, when the field that it was being typed into has gone.

People look at their hands while they type. If a match starts, their next space would pause it.
"""

import math
from typing import Final

from tetris_client.controls.key_names import is_gamepad
from tetris_core.protocol.limits import VERSUS_COUNTDOWN

TYPING_PAUSE_SECONDS: Final = 1.0
"""A sentence is over once no key has come for this long, and a countdown has had time to run."""
TYPING_MOST_SECONDS: Final = 10.0
"""Someone who plays with letters never pauses, so their keys must come back by themselves."""

_NOT_TYPING: Final = ("Left", "Right", "Up", "Down", "Esc")


class InterruptedTyping:
    def __init__(self, at: float = -math.inf) -> None:
        self._until = at + VERSUS_COUNTDOWN
        self._latest = at + TYPING_MOST_SECONDS

    def takes(self, key: str, now: float) -> bool:
        """Whether a press is part of the sentence. Enter is its last."""
        if is_gamepad(key):
            return False
        if now >= self._until or key in _NOT_TYPING:
            self._until = -math.inf
            return False
        if key in ("Enter", "Num Enter"):
            self._until = -math.inf
        else:
            self._until = min(self._latest, max(self._until, now + TYPING_PAUSE_SECONDS))
        return True
