"""Giving a replay's players other names, which changes every digest and nothing else."""

import io
import zlib
from collections.abc import Sequence
from typing import Any, Final

import msgpack

from tetris_core.replay.digest import chain_digest, first_digest, state_bytes
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import GZIP_WINDOW, Replay, unpack
from tetris_core.replay.recording import compress

HEAD_BYTES: Final = 64 * 1024
"""The header of any match ends within so many bytes, packed or not."""

_GZIP_CHECK_BYTES: Final = 8
_STEP_BYTES: Final = 64
_LONGEST_VALUE: Final = 1024 * 1024


def names_in(head: bytes) -> tuple[str, ...] | None:
    """By seat, from the start of a file of any version. None if it has no whole header."""
    try:
        names = tuple(player["name"] for player in _first_value(head)["players"])
    except (zlib.error, msgpack.UnpackException, ValueError, LookupError, TypeError):
        return None
    return names if all(isinstance(name, str) for name in names) else None


def renamed(file: bytes, names: Sequence[str]) -> bytes:
    """The same replay with these names, by seat. It gets the same verdict as the file does.

    This plays the whole match, since a digest covers the state. Raises ReplayError.
    """
    replay, (stream, whole) = Replay.from_bytes(file), unpack(io.BytesIO(file))
    header, at = _value_at(stream, 0)
    for player, name in zip(header["players"], names, strict=True):
        player["name"] = name
    output = bytearray(msgpack.packb(header))
    playback, old, new = Playback(replay), replay.header_digest, first_digest(bytes(output))
    for checkpoint in replay.checkpoints:
        playback.run_to(checkpoint.tick, checkpoint.entries)
        state = state_bytes(playback.match, replay.header.version)
        old, new = (chain_digest(it, checkpoint.records, state) for it in (old, new))
        digest = _as_wrong_as(checkpoint.digest, old, new)
        value, at = _value_at(stream, at + len(checkpoint.records))
        output += checkpoint.records
        output += msgpack.packb(value | {"digest": digest} if isinstance(value, dict) else digest)
    packed = compress(bytes(output) + stream[at:])
    return packed if whole else cut_off(packed)


def cut_off(file: bytes) -> bytes:
    """The same records, in a file that a reader knows to be incomplete."""
    return file[:-_GZIP_CHECK_BYTES]


def _as_wrong_as(stored: bytes, old: bytes, new: bytes) -> bytes:
    """The new digest, wrong in just the bits in which the stored one differed from the old.

    Keeping a wrong digest as it is would not do: it may be right for the new names.
    """
    if len(stored) != len(old):
        return stored
    return bytes(a ^ b ^ c for a, b, c in zip(stored, old, new, strict=True))


def _first_value(head: bytes) -> Any:
    """Only as much is unpacked as that takes, so that damage further on does not matter."""
    member = zlib.decompressobj(GZIP_WINDOW)
    unpacker = msgpack.Unpacker(max_buffer_size=HEAD_BYTES)
    for _ in range(HEAD_BYTES // _STEP_BYTES):
        if not (more := member.decompress(head, _STEP_BYTES)):
            break
        unpacker.feed(more)
        for value in unpacker:
            return value
        head = member.unconsumed_tail
    return None


def _value_at(stream: bytes, start: int) -> tuple[Any, int]:
    """A msgpack value, and the offset of its end."""
    source = io.BytesIO(stream)
    source.seek(start)
    unpacker = msgpack.Unpacker(source, max_buffer_size=_LONGEST_VALUE)
    return unpacker.unpack(), start + unpacker.tell()
