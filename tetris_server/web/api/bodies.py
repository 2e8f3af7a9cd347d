"""What the API's requests hold, and reading that from their JSON or their query."""

import secrets
from typing import Annotated, Final, TypeVar
from urllib.parse import parse_qsl

import msgspec
import trio
from msgspec import Meta, Struct, field

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import NameChoice
from tetris_core.protocol.limits import MAX_PASSWORD_LENGTH
from tetris_core.protocol.requests import Assign, BotLevel, Configure, SetHandicaps
from tetris_core.translation import PhraseError, phrase
from tetris_server.players.room_password import SALT_BYTES
from tetris_server.rooms.settings import HashedChange, given_in
from tetris_server.storage.reports.selection import Selection
from tetris_server.web.api import fields
from tetris_server.web.messages import HttpError, Request

Name = Annotated[str, Meta(min_length=1, max_length=200)]
"""The rules for names are checked later, by code that says which one was broken."""

Wins = Annotated[int, Meta(ge=0, le=9999)]

_MOST_IN_A_QUERY: Final = 16

_T = TypeVar("_T")


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt field is an error, and not a request that quietly does something else."""


class AboutPlayer(Body, frozen=True):
    player: Name


class SettingsBody(Configure, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The fields of the protocol's `configure`."""

    password: str | bool | None = None  # type: ignore[assignment]
    """An answer has true in a password's place, so settings can be sent back as they came."""

    def __post_init__(self) -> None:
        if self.password is False:
            raise ValueError('a password is removed by "", and not by false')
        if isinstance(self.password, str) and len(self.password) > MAX_PASSWORD_LENGTH:
            raise ValueError(f"a password has at most {MAX_PASSWORD_LENGTH} characters")

    async def change(self) -> Configure:
        """Without the fields that a subclass adds, and with the password hashed for storing."""
        given = given_in(self)
        if self.password is True:
            del given["password"]
        given |= {name: given[name].strip().lower() for name in given.keys() & {"rules", "mode"}}
        change = Configure(**given)
        if not change.password:
            return change
        salt = secrets.token_bytes(SALT_BYTES)
        return await trio.to_thread.run_sync(HashedChange.slowly, change, salt)


def check_first(settings: SettingsBody) -> None:
    if settings.password is True:
        raise ValueError("there is no password to keep yet: give the password itself")


class QrText(Body, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class NewBan(AboutPlayer, frozen=True):
    by_address: bool = False


class NewName(AboutPlayer, frozen=True):
    name: Name | None = None


class PlayerSearch(Body, frozen=True):
    search: Annotated[str, Meta(max_length=200)] = ""
    after: Annotated[str, Meta(max_length=500)] = ""
    size: Annotated[int, Meta(ge=1, le=100)] = 50


class Admission(AboutPlayer, frozen=True):
    number: int | None = None


class ClaimNumber(Body, frozen=True):
    number: int


class ClaimNumbers(Body, frozen=True):
    numbers: list[int] | None = None


class NamePolicyChange(Body, frozen=True):
    policy: NameChoice | None = None
    blocked_words: Annotated[list[Name], Meta(max_length=500)] | None = None


class DoorChange(Body, frozen=True):
    closed: bool


class ChatChange(Body, frozen=True):
    on: bool | None = None
    projector: bool | None = None


class ProjectorChange(Body, frozen=True):
    lower_places: bool


class Announcement(Body, frozen=True):
    text: Annotated[str, Meta(max_length=1000)]


class NewRoom(SettingsBody, frozen=True, kw_only=True):
    name: Name

    def __post_init__(self) -> None:
        super().__post_init__()
        check_first(self)


class NewClass(Body, frozen=True):
    name: Name = "Class"
    """For the room, unless a class list gives it one."""


class Assignment(Assign, frozen=True, forbid_unknown_fields=True):
    pass


class HandicapChoice(SetHandicaps, frozen=True, forbid_unknown_fields=True):
    pass


class NewBot(Body, frozen=True):
    level: BotLevel


class MatchStart(Body, frozen=True):
    everyone: bool = True


class RoundReplay(Body, frozen=True):
    match: Name | None = None


class ScoreCorrection(Body, frozen=True):
    wins: dict[Name, Wins]


class ResultFilter(Body, frozen=True):
    room: str = ""
    tournament: str = ""
    first: str = field(default="", name="from")
    last: str = field(default="", name="to")
    utc_offset: str = ""
    zone: str = ""

    @property
    def selection(self) -> Selection:
        return Selection.parse(
            self.room, self.tournament, self.first, self.last, self.utc_offset, self.zone
        )


class ResultPageFilter(ResultFilter, frozen=True):
    before: Name | None = None
    size: Annotated[int, Meta(ge=1, le=100)] = 25


class AboutMatch(Body, frozen=True):
    match: Name


def read_body(request: Request, kind: type[_T]) -> _T:
    """No body is the same as `{}`. Windows puts a byte order mark before a file's text."""
    try:
        values = msgspec.json.decode(request.body.decode("utf-8-sig") or "{}")
    except (msgspec.DecodeError, ValueError, RecursionError):
        why = phrase("body_not_json", "The request's body must be JSON, in UTF-8.")
        raise HttpError(400, why, code=ErrorCode.BAD_MESSAGE) from None
    return _converted(values, kind, from_text=False)


def read_query(request: Request, kind: type[_T]) -> _T:
    try:
        values = dict(parse_qsl(request.query, max_num_fields=_MOST_IN_A_QUERY, errors="strict"))
    except ValueError:
        why = phrase(
            "query_unreadable",
            "The request's query must be in UTF-8, and have at most {most} fields.",
            most=_MOST_IN_A_QUERY,
        )
        raise HttpError(400, why, code=ErrorCode.BAD_MESSAGE) from None
    return _converted(values, kind, from_text=True)


def _converted(values: object, kind: type[_T], *, from_text: bool) -> _T:
    try:
        return fields.convert(values, kind, from_text=from_text)
    except PhraseError as error:
        raise HttpError(400, error.phrase, code=ErrorCode.BAD_MESSAGE) from None
