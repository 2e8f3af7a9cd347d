"""The codes of `error` messages. docs/protocol.md says what each means."""

from enum import StrEnum, auto
from typing import Final


class ErrorCode(StrEnum):
    """On the wire a code is its name in lower case, so a released one is never renamed."""

    BAD_FRAME = auto()
    BAD_MESSAGE = auto()
    FRAME_TOO_LARGE = auto()
    HELLO_FIRST = auto()
    VERSION = auto()
    WRONG_SERVER_PASSWORD = auto()
    TOO_MANY_GUESSES = auto()
    TLS_REQUIRED = auto()
    TIMEOUT = auto()
    TOO_SLOW = auto()
    SERVER_FULL = auto()
    SHUTDOWN = auto()
    REPLACED = auto()
    MOVED = auto()
    NAME_OWNED = auto()
    ASKING_ORGANISER = auto()
    TOO_FAST = auto()
    BUSY = auto()
    NOT_RECORDED = auto()
    TOO_EARLY = auto()
    BAD_NAME = auto()
    BAD_CHAT = auto()
    BAD_SETTING = auto()
    UNKNOWN_TYPE = auto()
    NOT_ALLOWED = auto()
    NOT_HOST = auto()
    NO_ROOM = auto()
    NO_SEAT = auto()
    NO_PLAYER = auto()
    NO_REPLAY = auto()
    TOO_FEW = auto()
    MATCH_RUNNING = auto()
    WOULD_LOSE = auto()
    ALREADY_PAUSED = auto()
    NOT_PAUSED = auto()
    NO_PAUSES_LEFT = auto()
    WRONG_PASSWORD = auto()
    ROOM_FULL = auto()
    REMOVED = auto()
    NO_GUEST_BOTS = auto()
    BANNED = auto()
    DOOR_CLOSED = auto()
    MUTED = auto()
    NAME_TAKEN = auto()
    ROOM_CLOSED = auto()
    CALLED_OFF = auto()
    CANNOT_SHARE = auto()
    NO_RANKINGS = auto()


LINK_FAULTS: Final = (ErrorCode.TIMEOUT, ErrorCode.TOO_SLOW)
"""The fatal errors after which a seat is kept, since they blame the link and not the client."""
