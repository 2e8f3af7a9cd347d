"""The server's folder, which one server uses at a time."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from tetris_core.protocol.limits import ADDRESS_FILE
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify
from tetris_server.match.archive import FinishedMatch
from tetris_server.storage.database import Database, DatabaseError, Unwritable
from tetris_server.storage.replay_cap import ReplayCap
from tetris_server.storage.replay_files import ReplayFiles

DATABASE = "tetris-server.db"

_DISK_FAULTS = (errno.ENOSPC, errno.EROFS, errno.EDQUOT)

log = logging.getLogger(__name__)


class FolderError(Exception):
    """A sentence that says what went wrong and what to do."""


class FolderInUse(FolderError):
    pass


@dataclass(frozen=True, slots=True)
class Folder:
    replays: ReplayFiles
    database: Database
    cap: ReplayCap | None
    address_file: Path
    """Where a running server leaves its address for clients on this machine."""


@contextmanager
def open_folder(path: Path, max_replay_bytes: int | None = None) -> Iterator[Folder]:
    """A full or read-only disk is no error: the server then runs, and stores no results."""
    file, address_file = path / DATABASE, path / ADDRESS_FILE
    replays = ReplayFiles(path / "replays")
    with ExitStack() as stack:
        try:
            database = stack.enter_context(closing(_lock_and_open(path, replays, stack)))
            _remove(address_file)
            stack.callback(_remove, address_file)
            cap = None
            if database.writable:
                replays.recover(lambda match, replay: _store_recovered(database, match, replay))
            if max_replay_bytes is not None and database.writable:
                cap = ReplayCap(replays.folder, max_replay_bytes, database.matches_on_boards)
                cap.enforce()
        except Timeout:
            raise FolderInUse(
                f"Another server is using {path.resolve()}: stop it, or choose another --dir."
            ) from None
        except OSError as error:
            raise FolderError(
                f"Cannot use the folder {path} ({error.strerror}): choose another --dir."
            ) from None
        except (DatabaseError, sqlite3.Error) as error:
            raise FolderError(
                f"Cannot open {file} ({error}): move it away, or choose another --dir."
            ) from None
        yield Folder(replays, database, cap, address_file)


def _lock_and_open(path: Path, replays: ReplayFiles, stack: ExitStack) -> Database:
    try:
        path.mkdir(parents=True, exist_ok=True)
        stack.enter_context(FileLock(path / "tetris-server.lock", timeout=0))
        replays.folder.mkdir(exist_ok=True)
        return Database(path / DATABASE)
    except Unwritable as error:
        reason = str(error)
    except OSError as error:
        if error.errno not in _DISK_FAULTS:
            raise
        reason = str(error.strerror)
    log.warning(
        "cannot write to %s (%s): results are not recorded until you fix that and restart",
        path,
        reason,
    )
    return Database(path / DATABASE, read_only=True)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _store_recovered(database: Database, match: str, replay: Replay) -> None:
    """Store the result of a match that ended just before a crash.

    Nobody was told of it, and the replay does not say whether it was fair, so it is not ranked.
    """
    if replay.trailer and not database.has(match) and (verdict := verify(replay)).status == "ok":
        counts = tuple(seat.stats.counts() for seat in verdict.match.seats)
        database.add(
            FinishedMatch(match, replay.header, replay.trailer.result, counts, False, False)
        )
