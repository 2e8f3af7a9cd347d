"""What has happened in a tournament. An entrant is a number: their seed, from 0, or later if late.

The log only grows, and an undo takes one entry out again. So nothing that was played is ever
overwritten: a format reads the whole log, and works out what counts.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct


# There can be 32,640 results. None can be in a cycle, and walking them all would make each full
# garbage collection miss several ticks.
class SetResult(Struct, frozen=True, gc=False, tag="set"):
    """A result counts for the pairing with the same key and players, if there is one."""

    key: str
    players: tuple[int, int]
    wins: tuple[int, int]
    winner: int | None
    """One of the players, or None if neither came."""
    matches: tuple[str, ...] = ()
    forfeit: bool = False


class Interruption(Struct, frozen=True, tag="interruption"):
    """A set was called off at this score, and goes on from here if its pairing comes back."""

    key: str
    players: tuple[int, int]
    wins: tuple[int, int]
    rounds: tuple[tuple[str, int | None], ...]
    """Each match, with its winner."""

    @property
    def matches(self) -> tuple[str, ...]:
        return tuple(match for match, _ in self.rounds)


class Ruling(Struct, frozen=True, tag="ruling"):
    """The organiser has given a set this score, or with None has it played again."""

    key: str
    players: tuple[int, int]
    wins: tuple[int, int] | None


class Withdrawal(Struct, frozen=True, tag="withdrawal"):
    """The entrant forfeits every set that has no result."""

    entrant: int
    by_ban: bool = False


class Paired(Struct, frozen=True, gc=False, tag="paired"):
    """Pairings that were made from the standings. Once announced, no correction changes them."""

    round: int
    pairs: tuple[tuple[int, int | None], ...]
    """None is a bye."""


class Opening(Struct, frozen=True):
    """Where a latecomer goes."""

    key: str = ""
    """The set on whose line they stand. With none, the format finds them opponents."""
    side: Literal[0, 1] = 1


class LateEntry(Struct, frozen=True, tag="late"):
    entrant: int
    opening: Opening


class TimeUp(Struct, frozen=True, tag="time_up"):
    """No more pairs are made, and in a sprint no try is left to wait for."""


class Try(Struct, frozen=True, gc=False, tag="try"):
    """One game of a timed sprint."""

    entrant: int
    match: str
    ticks: int | None
    """None unless it was finished with no pause."""
    rows: int


class VoidTry(Struct, frozen=True, tag="void_try"):
    match: str


AboutSet = SetResult | Interruption | Ruling
LogEntry = AboutSet | Withdrawal | Paired | LateEntry | TimeUp | Try | VoidTry


def withdrawals(log: Mapping[int, LogEntry]) -> dict[int, int]:
    """For each entrant who has withdrawn, the number of that entry in the log."""
    return {it.entrant: number for number, it in log.items() if isinstance(it, Withdrawal)}
