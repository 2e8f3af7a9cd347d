"""WebSocket as bytes in and bytes out: wsproto, with each text message as one JSON frame."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import Connection, ConnectionState
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import RemoteProtocolError

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Error
from tetris_core.protocol.framing import Encoding, bodies, encode, with_length
from tetris_core.protocol.limits import MAX_CLIENT_FRAME
from tetris_core.translation import Phrase, phrase
from tetris_server.players.rate_limits import TokenBucket
from tetris_server.players.recipient import Transport
from tetris_server.web.messages import HttpError, Request

EXTRAS_PER_SECOND: Final = 20
EXTRAS_BURST: Final = 200
"""Pings, pongs and fragments. The hub, which limits messages, never sees them."""

_HANDSHAKE_HEADERS: Final = ("connection", "upgrade", "sec-websocket-key", "sec-websocket-version")
_ANY_CONNECTION: Final = Connection(ConnectionType.SERVER)
"""A server's messages are neither masked nor compressed here, so all connections frame alike."""
_MAX_SHARED: Final = 4096


def _message(body: bytes) -> bytes:
    return _ANY_CONNECTION.send(events.TextMessage(body.decode()))


_shared_message: Final = lru_cache(maxsize=512)(_message)
"""A snapshot goes to everyone in its match, and framing it costs far more than finding it."""


class WebSocketLayer:
    """To the hub it is a transport, and it writes to the transport beneath it."""

    def __init__(self, request: Request, beneath: Transport, now: float) -> None:
        """Sends the handshake's answer, or raises HttpError."""
        self._beneath = beneath
        self._socket = WSConnection(ConnectionType.SERVER)
        self._message = b""
        self._extras = TokenBucket(EXTRAS_PER_SECOND, EXTRAS_BURST, now)
        self._open = True
        headers = [(it, request.headers.get(it, "")) for it in _HANDSHAKE_HEADERS]
        try:
            shown = [(name.encode(), value.encode("ascii")) for name, value in headers if value]
            self._socket.initiate_upgrade_connection([(b"host", b"server"), *shown], "/")
        except (RemoteProtocolError, UnicodeError):
            raise _not_a_handshake() from None
        if request.method != "GET":
            raise _not_a_handshake()
        beneath.send(self._socket.send(events.AcceptConnection()))

    @property
    def backlog(self) -> int:
        return self._beneath.backlog

    def send(self, data: bytes) -> None:
        if self._open:
            messages = [
                (_shared_message if len(body) <= _MAX_SHARED else _message)(body)
                for body in bodies(data)
            ]
            self._beneath.send(b"".join(messages))

    def close(self, code: int = CloseReason.NORMAL_CLOSURE) -> None:
        if self._open:
            self._open = False
            if self._socket.state is not ConnectionState.CLOSED:
                self._beneath.send(self._socket.send(events.CloseConnection(code)))
            self._beneath.close()

    def receive(self, data: bytes, now: float) -> Iterator[bytes]:
        """Yield a frame for each message that these bytes complete, until either end closes."""
        if not self._open:
            return
        self._socket.receive_data(data)
        for event in self._socket.events():
            if isinstance(event, events.TextMessage):
                self._message += event.data.encode()
                if len(self._message) > MAX_CLIENT_FRAME:
                    limit = phrase(
                        "message_too_large",
                        "A message is at most {limit} bytes.",
                        limit=str(MAX_CLIENT_FRAME),
                    )
                    self._fail(ErrorCode.FRAME_TOO_LARGE, limit, CloseReason.MESSAGE_TOO_BIG)
                elif event.message_finished:
                    message, self._message = self._message, b""
                    yield with_length(message)
                elif event.frame_finished:
                    self._count_extra(now)
            elif isinstance(event, events.CloseConnection):  # wsproto reports rubbish so too.
                self.close(event.code)
            elif isinstance(event, events.BytesMessage):
                text = phrase("send_text", "Send each message as text.")
                self._fail(ErrorCode.BAD_FRAME, text, CloseReason.UNSUPPORTED_DATA)
            else:
                if isinstance(event, events.Ping):
                    self._beneath.send(self._socket.send(event.response()))
                self._count_extra(now)
            if not self._open:
                return

    def _count_extra(self, now: float) -> None:
        if not self._extras.spend(now):
            limit = phrase(
                "too_many_pings",
                "The limit is {limit} pings, pongs and fragments a second.",
                limit=EXTRAS_PER_SECOND,
            )
            self._fail(ErrorCode.TOO_FAST, limit, CloseReason.POLICY_VIOLATION)

    def _fail(self, code: ErrorCode, why: Phrase, reason: CloseReason) -> None:
        self.send(encode(Error.of(code, why, fatal=True), Encoding.JSON))
        self.close(reason)


def _not_a_handshake() -> HttpError:
    headers = {"Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    why = phrase("websocket_only", "This address is for a WebSocket, of version 13.")
    return HttpError(426, why, headers)
