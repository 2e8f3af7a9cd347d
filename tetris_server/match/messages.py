"""What starts a match, and the events that come out of one. All are plain, frozen values."""

from typing import Final, Literal

from msgspec import Struct

from tetris_core.engine.setup import Setup
from tetris_server.players.recipient import Ticket

Phase = Literal["playing", "paused", "over"]

CHALLENGE_TAG: Final = "daily"
"""In the id of a try at today's challenge, in the place of the rule set."""


class Competitor(Struct, frozen=True):
    ticket: Ticket
    person: str
    name: str
    badge: str
    bot: bool
    device: str | None
    owns_name: bool
    origin: str
    """As `Person.origin`."""
    level: int = 0
    """Unless 0, the match plays this seat itself."""


class ChallengeTry(Struct, frozen=True):
    """A game of today's challenge, which is never a best."""

    seed: int
    is_first: bool


class MatchPlan(Struct, frozen=True):
    setup: Setup
    competitors: tuple[Competitor, ...]
    """By seat."""
    countdown: float
    ranked: bool = True
    pauses: bool = True
    room: str = ""
    tournament: str = ""
    locked: bool = False
    """Whether the room has a password."""
    in_room: bool = False
    """As `Start.in_room`."""
    bot_level: int = 0
    """As `Start.bot_level`. Nobody waits for the one player, so pauses have no limit."""
    challenge: ChallengeTry | None = None


class Decided(Struct, frozen=True):
    """The engine has a result. Nothing of it is stored or announced before `store` is called."""

    match: str
    winners: tuple[int, ...]
    """The winning seats."""
    stopped: bool
    idle: frozenset[int]
    """The seats in which no key was pressed."""
    efforts: tuple[tuple[int, int], ...]
    """By seat, the rows cleared and the pieces placed."""
    time: int | None
    """The ticks that it took, if the first seat reached its goal and it was never paused."""
    paces: tuple[float, ...]
    """By seat, the rows cleared and attacked with in a minute of its play."""
    ticks: int
    scores: tuple[int, ...] = ()
    """In today's challenge, the score after each second, and then the final one."""


class Announced(Struct, frozen=True):
    """The viewers have been told the result, and the match needs no more running."""


MatchEvent = Decided | Announced
