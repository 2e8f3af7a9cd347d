"""Finished matches on their way to the database, each in a file. Every method waits for the disk.

An entry is the first thing that is written when a match ends. It holds the result, the replay, and
the documents that have yet to be stored, among them the score of the match's set. So after a crash
either all of those count, or the match never ended and its round is played again.

An entry is not synced, since nobody is told of a result until the database has it. It is deleted
once the database and the folder of replays both have their parts.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from tetris_server.match.archive import FinishedMatch
from tetris_server.private_file import open_private

_SUFFIX: Final = ".result"


class Entry(Struct, frozen=True):
    match: FinishedMatch
    stream: bytes
    documents: dict[str, bytes | None]
    server: str
    follows: str
    """The match that ended before this one, whose entry may hold other documents."""
    version: Literal[1] = 1


class Journal:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, entry: Entry) -> None:
        """A disk that refuses this will refuse the result too, and that is what gets reported."""
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with open_private(self._folder / (entry.match.id + _SUFFIX)) as file:
                file.write(msgspec.msgpack.encode(entry))

    def remove(self, match: str) -> None:
        with suppress(OSError):
            (self._folder / (match + _SUFFIX)).unlink()

    def recover(self, server: str, is_stored: Callable[[str], bool]) -> list[Entry]:
        """The entries that carry on from the database, oldest first. Any other is deleted.

        Another may have been cut short, or be ahead of a database that came from a backup.
        """
        files = {path.stem: path for path in self._folder.glob(f"*{_SUFFIX}")}
        entries = [it for path in files.values() for it in _read(path) if it.server == server]
        following = {it.follows: it for it in entries if not is_stored(it.match.id)}
        found = [it for it in entries if is_stored(it.match.id)]
        for latest in [it for it in following if not it or is_stored(it)]:
            while entry := following.pop(latest, None):
                found.append(entry)
                latest = entry.match.id
        for match in files.keys() - {it.match.id for it in found}:
            self.remove(match)
        return found


def _read(path: Path) -> Iterator[Entry]:
    with suppress(OSError, msgspec.DecodeError):
        yield msgspec.msgpack.decode(path.read_bytes(), type=Entry)
