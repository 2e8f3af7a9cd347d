"""The messages about what a player has achieved alone."""

from typing import Annotated, Final

from msgspec import Meta

from tetris_core.protocol.requests import Count, Message

BOT_LEVELS: Final = 10
MOST_STARS: Final = 3
"""For one level."""


class Progress(Message, frozen=True):
    """The answer to `fetch_progress`. It is sent again whenever it changes."""

    stars: tuple[Annotated[int, Meta(ge=0, le=MOST_STARS)], ...]
    """By the bot's level, from level 1."""
    lesson_done: bool = False
    puzzles_due: Count = 0
