"""The messages about what a player has achieved alone."""

from typing import Annotated, Final

from msgspec import Meta, field

from tetris_core.protocol.requests import Count, Message

STAR_SECONDS: Final = (180, 90)
"""Beating a bot earns a star, and one more for each of these that it took no longer than."""
MOST_STARS: Final = 1 + len(STAR_SECONDS)

StarCount = Annotated[int, Meta(ge=0, le=MOST_STARS)]


class Stars(Message, frozen=True):
    """What a duel from `play_bot` has earned. It comes before the `end`."""

    match: str
    earned: StarCount
    before: StarCount
    """The player's best at this level until now."""


class Progress(Message, frozen=True):
    """The answer to `fetch_progress`. It is sent again whenever it changes."""

    stars: tuple[StarCount, ...]
    """By the bot's level, from level 1."""
    lesson_done: bool = False
    puzzles_due: Count = 0
    drills: dict[str, Count] = field(default_factory=dict)
    """The bests, by the keys that `keep_best` takes."""
