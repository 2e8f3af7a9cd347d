"""The moments that a player feels in a phone or a gamepad."""

from typing import Final, NamedTuple


class Vibration(NamedTuple):
    milliseconds: int
    strength: float
    """From 0 to 1. A phone has only one strength."""


VIBRATIONS: Final = {
    "lose": Vibration(300, 1),
    "win": Vibration(200, 0.6),
    "fall": Vibration(180, 0.8),
    "danger": Vibration(110, 0.5),
    "garbage": Vibration(70, 0.8),
    "big_clear": Vibration(40, 0.6),
}
"""By the sound that marks the moment. Of several at once, only the first here is felt."""
