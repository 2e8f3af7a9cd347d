"""HTTP/1.1 as bytes in and bytes out: h11, with limits on what a request may be."""

import re
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Final

import h11

from tetris_core.translation import phrase
from tetris_server.web.messages import Headers, HttpError, Request

MAX_HEAD: Final = 16 * 1024
MAX_HEADERS: Final = 100
MAX_BODY: Final = 16 * 1024

# h11 takes microseconds over each header, and thousands of them would fit in a head.
_TOO_MANY_LINES: Final = re.compile(rb"(?:(?!\r?\n)[^\n]*+\n){%d}" % (MAX_HEADERS + 2))
_TARGET: Final = re.compile(rb"\S{1,20} (\S{1,100})")
_AUTHORITY: Final = re.compile(r"\Ahttps?://[^/?]*/?", re.IGNORECASE)


class HttpLayer:
    """The server's end of one connection. Each request is answered before the next is read."""

    def __init__(
        self, address: str, encrypted: bool, takes_upload: Callable[[Request, int], bool]
    ) -> None:
        """`takes_upload` is given the head and the length of a body that is over `MAX_BODY`."""
        self.upload: Request | None = None
        """The head of the request that is being read, if its body is that large."""
        self._takes_upload = takes_upload
        self._address = address
        self._encrypted = encrypted
        self._h11 = h11.Connection(h11.SERVER, MAX_HEAD)
        self._head: h11.Request | None = None
        self._body = bytearray()
        self._target = ""

    @property
    def unread(self) -> bytes:
        """What has come after the last request."""
        return self._h11.trailing_data[0]

    @property
    def between_requests(self) -> bool:
        return self._head is None and not self.unread

    @property
    def wants_body(self) -> bool:
        """Whether the response may have one."""
        return self._head is None or self._head.method != b"HEAD"

    @property
    def to_refuse(self) -> Request:
        """As much as is known of a request that cannot be read, which decides the answer's form."""
        return self.upload or Request("GET", self._target, {}, b"", self._address, self._encrypted)

    def receive(self, data: bytes) -> None:
        if data:  # To h11, no bytes would mean that the peer has closed.
            self._h11.receive_data(data)

    def next_request(self) -> Request | None:
        """None until one is whole. After an HttpError, only a response to that may follow."""
        try:
            if self._head is None:
                self._read_head()
            if self._head is not None:
                while isinstance(event := self._h11.next_event(), h11.Data):
                    self._body += event.data
                if isinstance(event, h11.EndOfMessage):
                    return self._request(self._head)
        except h11.RemoteProtocolError as error:
            if error.error_status_hint == 431:
                raise _too_long() from None
            raise HttpError(400, phrase("bad_http", "That is not a sound HTTP request.")) from None
        return None

    def interim_response(self) -> bytes:
        """What to send before waiting for more. Some clients ask leave to send a body."""
        if not self._h11.they_are_waiting_for_100_continue:
            return b""
        go_on = h11.InformationalResponse(status_code=100, headers=[], reason="Continue")
        return self._h11.send(go_on)

    def begin_response(
        self, status: int, headers: Headers, length: int | None, cookies: Sequence[str] = ()
    ) -> bytes:
        fields = [*headers.items(), *(("Set-Cookie", cookie) for cookie in cookies)]
        if length is not None and status not in (204, 304):
            fields.append(("Content-Length", str(length)))
        reason = HTTPStatus(status).phrase
        return self._h11.send(h11.Response(status_code=status, headers=fields, reason=reason))

    def body(self, piece: bytes) -> bytes:
        return self._h11.send(h11.Data(piece))

    def end_response(self) -> bytes:
        """The last chunk, if the body is sent in chunks."""
        try:
            return self._h11.send(h11.EndOfMessage())
        except h11.LocalProtocolError:  # The body fell short, so no request can follow.
            return b""

    def start_next_request(self) -> bool:
        """Returns whether another may follow."""
        try:
            self._h11.start_next_cycle()
        except h11.LocalProtocolError:  # The body fell short, or one end said that it would close.
            return False
        self._head, self._body, self.upload = None, bytearray(), None
        return True

    def _read_head(self) -> None:
        before = self.unread
        self._target = line[1].decode("latin-1") if (line := _TARGET.match(before)) else ""
        if _TOO_MANY_LINES.match(before):
            raise _too_long()
        if not isinstance(head := self._h11.next_event(), h11.Request):
            return
        self._head = head
        if len(before) - len(self.unread) > MAX_HEAD:
            raise _too_long()
        for name, value in head.headers:
            if name == b"transfer-encoding":  # Tiny chunks cost far more than their size.
                why = phrase("length_required", "Send a body with a Content-Length.")
                raise HttpError(411, why)
            if name == b"content-length" and int(value) > MAX_BODY:
                self.upload = self._request(head)
                if self._takes_upload(self.upload, int(value)):
                    continue
                why = phrase(
                    "body_too_large",
                    "A request's body is at most {size} KB.",
                    size=MAX_BODY // 1024,
                )
                raise HttpError(413, why, code="request_entity_too_large")  # Python renamed it.

    def _request(self, head: h11.Request) -> Request:
        headers: dict[str, str] = {}
        for raw_name, raw_value in head.headers:
            name, value = raw_name.decode(), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        target = _AUTHORITY.sub("/", head.target.decode("latin-1"))
        if not (target.startswith("/") and target.isascii() and target.isprintable()):
            why = phrase("bad_path", "A request's path begins with a slash, and is in ASCII.")
            raise HttpError(400, why)
        method = head.method.decode()
        return Request(method, target, headers, bytes(self._body), self._address, self._encrypted)


def _too_long() -> HttpError:
    why = phrase(
        "head_too_large",
        "A request's head is at most {size} KB and {headers} headers.",
        size=MAX_HEAD // 1024,
        headers=MAX_HEADERS,
    )
    return HttpError(431, why)
