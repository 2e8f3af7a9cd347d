"""State that outlives a restart, as small JSON documents. Saving one never waits for the disk."""

import logging
from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec

from tetris_server.players.refusal import Refusal
from tetris_server.players.room_password import RoomPassword

log = logging.getLogger(__name__)

_T = TypeVar("_T")


def _write_password(value: object) -> str:
    if not isinstance(value, RoomPassword):
        raise NotImplementedError(type(value))
    return value.stored


def _read_password(kind: type, stored: object) -> RoomPassword:
    if kind is not RoomPassword:
        raise NotImplementedError(kind)
    return RoomPassword.from_stored(stored)


class Documents:
    """Their form is part of the database's, so a change to one needs a migration there."""

    def __init__(
        self,
        stored: dict[str, bytes] | None = None,
        write: Callable[[str, bytes | None], None] = lambda key, data: None,
    ) -> None:
        """`write` stores a document, or with None deletes it, in the order of the calls."""
        self._stored = stored or {}
        self._write = write

    def take(self, prefix: str, kind: type[_T]) -> Iterator[_T]:
        """Those that were there at the start, in the order of their keys. Each comes only once."""
        for key in sorted(key for key in self._stored if key.startswith(prefix)):
            try:
                yield msgspec.json.decode(self._stored.pop(key), type=kind, dec_hook=_read_password)
            except (msgspec.DecodeError, Refusal) as error:
                log.warning("the stored %r cannot be read, and is left as it is: %s", key, error)

    def save(self, key: str, document: object) -> None:
        self._write(key, msgspec.json.encode(document, enc_hook=_write_password))

    def delete(self, key: str) -> None:
        self._write(key, None)
