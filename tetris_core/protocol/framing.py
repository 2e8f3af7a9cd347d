"""Messages to bytes and back. A frame is a 4-byte big-endian length and one map.

The map is msgpack, or JSON for a browser. A WebSocket carries each JSON frame as a text message,
without the length.
"""

import struct
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, Final, Generic, TypeVar, get_args

import msgpack
import msgspec

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Event, Start
from tetris_core.protocol.limits import MAX_CLIENT_FRAME, MAX_SERVER_FRAME
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Message, Ping, Press, Request
from tetris_core.protocol.unknown_rules import lacking_for_setup
from tetris_core.translation import Phrase, phrase

_LENGTH: Final = struct.Struct(">I")
_HEADER: Final = _LENGTH.size
_MAX_MAP: Final = 64
_MAX_QUICK: Final = 160
"""Enough for any honest press, and too little to hold anything large that would go unchecked."""
_SKIM: Final = msgspec.msgpack.Decoder(msgspec.Raw)
_UNSOUND: Final = (
    ValueError,
    OverflowError,
    RecursionError,
    msgpack.UnpackException,
    msgspec.DecodeError,
)

_M = TypeVar("_M")


class BadFrame(Exception):
    """The peer broke the protocol, and nothing more from it can be trusted."""

    def __init__(self, code: ErrorCode, why: Phrase) -> None:
        super().__init__(why.text)
        self.code = code
        self.phrase = why


class Unknown(msgspec.Struct, frozen=True):
    """A sound frame of a type that this release does not know."""


class UnknownRules(Unknown, frozen=True):
    """The `start` of a match that this release cannot play."""

    why: Phrase


class Encoding(Enum):
    MSGPACK = "msgpack"
    JSON = "JSON"

    __hash__ = object.__hash__  # Every message hashes its encoding, and Enum's hash is slow.


_ENCODERS: Final[dict[Encoding, Callable[[object], bytes]]] = {
    Encoding.MSGPACK: msgspec.msgpack.encode,
    Encoding.JSON: msgspec.json.encode,
}


def encode(message: Message, encoding: Encoding = Encoding.MSGPACK) -> bytes:
    body = _ENCODERS[encoding](message)
    return _LENGTH.pack(len(body)) + body


def with_length(body: bytes) -> bytes:
    return _LENGTH.pack(len(body)) + body


def bodies(frames: bytes) -> Iterator[bytes]:
    """Split whole frames that stand end to end."""
    start = 0
    while start < len(frames):
        end = start + _HEADER + int.from_bytes(frames[start : start + _HEADER], "big")
        yield frames[start + _HEADER : end]
        start = end


class Encoded(dict[Encoding, bytes]):
    """A message's frame in each encoding, made when it is first asked for."""

    __slots__ = ("_message",)

    def __init__(self, message: Message) -> None:
        self._message = message

    def __missing__(self, encoding: Encoding) -> bytes:
        frame = self[encoding] = encode(self._message, encoding)
        return frame


class Decoder(Generic[_M]):
    """Turns one connection's bytes, however they are split, into checked messages."""

    def __init__(
        self,
        types: dict[object, type[_M]],
        max_frame: int,
        max_array: int,
        encoding: Encoding,
        quick: Callable[[bytes], _M] | None = None,
    ) -> None:
        """`quick` decodes the commonest messages straight to structs, and raises on any other."""
        self._quick = quick
        self._encoding = encoding
        self._types = types
        self._max_frame = max_frame
        self._max_array = max_array
        self._buffer = bytearray()

    def feed(self, data: bytes | bytearray) -> Iterator[_M | Unknown]:
        """Yield the messages that these bytes complete, and raise BadFrame on reaching one."""
        self._buffer += data  # Not in the generator, which may never be run.
        return self._messages()

    def _messages(self) -> Iterator[_M | Unknown]:
        buffer = self._buffer
        while len(buffer) >= _HEADER:
            (length,) = _LENGTH.unpack_from(buffer)
            if length > self._max_frame:
                raise BadFrame(
                    ErrorCode.FRAME_TOO_LARGE,
                    phrase(
                        "frame_too_large",
                        "A frame of {length} bytes is over the limit of {limit}.",
                        length=str(length),
                        limit=str(self._max_frame),
                    ),
                )
            if len(buffer) < (end := _HEADER + length):
                return
            body = bytes(buffer[_HEADER:end])
            del buffer[:end]
            yield self._decode(body)

    def _decode(self, body: bytes) -> _M | Unknown:
        if self._quick and len(body) <= _MAX_QUICK:
            try:
                return self._quick(body)
            except _UNSOUND:
                pass  # The long way decodes it, or says what is wrong with it.
        try:
            fields = self._unpack(body)
        except _UNSOUND:
            problem = phrase(
                "frame_unsound",
                "A frame must hold one small {encoding} value.",
                encoding=self._encoding.value,
            )
            raise BadFrame(ErrorCode.BAD_FRAME, problem) from None
        if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
            raise BadFrame(
                ErrorCode.BAD_FRAME,
                phrase("frame_untyped", 'A frame must hold a map with a "type".'),
            )
        kind = self._types.get(fields["type"])
        if kind is None:
            return Unknown()
        try:
            # JSON has no bytes, and holds them as base64.
            native = () if self._encoding is Encoding.JSON else (bytes,)
            return msgspec.convert(fields, kind, builtin_types=native)
        except msgspec.ValidationError as error:
            if kind is Start and (why := lacking_for_setup(fields.get("setup"))):
                return UnknownRules(why)
            reason = printable(str(error)[:200])
            raise BadFrame(
                ErrorCode.BAD_MESSAGE,
                phrase(
                    "bad_message_field",
                    'Bad "{type}" message: {reason}.',
                    type=fields["type"],
                    reason=reason,
                ),
            ) from None

    def _unpack(self, body: bytes) -> object:
        if self._encoding is Encoding.JSON:
            return msgspec.json.decode(body)
        # msgpack allocates an array from its header alone, so first check that it is whole.
        _SKIM.decode(body)
        return msgpack.unpackb(
            body, max_array_len=self._max_array, max_map_len=_MAX_MAP, max_ext_len=0
        )


def _by_type(union: object) -> dict[object, Any]:
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


_REQUESTS: Final = _by_type(Request)
_EVENTS: Final = _by_type(Event)
_QUICK_REQUESTS: Final[dict[Encoding, Callable[[bytes], Request]]] = {
    Encoding.MSGPACK: msgspec.msgpack.Decoder(Press | Ping).decode,
    Encoding.JSON: msgspec.json.Decoder(Press | Ping).decode,
}


def request_decoder(encoding: Encoding = Encoding.MSGPACK) -> Decoder[Request]:
    return Decoder(_REQUESTS, MAX_CLIENT_FRAME, 64, encoding, _QUICK_REQUESTS[encoding])


def event_decoder(encoding: Encoding = Encoding.MSGPACK) -> Decoder[Event]:
    return Decoder(_EVENTS, MAX_SERVER_FRAME, 4096, encoding)
