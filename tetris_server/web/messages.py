"""A request and a response, as a route's handler sees them."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Final

import msgspec

from tetris_core.translation import ENGLISH, Language, Phrase

Headers = Mapping[str, str]

JSON: Final = {"Content-Type": "application/json"}


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    target: str
    """The path and the query, as they were sent."""
    headers: Headers
    """By name in lower case. The values of a repeated header are joined."""
    body: bytes
    address: str
    encrypted: bool
    language: Language = ENGLISH
    """The one to answer in. `Site` sets this."""

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]

    @property
    def query(self) -> str:
        return self.target.partition("?")[2]


@dataclass(frozen=True, slots=True)
class Streamed:
    """A body that is fetched as it is sent. If it ends early, the connection is closed."""

    length: int | None
    """With None the body is sent in chunks, and `pieces` may raise Refusal to cut it short."""
    pieces: AsyncGenerator[bytes, None]


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: Headers = field(default_factory=dict)
    body: bytes | Streamed = b""
    cookies: Sequence[str] = ()
    """Each goes in a Set-Cookie header of its own."""


def json_response(value: object) -> Response:
    return Response(200, JSON, msgspec.json.encode(value))


@dataclass(frozen=True, slots=True)
class Upgrade:
    """The answer that turns a connection into a WebSocket to the hub."""

    signed_in: bool
    """Whether the request showed the password, so that `hello` need not."""


class HttpError(Exception):
    """Refuses a request. A browser gets the sentence in a page, and other programs as text."""

    def __init__(
        self,
        status: int,
        phrase: Phrase,
        headers: Headers | None = None,
        *,
        code: str = "",
        details: Mapping[str, object] | None = None,
    ) -> None:
        """The API gives a `code` too, which by default is the status's name, and any `details`."""
        super().__init__(phrase.text)
        self.phrase = phrase
        self.code = code or HTTPStatus(status).name.lower()
        self.details = details or {}
        self.status = status
        self.headers = headers or {}
