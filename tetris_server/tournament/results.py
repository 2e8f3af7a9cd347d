"""What a format is given beside the log, and what it works out."""

from typing import Final, Literal, get_args

from msgspec import UNSET, Struct, UnsetType

from tetris_server.tournament.log import Interruption, Opening, Paired, SetResult, Try
from tetris_server.tournament.stage import Stage

Format = Literal["knockout", "double", "round_robin", "swiss", "arena", "sprint"]
FORMATS: Final[tuple[Format, ...]] = get_args(Format)
ELIMINATIONS: Final = ("knockout", "double")
TIMED: Final = ("arena", "sprint")
MAX_ENTRANTS: Final = 256
Section = Literal["main", "losers", "final", "late"]

EDITION: Final = 2
"""A tournament keeps the rules that it started under, so that no upgrade changes what it did.

Edition 1 has another order in the losers' bracket, puts out both who miss a set of a double
elimination, takes a walkover back from a player who withdraws, counts a bye as nothing in a
tie-break, and places no-shows like anyone else.
"""


class Plan(Struct, frozen=True):
    format: Format
    seeded: int
    """How many were there at the start. Latecomers are in the log."""
    rounds: int | None = None
    """How many rounds a Swiss has. By default it has as many as a knockout."""
    groups: int = 1
    third_place: bool = False
    single_final: bool = False
    first_to: int = 1
    edition: int = EDITION

    @property
    def swiss_rounds(self) -> int:
        return self.rounds or (self.seeded - 1).bit_length()


class Pairing(Struct, frozen=True):
    key: str
    """The same however often the format is worked out."""
    players: tuple[int, int]
    stage: Stage


class Slot(Struct, frozen=True, gc=False):
    """A set in the bracket, whether or not its players are known yet."""

    key: str
    section: Section
    """The set for third place is in "final", and a latecomer's play-in is in "late"."""
    round: int
    stage: Stage
    players: tuple[int | None, int | None]
    bye: bool = False
    result: SetResult | None = None
    ruled: bool = False
    """Whether the set's latest entry is the organiser's ruling, which can be undone."""


class BestTry(Struct, frozen=True):
    ticks: int | None = None
    rows: int | None = None
    tries: int = 0
    """How many tries the entrant has had."""


NO_TRY: Final = BestTry()


class Rank(Struct, frozen=True):
    entrant: int
    place: int
    """It is provisional until the tournament has finished. Equals share a place."""
    sets_won: int
    sets_lost: int
    out: bool
    """Whether they have no more sets to come."""
    tie_breaks: tuple[int, ...] = ()
    came: bool = True
    """Whether they have played, or turned up for a set that their rival missed."""
    bye: bool = False
    """Whether they are sitting out the present round with a bye."""
    group: int | None = None
    """From 1."""
    group_place: int | None = None
    points: int | None = None
    streak: int = 0
    """In an arena, how many they have just won in a row."""
    best: BestTry | UnsetType = UNSET
    """Only for someone who has played in a sprint, so that no other format pays for it."""


class Progress(Struct, frozen=True):
    pairings: tuple[Pairing, ...]
    """The sets that can be played now. Nobody is in two."""
    decided: tuple[SetResult, ...]
    """The sets that count, with walkovers and without byes."""
    standings: tuple[Rank, ...]
    """Best first."""
    bracket: tuple[Slot, ...]
    finished: bool
    set_aside: tuple[str, ...] = ()
    """The matches in the log that do not count, because of a correction."""
    interrupted: tuple[Interruption, ...] = ()
    """Sets that are to go on from a score."""
    replayed: tuple[str, ...] = ()
    """The keys of the sets that the organiser is having played again."""
    paired: tuple[Paired, ...] = ()
    """What the format has just paired, which the caller must add to the log."""
    opening: Opening | None = None
    """Where the next latecomer can go without changing anyone's present set, if anywhere."""
    best_tries: tuple[Try, ...] = ()
    """In a sprint, one for each entrant who has played."""
    booked: tuple[int, ...] = ()
    """In an arena, those who have a set to play, even if their rival has another to end first."""
    last_rivals: tuple[tuple[int, int], ...] = ()
    """In an arena, each entrant who has been paired, and with whom last."""
