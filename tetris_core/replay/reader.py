"""From a file's bytes to a replay, trusting nothing in them."""

import io
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, Final, NamedTuple

import msgpack
import msgspec

from tetris_core.engine.units import MAX_TICKS
from tetris_core.replay.digest import first_digest
from tetris_core.replay.entries import Entries
from tetris_core.replay.records import (
    CHECKPOINT_TICKS,
    DIGEST_BYTES,
    FORMAT,
    KEYSTROKES,
    MAX_RECORDS,
    MAX_UNPACKED,
    VERSION,
    Action,
    Header,
    NamedAction,
    SeatChange,
    Trailer,
)
from tetris_core.translation import PhraseError, phrase

_MAX_CHECKPOINTS: Final = MAX_TICKS // CHECKPOINT_TICKS + 1
_GZIP_MAGIC: Final = b"\x1f\x8b"
GZIP_WINDOW: Final = 16 + zlib.MAX_WBITS
_CHUNK: Final = 8 * 1024
"""Deflate expands about a thousandfold at most, so one read cannot far overshoot the limit."""

# Translators: This and the other messages about a replay's file are reasons. Each is shown after a
# colon, as in "Cannot read the replay: it is empty."
_EMPTY: Final = phrase("replay_empty", "it is empty")
_NOT_A_REPLAY: Final = phrase("replay_foreign", "it is not a Tetris replay")
_NO_HEADER: Final = phrase("replay_header_cut", "it is cut off before the end of its header")
_BAD_GZIP: Final = phrase("replay_bad_gzip", "it is damaged: its compressed data fails the check")
_BAD_MSGPACK: Final = phrase("replay_bad_msgpack", "it is damaged, or not a Tetris replay")
_AFTER_RESULT: Final = phrase("replay_trailing", "it is damaged: there is more after its result")
_TOO_MANY_CHECKPOINTS: Final = phrase(
    "replay_checkpoints", "it is damaged: it has more checkpoints than any match"
)


class ReplayError(PhraseError):
    """A file cannot be read as a replay. The message completes "Cannot read FILE: "."""


class Checkpoint(NamedTuple):
    tick: int
    entries: int
    """How many entries come before the checkpoint."""
    records: bytes
    """The stream since the checkpoint before, which the digest covers."""
    digest: bytes


class Replay(msgspec.Struct, frozen=True, eq=False):
    """What a file holds. Nothing in it has been played yet, so its result is only a claim."""

    header: Header
    header_digest: bytes
    entries: Entries
    checkpoints: tuple[Checkpoint, ...]
    """With a trailer, the last of these is the trailer's."""
    trailer: Trailer | None
    ticks: int
    cut_off: bool

    @classmethod
    def from_bytes(cls, data: bytes) -> "Replay":
        return read(io.BytesIO(data))


def read(file: BinaryIO) -> Replay:
    """Read as much of a replay as there is. Raises ReplayError, and whatever the file raises."""
    stream, whole = unpack(file)
    values = _values(stream)
    first = next(values, None)
    if first is None:
        raise ReplayError(_NOT_A_REPLAY if whole else _NO_HEADER)
    header, header_end = _header(first[0]), first[1]

    entries = Entries()
    checkpoints: list[Checkpoint] = []
    # Equal records are checked once and share one object, which bounds both time and memory.
    named: dict[bytes, NamedAction | SeatChange | Trailer] = {}
    trailer = None
    tick = seat = 0
    covered_from = start = header_end
    for value, end in islice(values, MAX_RECORDS):
        action: Action | None = None
        digest = None
        if type(value) is int and value in KEYSTROKES:
            action = KEYSTROKES[value]
        elif type(value) is int and 0 < value <= MAX_TICKS - tick:
            tick += value
        elif type(value) is bytes and len(value) == DIGEST_BYTES:
            digest = value
        else:
            if (record := named.get(packed := stream[start:end])) is None:
                record = named[packed] = _record(value, tick, header.setup.seats)
            if isinstance(record, SeatChange):
                seat = record.number
            elif isinstance(record, Trailer):
                trailer, digest = record, record.digest
            else:
                action = record
        if action is not None:
            entries.ticks.append(tick)
            entries.seats.append(seat)
            entries.actions.append(action)
        elif digest is not None:
            if len(checkpoints) == _MAX_CHECKPOINTS:
                raise ReplayError(_TOO_MANY_CHECKPOINTS)
            checkpoints.append(Checkpoint(tick, len(entries), stream[covered_from:start], digest))
            covered_from = end
        start = end
        if trailer:
            break
    if trailer and start != len(stream):
        raise ReplayError(_AFTER_RESULT)
    if next(values, None):
        raise ReplayError(
            phrase("replay_too_long", "it holds more than {most} records", most=MAX_RECORDS)
        )
    return Replay(
        header,
        first_digest(stream[:header_end]),
        entries,
        tuple(checkpoints),
        trailer,
        tick,
        cut_off=not (whole and trailer),
    )


def unpack(file: BinaryIO, *, salvage: bool = False) -> tuple[bytes, bool]:
    """Undo the gzip. Returns the stream, and whether the file was whole rather than cut off.

    With `salvage`, damage counts as a cut. A power failure can leave rubbish at a file's end, and
    rubbish can inflate without an error, so only members that pass their check are kept, if any do.
    """
    data = file.read(_CHUNK)
    if not data:
        raise ReplayError(_EMPTY)
    if not data.startswith(_GZIP_MAGIC):
        raise ReplayError(_NOT_A_REPLAY)
    stream, checked, whole = bytearray(), 0, False
    member = zlib.decompressobj(GZIP_WINDOW)
    try:
        while data:
            if member.eof and (data := data.lstrip(b"\0")):  # gzip allows padding after a member.
                member, whole = zlib.decompressobj(GZIP_WINDOW), False
            if data:
                stream += member.decompress(data)
                if len(stream) > MAX_UNPACKED:
                    raise ReplayError(
                        phrase(
                            "replay_too_large",
                            "it unpacks to more than {most} MiB",
                            most=MAX_UNPACKED >> 20,
                        )
                    )
                if member.eof:
                    checked, whole = len(stream), True
                data = member.unused_data
            data = data or file.read(_CHUNK)
    except zlib.error:
        if not salvage:
            raise ReplayError(_BAD_GZIP) from None
    if salvage and checked:
        del stream[checked:]
    return bytes(stream), whole


def _values(stream: bytes) -> Iterator[tuple[object, int]]:
    """Each whole msgpack value, and the offset of its end."""
    unpacker = msgpack.Unpacker(
        io.BytesIO(stream),
        max_buffer_size=1024 * 1024,
        max_str_len=4096,
        max_bin_len=4096,
        max_array_len=1024,
        max_map_len=64,
        max_ext_len=0,
    )
    try:
        for value in unpacker:
            yield value, unpacker.tell()
    except (ValueError, OverflowError, msgpack.UnpackException):
        raise ReplayError(_BAD_MSGPACK) from None


def _header(value: object) -> Header:
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise ReplayError(_NOT_A_REPLAY)
    version = value.get("version")
    if type(version) is int and version > VERSION:
        raise ReplayError(
            phrase(
                "replay_too_new",
                "it has format version {version}, and this release reads up to {newest}: upgrade",
                version=str(version),
                newest=str(VERSION),
            )
        )
    try:
        return msgspec.convert(value, Header, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise ReplayError(
            phrase(
                "replay_bad_header", "its header is not valid: {detail}", detail=str(error)[:200]
            )
        ) from None


def _record(value: object, tick: int, seats: int) -> NamedAction | SeatChange | Trailer:
    try:
        record: NamedAction | SeatChange | Trailer = msgspec.convert(
            value, Trailer if isinstance(value, dict) else _NAMED, builtin_types=(bytes,)
        )
    except msgspec.ValidationError:
        raise ReplayError(
            phrase(
                "replay_bad_record",
                "it is damaged: a record on tick {tick} makes no sense",
                tick=str(tick),
            )
        ) from None
    if isinstance(record, SeatChange) and record.number >= seats:
        raise ReplayError(
            phrase(
                "replay_bad_seat",
                "it is damaged: a record on tick {tick} names a seat that is not there",
                tick=str(tick),
            )
        )
    return record


_NAMED: Final = NamedAction | SeatChange
