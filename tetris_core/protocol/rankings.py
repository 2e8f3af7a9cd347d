"""A line of the rankings, and what a match did to a rating."""

from msgspec import Struct

from tetris_core.protocol.requests import Message


class RankingEntry(Struct, frozen=True, omit_defaults=True):
    """A line of a ranking: one player in one match. For a rating, that is their latest."""

    match: str
    date: str
    name: str
    rules: str
    mode: str
    seats: int
    place: int
    won: bool
    outcome: str
    score: int
    lines: int
    ticks: int
    bot: bool = False
    rival: str | None = None
    """In a history: the best placed of the others, and whether that was a bot."""
    rival_bot: bool = False
    rating: float | None = None
    games: int = 0
    wins: int = 0
    provisional: bool = False
    """Whether a rating rests on too few matches or rivals to be listed with the rest."""
    abandoned: bool = False
    """Whether a solo game was left or restarted."""
    height: int = 0
    """In a party mode."""
    teammates: int = 0
    """In a history: how many of the other seats were on the player's team."""


class Rated(Message, frozen=True):
    """Sent to each player whose rating a match has moved, once the result is stored."""

    match: str
    rating: float
    before: float
    """A first rating starts from 0."""
    provisional: bool
