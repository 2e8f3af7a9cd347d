"""The waits that a server puts around its matches, for people's sake."""

from dataclasses import dataclass
from typing import Final

from tetris_core.protocol.limits import VERSUS_COUNTDOWN


@dataclass(frozen=True, slots=True)
class Timings:
    """Each is in seconds. Only tests change them."""

    countdown: float = VERSUS_COUNTDOWN
    """Before a room's match. A solo game asks for its own countdown, and gets at most this."""
    between_rounds: float = 6.0
    """The break in a set, unless everyone gets ready sooner."""
    call: float = 8.0
    """From when a tournament seats a pair until the countdown, unless both get ready sooner."""
    result: float = 5.0
    """How long a tournament's pair stays to see the result of its set."""


USUAL_TIMINGS: Final = Timings()
