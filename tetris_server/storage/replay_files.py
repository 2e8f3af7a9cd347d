"""The folder of replay files. Every method here waits for the disk.

A match in progress grows as NAME.replay.part, one gzip member at a time, and no file stays open.
NAME.replay appears only by a rename, so it is never half written.
"""

import logging
import os
import re
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Final

from tetris_core.protocol.limits import MATCH_ID, REPLAY_CHUNK
from tetris_core.replay import reader
from tetris_core.replay.recording import compress
from tetris_core.replay.records import SUFFIX
from tetris_server.match.archive import Chunk

_PART: Final = SUFFIX + ".part"

log = logging.getLogger(__name__)


class ReplayFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def append(self, match: str, records: bytes) -> None:
        with (self.folder / (match + _PART)).open("ab") as file:
            file.write(compress(records))

    def finish(self, match: str, stream: bytes) -> Path:
        path = self.folder / (match + SUFFIX)
        temporary = path.with_suffix(".tmp")
        try:
            with temporary.open("wb") as file:
                file.write(compress(stream))
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        self.discard(match)
        return path

    def discard(self, match: str) -> None:
        (self.folder / (match + _PART)).unlink(missing_ok=True)

    def read(self, match: str, offset: int) -> Chunk | None:
        if not re.fullmatch(MATCH_ID, match):
            return None
        try:
            with (self.folder / (match + SUFFIX)).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                file.seek(min(offset, size))
                return Chunk(file.read(REPLAY_CHUNK), size)
        except OSError:
            return None

    def repack(
        self, match: str, first: Callable[[str, reader.Replay], None] | None = None
    ) -> Path | None:
        """Make a replay of the parts of a match that was never finished, if there are any.

        `first` sees it before the parts go, so a crash in between loses nothing.
        """
        part = self.folder / (match + _PART)
        if not (part.exists() and part.stat().st_size) or (self.folder / (match + SUFFIX)).exists():
            self.discard(match)
            return None
        with part.open("rb") as file:
            stream, _ = reader.unpack(file, salvage=True)
        if first:
            first(match, reader.Replay.from_bytes(compress(stream)))
        return self.finish(match, stream)

    def recover(self, first: Callable[[str, reader.Replay], None]) -> None:
        """Repack all that a crash left behind."""
        for part in sorted(self.folder.glob("*" + _PART)):
            try:
                if path := self.repack(part.name.removesuffix(_PART), first):
                    log.info("recovered %s", path.name)
            except (OSError, sqlite3.Error, reader.ReplayError) as error:
                log.warning("could not recover %s: %s", part.name, error)
