"""The folder of replay files. Every method here waits for the disk.

A match in progress grows as NAME.replay.part, one gzip member at a time, and no file stays open.
NAME.replay appears only by a rename, so it is never half written.
The parts never hold a match's end, which goes to the journal. Those of earlier releases may, after
an empty member whose comment says where the match was played.

Listing a large folder is slow, so it is listed only when someone else has changed it. The folder's
own time of change gives that away: it is read before and after each change that the server makes.
"""

import io
import os
import re
import threading
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

import msgspec

from tetris_core.protocol.limits import MATCH_ID, REPLAY_CHUNK
from tetris_core.replay import reader
from tetris_core.replay.recording import compress
from tetris_core.replay.records import SUFFIX
from tetris_server.match.archive import Chunk
from tetris_server.storage.atomic_file import TEMPORARY_SUFFIX, rename, sync_folder

PART_SUFFIX: Final = SUFFIX + ".part"

_APPEND: Final = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
_COMMENT_HEAD: Final = b"\x1f\x8b\x08\x10" + bytes(5) + b"\xff"
"""The start of a gzip member that has a comment, which ends at a zero byte."""

OnRecovered = Callable[[str, reader.Replay, tuple[str, str]], None]
"""It is given a match, its replay, and the names of its room and tournament."""


def _small_member(records: bytes) -> bytes:
    """A gzip member. Setting up the usual window would cost far more than these few bytes do."""
    packer = zlib.compressobj(wbits=16 + 9, memLevel=1)
    return packer.compress(records) + packer.flush()


def _write_and_close(descriptor: int, data: bytes) -> None:
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)


def _place_in(parts: bytes) -> tuple[str, str]:
    comment = parts.rpartition(_COMMENT_HEAD)[2].partition(b"\0")[0]
    try:
        return msgspec.json.decode(comment, type=tuple[str, str])
    except (msgspec.DecodeError, UnicodeError):
        return "", ""


class ReplayFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._prefix = f"{self.folder}{os.sep}"
        """Joining a `Path` for every part of every match would cost as much as writing it."""
        self.live: set[str] = set()
        """The matches in progress. Any other match's parts were left by a crash."""
        self._stamp: str | None = None
        """The folder as the server last left it. It is None once someone else has changed it."""
        self._lock = threading.Lock()

    def path_of(self, match: str) -> Path:
        return self.folder / (match + SUFFIX)

    def append(self, match: str, records: bytes) -> None:
        """Raises FileNotFoundError if the earlier parts have been deleted."""
        part = self._prefix + match + PART_SUFFIX
        if match in self.live:
            descriptor = os.open(part, _APPEND)
        else:
            self.live.add(match)
            with self._changing():
                descriptor = os.open(part, _APPEND | os.O_CREAT, 0o666)
        _write_and_close(descriptor, _small_member(records))

    def finish(self, match: str, stream: bytes) -> Path:
        path = self.path_of(match)
        self._write(path, match + TEMPORARY_SUFFIX, compress(stream))
        sync_folder(self.folder)  # The parts may go only once the new name is safe.
        self.discard(match)
        return path

    def begin_again(self, match: str) -> None:
        """Delete the parts of a live match, whose next part holds all of it."""
        if match in self.live:
            with suppress(FileNotFoundError):
                os.truncate(self._prefix + match + PART_SUFFIX, 0)

    def replace(self, files: Mapping[str, bytes]) -> None:
        """Give the files of these names other contents, or with none delete them."""
        for name, data in files.items():
            if not data:
                self.remove(name)
            elif (path := self.folder / name).exists():  # The cap may have removed it since.
                status = path.stat()
                self._write(path, name.partition(SUFFIX)[0] + TEMPORARY_SUFFIX, data)
                with suppress(OSError):  # Lists of replays are in the order of this time.
                    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        sync_folder(self.folder)

    def _write(self, path: Path, temporary_name: str, data: bytes) -> None:
        temporary = self.folder / temporary_name
        try:
            with self._changing():
                file = temporary.open("wb")
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with self._changing():
                rename(temporary, path)
        except OSError:
            with suppress(OSError):
                self.remove(temporary.name)
            raise

    def discard(self, match: str) -> None:
        try:
            self.remove(match + PART_SUFFIX)
        except PermissionError:
            if match not in self.live:
                raise
            # Windows deletes no file that is open, as it is during a backup. A scan tries again.
            self.set_stamp(None)
        self.live.discard(match)

    def remove(self, name: str) -> None:
        with self._changing():
            (self.folder / name).unlink(missing_ok=True)

    def read(self, match: str, offset: int) -> Chunk | None:
        if not re.fullmatch(MATCH_ID, match):
            return None
        try:
            with self.path_of(match).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                file.seek(min(offset, size))
                return Chunk(file.read(REPLAY_CHUNK), size)
        except OSError:
            return None

    def repack(self, match: str, before_saving: OnRecovered | None = None) -> Path | None:
        """Make a replay of the parts of a match that was never finished, if there are any.

        `before_saving` sees it while the parts are still there, so a crash then loses nothing.
        """
        part = self.folder / (match + PART_SUFFIX)
        if not (part.exists() and part.stat().st_size) or self.path_of(match).exists():
            self.discard(match)
            return None
        parts = part.read_bytes()
        stream, _ = reader.unpack(io.BytesIO(parts), salvage=True)
        if before_saving:
            before_saving(match, reader.Replay.from_bytes(compress(stream)), _place_in(parts))
        return self.finish(match, stream)

    def stamp(self) -> str | None:
        """A text that stands for the folder as it is, or None if someone else has changed it."""
        with self._lock:
            self._check_stamp()
            return self._stamp

    def set_stamp(self, stamp: str | None) -> None:
        """Go on from what `stamp` gave in an earlier run."""
        with self._lock:
            self._stamp = stamp

    def reset_stamp(self) -> None:
        """Accept the folder as it is, because it is about to be listed."""
        with self._lock:
            self.folder.mkdir(exist_ok=True)
            self._stamp = self._read_stamp()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            self._check_stamp()
            if not self._stamp:
                self.folder.mkdir(exist_ok=True)  # The change may have been to delete it.
            try:
                yield
            finally:
                self._stamp = self._stamp and self._read_stamp()

    def _check_stamp(self) -> None:
        if self._stamp and self._stamp != self._read_stamp():
            self._stamp = None

    def _read_stamp(self) -> str | None:
        try:
            status = self.folder.stat()
        except OSError:
            return None
        # A copy can be given the old time of modification, but never the old time of change.
        return f"{status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
