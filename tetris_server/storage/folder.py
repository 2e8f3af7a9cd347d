"""The server's folder, which one server uses at a time."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from tetris_core.protocol.limits import ADDRESS_FILE, LOCKED_ID_DIGITS
from tetris_core.replay.reader import Replay, ReplayError
from tetris_core.replay.records import SUFFIX
from tetris_core.replay.verify import verify
from tetris_server.match.archive import FinishedMatch
from tetris_server.storage import faults
from tetris_server.storage.database import database_file
from tetris_server.storage.database.database import Database
from tetris_server.storage.faults import STORAGE_ERRORS, DatabaseError, FolderError, FolderInUse
from tetris_server.storage.journal import Entry, Journal
from tetris_server.storage.players import ids_named
from tetris_server.storage.replays.replay_files import ReplayFiles
from tetris_server.storage.replays.replay_index import ReplayIndex

DATABASE: Final = "tetris-server.db"
REPLAYS: Final = "replays"
JOURNAL: Final = "tetris-server.journal"
LOCK: Final = "tetris-server.lock"

STEPS_AT_START: Final = 6
"""A small folder is put in order before the server starts. A large one is finished later."""

log = logging.getLogger(__name__)


class Folder:
    """Make one with `open_folder`."""

    def __init__(self, path: Path, max_replay_bytes: int | None, stack: ExitStack) -> None:
        self.path = path
        self.replays = ReplayFiles(path / REPLAYS)
        self.address_file = path / ADDRESS_FILE
        """Where a running server leaves its address for clients on this machine."""
        self.fault_at_start: Exception | None = None
        """Why the database could only be opened for reading."""
        self._stack = stack
        self._lock: FileLock | None = None
        self.database = stack.enter_context(closing(self._open_database()))
        recovered = partial(_store_recovered, self.database)
        self.index = ReplayIndex(self.replays, self.database, max_replay_bytes, recovered)
        stack.callback(self.index.close)
        _remove(self.address_file)
        stack.callback(_remove, self.address_file)
        self.journal = Journal(path / JOURNAL)
        self.unstored = self.journal.recover(self.database.server_id, self.database.has)
        """What a crash left in the journal, and the disk still refuses."""
        if self.database.writable:
            self._store_journal()
            self._tidy()

    def repair(self) -> None:
        """Make sure that what is written to the database now will be there at the next start."""
        if not (self._lock and (self.path / LOCK).exists()):
            self.path.mkdir(exist_ok=True)
            self._take_lock()
        if not self.database.writable:
            self.database.reopen()
            self._tidy()
        elif self.database.repair():
            log.warning("%s was deleted, and has been written again", self.path / DATABASE)

    def _take_lock(self) -> None:
        # A worker thread takes the lock again if its file is deleted.
        lock = FileLock(self.path / LOCK, timeout=0, thread_local=False)
        lock.acquire()
        self._stack.callback(lock.release)
        self._lock = lock

    def _open_database(self) -> Database:
        file = self.path / DATABASE
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._take_lock()
            self.replays.folder.mkdir(exist_ok=True)
            self._check_for_loss(file)
            return Database(file)
        except STORAGE_ERRORS as error:
            if not faults.is_disk_fault(error):
                raise
            self.fault_at_start = error
            return Database(file, read_only=True)

    # untranslated: for the command that opens the folder
    def _check_for_loss(self, file: Path) -> None:
        """Replays with no database mean that its names and results have been lost."""
        if not database_file.is_blank(file):
            return
        with os.scandir(self.replays.folder) as entries:
            if not any(entry.name.endswith(SUFFIX) for entry in entries):
                return
        if file.exists():
            raise DatabaseError("it is empty, although there are replays beside it")
        # This is no error: the host may have moved it away, or saved other servers' replays here.
        log.warning(
            "there are replays but no %s, so this is a new server with no names or results: "
            "if that is a mistake, stop it and %s",
            file,
            faults.restore_advice(file),
        )

    def _store_journal(self) -> None:
        try:
            while self.unstored:
                entry = self.unstored[0]
                if not self.database.has(match := entry.match.id):
                    self.database.add(entry.match, entry.documents)
                    log.info("recovered the result of %s", match)
                if not self.replays.path_of(match).exists():
                    self.replays.finish(match, entry.stream)
                    self.index.distrust()
                self.journal.remove(self.unstored.pop(0).match.id)
        except STORAGE_ERRORS as error:
            if not faults.is_disk_fault(error):
                raise

    def unstored_results(self) -> list[Entry]:
        return [it for it in self.unstored if not self.database.has(it.match.id)]

    def _tidy(self) -> None:
        try:
            self.database.fill_splits(self._splits_of)
            for _ in range(STEPS_AT_START):
                if not self.index.step():
                    break
        except STORAGE_ERRORS as error:
            if not faults.is_disk_fault(error):
                raise

    def _splits_of(self, match: str) -> tuple[int, ...]:
        try:
            verdict = verify(Replay.from_bytes(self.replays.path_of(match).read_bytes()))
        except (OSError, ReplayError):
            return ()
        return verdict.match.seats[0].stats.splits if verdict.status == "ok" else ()


@contextmanager
def open_folder(path: Path, max_replay_bytes: int | None = None) -> Iterator[Folder]:
    """A full or read-only disk is no error: the server runs, and stores results when it can."""
    with ExitStack() as stack:
        with explained(path):
            folder = Folder(path, max_replay_bytes, stack)
        yield folder


@contextmanager
# untranslated: for the command that opens the folder
def explained(path: Path) -> Iterator[None]:
    """Turn an error in reading a server's folder into a sentence for its host."""
    try:
        yield
    except Timeout:
        raise FolderInUse(
            f"Another server is using {path.resolve()}: stop it, or choose another --dir."
        ) from None
    except OSError as error:
        raise FolderError(
            f"Cannot use the folder {path} ({error.strerror}): choose another --dir."
        ) from None
    except STORAGE_ERRORS as error:
        raise FolderError(faults.cannot_open(path / DATABASE, error)) from None


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _store_recovered(
    database: Database, match: str, replay: Replay, place: tuple[str, str]
) -> None:
    """Store the result of a match that ended just before an earlier release crashed.

    Those had no journal, and wrote a match's end to its parts instead.
    Nobody was told of it, and the replay does not say whether it was fair, so it is not ranked.
    """
    if replay.trailer and not database.has(match) and (verdict := verify(replay)).status == "ok":
        header, result = replay.header, replay.trailer.result
        counts = tuple(seat.stats.counts() for seat in verdict.match.seats)
        left = not header.setup.versus and result.standings[0].outcome in ("left", "restarted")
        players = database.write(partial(ids_named, names=[it.name for it in header.players]))
        is_locked = len(match.rpartition("-")[2]) == LOCKED_ID_DIGITS
        finished = FinishedMatch(
            match, header, result, counts, ranked=False, fixed_seed=False, players=players,
            abandoned=left, room=place[0], tournament=place[1],
            witnesses=frozenset(players if is_locked else ()),
        )  # fmt: skip
        database.add(finished)
