"""What the rooms need from storage. No call here waits: answers come later, through `then`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, Literal, Protocol

from tetris_core.engine.result import Result
from tetris_core.engine.stats import Counts
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.player_page import PlayerPage
from tetris_core.protocol.rankings import Rated
from tetris_core.protocol.requests import FetchRankings
from tetris_core.replay.records import Header
from tetris_core.translation import Phrase, phrase
from tetris_server.players.refusal import Refusal

NO_RANKINGS: Final = phrase("no_rankings", "The server cannot read its rankings.")
NO_SUCH_REPLAY: Final = phrase("no_such_replay", "The server has no such replay.")

Fate = Literal["stored", "waiting", "lost"]
"""Of a result. One that is waiting will be stored when the disk allows."""


@dataclass(frozen=True, slots=True)
class FinishedMatch:
    """A match that has ended."""

    id: str
    header: Header
    result: Result
    counts: tuple[Counts, ...]
    ranked: bool
    """Whether a solo game can be a best, or a versus match moves ratings."""
    fixed_seed: bool
    players: tuple[str, ...]
    """By seat, the id of each."""
    origins: tuple[str, ...] = ()
    """By seat, as `Person.origin`. Only a rating needs them."""
    unrated_seats: frozenset[int] = frozenset()
    """Seats that the rating of a ranked match leaves out, as if they had not played."""
    abandoned: bool = False
    """Whether this is a solo game that was left or restarted."""
    splits: tuple[int, ...] = ()
    """The ticks at which a solo game passed each of its mode's splits."""
    room: str = ""
    tournament: str = ""
    """The names of the match's room and tournament, if it had them."""
    witnesses: frozenset[str] = frozenset()
    """For a match in a locked room, the ids of all who played or watched. Otherwise it is empty."""


@dataclass(frozen=True, slots=True)
class Stored:
    """What became of a finished match."""

    path: str | None
    """Where the replay is, if it was saved."""
    phrase: Phrase | None
    """What went wrong, if anything did."""
    result: Fate

    @property
    def problem(self) -> str | None:
        """The clause of the English that programs and the log are given."""
        if not self.phrase:
            return None
        text = self.phrase.text.removesuffix(".")
        # untranslated: the openings of the phrases' English
        return text.removeprefix("Not saved: ").removeprefix("The replay was saved, but ")


@dataclass(frozen=True, slots=True)
class Chunk:
    data: bytes
    size: int
    """The size of the whole file."""


@dataclass(frozen=True, slots=True)
class PageQuery:
    player: str
    in_full: bool
    """Whether it is for the player or the organiser."""
    asker: Collection[str] | None
    """The ids of whoever asks. With None, no replay is shut."""
    fixed_seed: int | None


class StorageProblem(Enum):
    DISK_FULL = auto()
    DISK_UNWRITABLE = auto()
    DATABASE_DAMAGED = auto()
    DATABASE_UNUSABLE = auto()


class Archive(Protocol):
    @property
    def unstored(self) -> int:
        """How many results are waiting to be stored."""

    @property
    def problem(self) -> StorageProblem | None:
        """Why results cannot be stored just now, or None."""

    @property
    def warning(self) -> Phrase | None:
        """What is wrong with the disk, and what the organiser should do, or None."""

    def append(self, match: str, records: bytes, failed: Callable[[str], None]) -> None:
        """Save the latest part of a match in progress. `failed` is told why not, once a match."""

    def begin_again(self, match: str) -> None:
        """Drop the parts of a match in progress, because the next one will hold all of it."""

    def finish(
        self, finished: FinishedMatch, stream: bytes, then: Callable[[Stored], None]
    ) -> None:
        """Store a result, and replace the parts with the whole replay."""

    def discard(self, match: str) -> None: ...

    def abandon(self, match: str) -> None:
        """Keep the parts of a match that will have no result, as an incomplete replay."""

    def rankings(
        self,
        query: FetchRankings,
        player: str,
        asker: Collection[str],
        then: Callable[[tuple[RankingEntry, ...] | None], None],
    ) -> None:
        """`player` is the id of the query's name, and `asker` has the ids of whoever asks.

        The answer is None if they cannot be read.
        """

    def ratings(
        self,
        rules: str,
        players: Collection[str],
        then: Callable[[Mapping[str, float] | None], None],
    ) -> None:
        """By id, for those who have one. The answer is None if they cannot be read."""

    def rated(self, match: str, then: Callable[[Mapping[int, Rated] | None], None]) -> None:
        """By seat, what a match that has just been stored did to ratings."""

    def player_page(self, query: PageQuery, then: Callable[[PlayerPage | None], None]) -> None:
        """The part of the page that comes from results, or None if they cannot be read."""

    def climbs(
        self,
        rules: str,
        ticks: int,
        players: Collection[str],
        then: Callable[[Mapping[str, tuple[int, tuple[int, ...]]] | None], None],
    ) -> None:
        """As `ratings`, with each player's best height and their latest ones."""

    def read(self, match: str, offset: int, then: Callable[[Chunk | None], None]) -> None:
        """Fetch a piece of a finished replay as it is stored, or None if there is none."""


class PublicReplays(Protocol):
    def read(self, match: str, offset: int, then: Callable[[Chunk | Refusal | None], None]) -> None:
        """As `Archive.read`, but with only the names that anyone may see."""
