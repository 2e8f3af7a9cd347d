"""What every kind of bot has in common: shown a game, it says where the piece should go."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from tetris_core.engine.game import Game
from tetris_core.protocol.names import printable
from tetris_core.search.placements import Target

_LONGEST_QUOTE = 200


class Forfeit(Exception):
    """A bot cannot play on. The text is safe to print, and reads on from "it": "crashed..."."""


class CannotStart(Exception):
    """A bot never got as far as playing. The text is a whole sentence, and safe to print."""


def quoted(text: str) -> str:
    """A bot's own words, cut short and made safe for a message."""
    text = " ".join(text.split())
    return printable(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")


@dataclass(frozen=True, slots=True)
class Conditions:
    """What a bot that runs in a process of its own is held to."""

    timeout: float = 5.0
    """Seconds for one move."""
    think: float = 0.01
    """Seconds that a TBP engine is left to think before it is asked for its move."""
    echo: bool = False
    """Whether what it prints is passed on to standard error."""
    start_timeout: float = 10.0
    """Seconds in which to become ready."""


class Bot(Protocol):
    """A running bot. Its methods block."""

    def choose(self, game: Game, rivals: Sequence[Game] = ()) -> Target:
        """A target that the piece in play can reach from where it is. May raise `Forfeit`."""

    def rest(self) -> None:
        """No move will be asked for in a while: the match is paused or over."""

    def close(self) -> None:
        """End whatever it runs. This may be called again, and while another thread is choosing."""
