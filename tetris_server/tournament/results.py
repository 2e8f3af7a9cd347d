"""What a format is given, and what it works out. An entrant is their seed, from 0.

Only the log is stored. A correction replaces one entry, and the format then works it all out again.
"""

from typing import Final, Literal, get_args

from msgspec import Struct

from tetris_server.tournament.stage import Stage

Format = Literal["knockout", "double", "round_robin", "swiss"]
FORMATS: Final[tuple[Format, ...]] = get_args(Format)
MAX_ENTRANTS: Final = 256


# There can be 32,640 results and as many slots. Neither can be in a cycle, and walking them all
# would make each full garbage collection miss several ticks.
class SetResult(Struct, frozen=True, gc=False, tag="set"):
    """A result counts for the pairing with the same key and players, if there is one."""

    key: str
    players: tuple[int, int]
    wins: tuple[int, int]
    winner: int | None
    """One of the players, or None if neither came."""
    matches: tuple[str, ...] = ()
    forfeit: bool = False


class Withdrawal(Struct, frozen=True, tag="withdrawal"):
    """The entrant forfeits every set that was not decided before this entry."""

    entrant: int


LogEntry = SetResult | Withdrawal


class Pairing(Struct, frozen=True):
    key: str
    """The same however often the format is worked out."""
    players: tuple[int, int]
    stage: Stage


class Slot(Struct, frozen=True, gc=False):
    """A set in the bracket, whether or not its players are known yet."""

    key: str
    section: Literal["main", "losers", "final"]
    round: int
    stage: Stage
    players: tuple[int | None, int | None]
    bye: bool = False
    result: SetResult | None = None


class Rank(Struct, frozen=True):
    entrant: int
    place: int
    """So far, until the tournament has finished. Equals share one."""
    sets_won: int
    sets_lost: int
    out: bool
    """Whether they have no more sets to come."""
    tie_breaks: tuple[int, ...] = ()


class Progress(Struct, frozen=True):
    pairings: tuple[Pairing, ...]
    """The sets that can be played now. Nobody is in two, and none means that it has finished."""
    decided: tuple[SetResult, ...]
    """The sets that count, with walkovers and without byes."""
    standings: tuple[Rank, ...]
    """Best first."""
    bracket: tuple[Slot, ...]
    obsolete: tuple[SetResult, ...] = ()
    """The results in the log that do not count, since a correction has undone their pairing."""
