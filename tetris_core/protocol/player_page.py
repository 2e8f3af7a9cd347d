"""A player's page. The window gets it over the protocol, and a browser over HTTP."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from tetris_core.engine.bounds import Ticks
from tetris_core.protocol.limits import BOT_LEVELS
from tetris_core.protocol.progress import MOST_STARS
from tetris_core.protocol.rankings import RankingEntry
from tetris_core.protocol.requests import Badge, Count, Message
from tetris_core.translation import Phrase

MOST_POINTS: Final = 24

Stars = Annotated[int, Meta(ge=0, le=MOST_STARS)]
Measure = Literal["score", "time", "survival", "height", "speed", "rating"]
"""A time and a survival are in ticks, a height in metres, and a speed in pieces a minute."""


class Point(Struct, frozen=True):
    """One game, or in a long history several in a row. `date` is that of the last."""

    date: str
    value: float


class Trend(Struct, frozen=True, omit_defaults=True):
    """One measure over time, in games of one kind."""

    measure: Measure
    rules: str
    mode: str
    value: float
    """The best result, the speed in the latest games, or the present rating."""
    points: Annotated[tuple[Point, ...], Meta(max_length=MOST_POINTS)]
    """Oldest first."""
    games: Count
    """For a rating, all its matches. Otherwise, the games in `points`."""
    versus: bool = False
    ticks: Ticks = 0
    """How long the climbs were."""
    best: RankingEntry | None = None
    """The game that set a solo best."""
    wins: Count = 0
    provisional: bool = False


class Rivalry(Struct, frozen=True, omit_defaults=True):
    """The duels with one rival."""

    name: str
    won: Count
    lost: Count
    bot: bool = False
    badge: Badge = ""


class Figures(Struct, frozen=True):
    """The rates of the latest games of one kind. Only a battle has an attack."""

    rules: str
    mode: str
    versus: bool
    games: Count
    pps: float
    kpp: float
    finesse: float
    apm: float | None


class DrillRecord(Struct, frozen=True):
    key: str
    label: Phrase
    value: Count


class Learning(Struct, frozen=True):
    stars: Annotated[tuple[Stars, ...], Meta(max_length=BOT_LEVELS)]
    """By the bot's level, from 1."""
    next_level: Count
    """The one that the ladder offers."""
    lesson_done: bool
    mistakes_fixed: Count
    drills: tuple[DrillRecord, ...]


class PlayerPage(Message, frozen=True):
    """With no `history` and no `learning`, nobody can tell whether there is such a player."""

    asked: str
    """The name in the request."""
    name: str
    badge: Badge = ""
    own: bool = False
    learning: Learning | None = None
    """Only for the player and the organiser."""
    games: Count = 0
    """How many of the latest games the totals, points, rivals and figures come from."""
    has_older: bool = False
    wins: Count = 0
    rows: Count = 0
    bests: tuple[Trend, ...] = ()
    climbs: tuple[Trend, ...] = ()
    speeds: tuple[Trend, ...] = ()
    ratings: tuple[Trend, ...] = ()
    """In these four, the kind that was played most comes first."""
    rivals: tuple[Rivalry, ...] = ()
    figures: tuple[Figures, ...] = ()
    history: tuple[RankingEntry, ...] = ()
