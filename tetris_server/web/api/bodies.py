"""Reading a request's JSON or query."""

from typing import Annotated, Final, TypeVar
from urllib.parse import parse_qsl

import msgspec
from msgspec import Meta, Struct

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MAX_PASSWORD_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Configure
from tetris_server.web.messages import HttpError, Request, json_response

Name = Annotated[str, Meta(min_length=1, max_length=200)]
"""The rules for names are checked later, by code that says which one was broken."""

DONE: Final = json_response({})

_T = TypeVar("_T")


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt field is an error, and not a request that quietly does something else."""


class AboutPlayer(Body, frozen=True):
    player: Name


class SettingsBody(Configure, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The fields of the protocol's `configure`."""

    def __post_init__(self) -> None:
        if len(self.password or "") > MAX_PASSWORD_LENGTH:
            raise ValueError(f"a password has at most {MAX_PASSWORD_LENGTH} characters")

    @property
    def change(self) -> Configure:
        """Without the fields that a subclass adds."""
        return Configure(**{name: getattr(self, name) for name in Configure.__struct_fields__})


def read_body(request: Request, kind: type[_T]) -> _T:
    """No body is the same as `{}`."""
    try:
        return msgspec.json.decode(request.body or b"{}", type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise _unreadable("body", error) from None


def read_query(request: Request, kind: type[_T]) -> _T:
    try:
        fields = dict(parse_qsl(request.query, max_num_fields=16, errors="strict"))
        return msgspec.convert(fields, kind, strict=False)
    except (msgspec.ValidationError, ValueError) as error:
        raise _unreadable("query", error) from None


def _unreadable(part: str, error: Exception) -> HttpError:
    sentence = f"The request's {part} cannot be used: {printable(str(error))[:200]}."
    return HttpError(400, sentence, code=ErrorCode.BAD_MESSAGE)
