"""What a server says of today's challenge."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from tetris_core.protocol.requests import Badge, Count, Message

RULES: Final = "modern"
MODE: Final = "ultra"
"""It ends after two minutes, and even a top-out has a score, so a beginner is ranked too."""

PASS_COOKIE: Final = "tetris-daily-"
"""With the server's id after it, the name of the cookie that holds a `replay_pass`."""

FirstTry = Literal["open", "playing", "over"]


class DailyRow(Struct, frozen=True, omit_defaults=True):
    place: Count
    name: str
    score: Count
    lines: Count
    badge: Badge = ""
    match: str = ""
    """Empty until the receiver's first try is over."""


class Daily(Message, frozen=True):
    seconds_left: Count
    """Until the host's midnight, when the pieces change and the table is emptied."""
    first_try: FirstTry = "open"
    """The receiver's."""
    rows: tuple[DailyRow, ...] = ()
    """The best few of `players`."""
    players: Count = 0
    own: DailyRow | None = None
    pace: Annotated[tuple[Count, ...], Meta(max_length=3600)] = ()
    """The leader's score at the end of each second of their game, which gives away no piece."""
    replay_pass: str = ""
    """Once the receiver's first try is over, what opens today's replays to their browser."""
