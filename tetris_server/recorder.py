"""The folder of replay files. Every method here waits for the disk.

A match in progress grows as NAME.replay.part, one gzip member at a time, and no file stays open.
NAME.replay appears only by a rename, so it is never half written.
"""

import logging
import os
import re
from pathlib import Path
from typing import Final

from tetris_core.protocol.limits import MATCH_ID, REPLAY_CHUNK
from tetris_core.replay import reader
from tetris_core.replay.recording import compress
from tetris_core.replay.records import SUFFIX
from tetris_server.archive import Chunk

_PART: Final = SUFFIX + ".part"

log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)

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

    def recover(self) -> None:
        """Repack what a crash left behind. Such a replay stays incomplete."""
        for part in sorted(self.folder.glob("*" + _PART)):
            match = part.name.removesuffix(_PART)
            try:
                if not part.stat().st_size or (self.folder / (match + SUFFIX)).exists():
                    part.unlink()
                    continue
                with part.open("rb") as file:
                    stream, _ = reader.unpack(file, salvage=True)
                log.info("recovered %s", self.finish(match, stream).name)
            except (OSError, reader.ReplayError) as error:
                log.warning("could not recover %s: %s", part.name, error)
