"""What a replay holds, and the msgpack value that stands for each record.

| Value | Meaning |
|---|---|
| n > 0 | n ticks pass |
| -1 - k | the current seat presses key k; 16 less if the press is a repeat |
| `["seat", n]` | seat n becomes the current one; at first it is 0 |
| `[name, ...]` | any other input |
| 8 bytes | a checkpoint's digest |
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.keys import KEYS, Key
from tetris_core.engine.match import ForfeitReason, Match
from tetris_core.engine.result import Result
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.setup import Setup
from tetris_core.engine.targeting import Aim

FORMAT: Final = "tetris-replay"
VERSION: Final = 3
"""The newest. A file has it only if its match needs it, so that other readers go on working."""
_USUAL_VERSION: Final = 2
SUFFIX: Final = ".replay"
MAX_UNPACKED: Final = 64 * 1024 * 1024
MAX_RECORDS: Final = 2**23
"""A record can be one byte, so the limit on size alone would allow minutes of work and gigabytes.

This is more than a player can send in the longest game at the highest rate that a server takes.
"""
CHECKPOINT_TICKS: Final = 600
DIGEST_BYTES: Final = 8

_REPEAT: Final = 16


class Participant(Struct, frozen=True, omit_defaults=True):
    name: str
    bot: bool = False


def _version_for(setup: Setup) -> int:
    if setup.party or any(handicap.gravity != 100 for handicap in setup.handicaps):
        return 3
    return 2 if setup.options else 1


class Header(Struct, frozen=True):
    format: Literal["tetris-replay"]
    version: Annotated[int, Meta(ge=1)]
    setup: Setup
    seed: Annotated[bytes, Meta(min_length=SEED_BYTES, max_length=SEED_BYTES)]
    players: tuple[Participant, ...]
    date: str
    """When the match began: ISO 8601, in UTC."""

    def __post_init__(self) -> None:
        if len(self.players) != self.setup.seats:
            raise ValueError("there must be one player for each seat")
        if self.version < (needed := _version_for(self.setup)):
            raise ValueError(f"this setup needs format version {needed}")

    @classmethod
    def of(cls, setup: Setup, seed: int, players: tuple[Participant, ...], date: str) -> "Header":
        version = max(_USUAL_VERSION, _version_for(setup))
        return cls(FORMAT, version, setup, seed.to_bytes(SEED_BYTES, "big"), players, date)

    def new_match(self) -> Match:
        return Match(self.setup, int.from_bytes(self.seed, "big"))


class Trailer(Struct, frozen=True):
    result: Result
    digest: bytes


class Keystroke(Struct, frozen=True):
    key: Key
    repeat: bool = False

    @property
    def code(self) -> int:
        return -1 - KEYS.index(self.key) - _REPEAT * self.repeat


KEYSTROKES: Final = {
    stroke.code: stroke for key in KEYS for stroke in (Keystroke(key), Keystroke(key, True))
}


class _Named(Struct, frozen=True, array_like=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Discarded(_Named, frozen=True):
    """A keystroke that was meant for another piece."""

    key: Key


class Speed(_Named, frozen=True):
    speed: Annotated[int, Meta(ge=MIN_SPEED, le=MAX_SPEED)]


class Aimed(_Named, frozen=True):
    aim: Aim


class Paused(_Named, frozen=True):
    pass


class Resumed(_Named, frozen=True):
    pass


class Forfeited(_Named, frozen=True):
    why: ForfeitReason


class Joined(_Named, frozen=True):
    """A latecomer takes their seat, or a player who had left comes back."""


class Stopped(_Named, frozen=True):
    """The server ended the match."""


class SeatChange(_Named, frozen=True, tag="seat"):
    number: Annotated[int, Meta(ge=0)]


NamedAction = Discarded | Speed | Aimed | Paused | Resumed | Forfeited | Joined | Stopped
Action = Keystroke | NamedAction


def apply(match: Match, seat: int, action: Action) -> None:
    """Do to a match what a record says. Live play and playback both come through here."""
    if isinstance(action, Keystroke):
        match.press(seat, action.key, repeat=action.repeat)
    elif isinstance(action, Speed):
        match.set_speed(seat, action.speed)
    elif isinstance(action, Aimed):
        match.set_aim(seat, action.aim)
    elif isinstance(action, Forfeited):
        match.forfeit(seat, action.why)
    elif isinstance(action, Joined):
        match.join(seat)
    elif isinstance(action, Stopped):
        match.stop()


# untranslated: it is written into files
def seat_name(seat: int) -> str:
    """What a server puts in the place of a name that is hidden or forgotten."""
    return f"Player {seat + 1}"
