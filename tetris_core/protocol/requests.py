"""The messages that a client sends.

A message's `type` is its class's name in snake case. Released fields stay as they are; a new field
needs a default, and the other side ignores it if it is older.
"""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.keys import Key
from tetris_core.engine.setup import MAX_SEATS
from tetris_core.protocol.timeline import Seconds

Count = Annotated[int, Meta(ge=0, le=2**53)]
RowsPerSecond = Annotated[int, Meta(ge=MIN_SPEED, le=MAX_SPEED)]
Seats = Annotated[int, Meta(ge=2, le=MAX_SEATS)]


def _snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Message(Struct, frozen=True, omit_defaults=True, tag=_snake_case):
    pass


class Hello(Message, frozen=True):
    version: int
    name: str = "player"
    bot: bool = False
    boards: Literal["all", "own"] = "all"


class Ping(Message, frozen=True):
    stamp: Seconds = 0.0


class Solo(Message, frozen=True):
    """Start a game alone, giving up any game in progress."""

    rules: str = "classic"
    mode: str = "endless"
    speed: RowsPerSecond = MIN_SPEED


class Join(Message, frozen=True):
    """Enter a room. The other fields count only if that makes it."""

    room: str | None = None
    """Left out, a new room is made and named after the player."""
    rules: str = "classic"
    speed: RowsPerSecond = MIN_SPEED
    seats: Seats = MAX_SEATS


class Leave(Message, frozen=True):
    pass


class Ready(Message, frozen=True):
    ready: bool = True


class Configure(Message, frozen=True):
    """The host changes the room. A field left out stays as it is."""

    rules: str | None = None
    speed: RowsPerSecond | None = None


class Press(Message, frozen=True):
    key: Key
    seq: Count = 0
    tick: Count | None = None
    piece: Count | None = None
    """The count of pieces locked so far. With any other, the keystroke is discarded."""
    repeat: bool = False


class SetSpeed(Message, frozen=True):
    speed: RowsPerSecond
    seq: Count = 0
    tick: Count | None = None


class Pause(Message, frozen=True):
    seq: Count = 0
    tick: Count | None = None


class Resume(Message, frozen=True):
    seq: Count = 0
    at: Seconds | None = None
    """Alone: the server time from which to run, so that the client need not wait for a reply."""


class FetchReplay(Message, frozen=True):
    match: str
    offset: Count = 0


Input = Press | SetSpeed
Request = (
    Hello | Ping | Solo | Join | Leave | Ready | Configure | Input | Pause | Resume | FetchReplay
)
