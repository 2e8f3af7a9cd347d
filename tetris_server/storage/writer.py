"""Writing results, documents and replays, and trying again what the disk refused.

Every method here waits for the disk, and all are called from one thread.
"""

import logging
import shutil
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final, TypeVar

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase
from tetris_server.match.archive import Fate, FinishedMatch, StorageProblem, Stored
from tetris_server.players.refusal import Refusal
from tetris_server.storage import faults
from tetris_server.storage.database.database import DocumentChanges
from tetris_server.storage.faults import STORAGE_ERRORS
from tetris_server.storage.folder import DATABASE, Folder
from tetris_server.storage.phrases import (
    NEARLY_FULL,
    NOTHING_CHANGED,
    WHAT_TO_DO,
    Unwritten,
    what_went_wrong,
)

MAX_WAITING_RESULTS: Final = 10_000
MAX_WAITING_REPLAY_BYTES: Final = 64 * 2**20
"""What is kept in memory for a disk that refuses it."""
LOW_SPACE_BYTES: Final = 20 * 2**20

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class Writer:
    def __init__(self, folder: Folder) -> None:
        self.problem: StorageProblem | None = None
        """Why results cannot be stored just now. Any thread may read it."""
        self.failures = 0
        self._folder = folder
        self._results: deque[FinishedMatch] = deque()
        """What the database has yet to take. The order is kept, because ratings depend on it."""
        self._documents: dict[str, bytes | None] = {}
        """These are written in one transaction, so a crash never keeps a later change alone."""
        self._replays: dict[str, bytes] = {}
        self._replay_bytes = 0
        self._reason = ""
        self._retry_at = 0.0
        self._index_failing = False
        self._free_bytes = LOW_SPACE_BYTES
        self._replay_problem = StorageProblem.DISK_FULL
        self._journaled = {entry.match.id for entry in folder.unstored}
        """The matches whose entries are still in the journal."""
        for entry in folder.unstored:
            self._keep_replay(entry.match.id, entry.stream)
        for entry in folder.unstored_results():
            self._results.append(entry.match)
            self._documents.update(entry.documents)
        folder.unstored.clear()
        if folder.fault_at_start:
            self._report(folder.fault_at_start)

    @property
    def warning(self) -> Phrase | None:
        """What the organiser should do about the disk. Any thread may read it."""
        if problem := self.problem or (self._replay_problem if self._replays else None):
            return WHAT_TO_DO[problem]
        return NEARLY_FULL if self._free_bytes < LOW_SPACE_BYTES else None

    def save_documents(self, documents: DocumentChanges) -> bool:
        self._documents.update(documents)
        return self._flush()

    def finish(
        self, match: FinishedMatch, stream: bytes, documents: DocumentChanges | None = None
    ) -> Stored:
        self._documents.update(documents or {})
        self._journaled.add(match.id)
        result = replay = path = None
        if kept := len(self._results) < MAX_WAITING_RESULTS:
            self._results.append(match)
        if not self._flush() or not kept:
            result = Unwritten(self._reason, kept)
        try:
            path = str(self._folder.replays.finish(match.id, stream))
        except OSError as error:
            self._replay_problem = faults.problem_of(error)
            replay = Unwritten(str(error.strerror), self._keep_replay(match.id, stream))
        else:
            self._count(match.id)
        self._trim_journal()
        fate: Fate = ("waiting" if result.waits else "lost") if result else "stored"
        stored = Stored(path, what_went_wrong(result, replay), fate)
        if stored.problem:
            self.failures += bool(result) + bool(replay)
            log.warning("%s: %s", match.id, stored.problem)
        return stored

    def correct(self, job: Callable[[sqlite3.Connection], _T]) -> _T:
        """A correction is never kept for later, since the organiser waits to hear of it."""
        if not self._flush():
            assert self.problem
            raise Refusal(ErrorCode.NOT_RECORDED, NOTHING_CHANGED[self.problem])
        return self._folder.database.write(job)

    def on_folder(self, job: Callable[[], _T]) -> _T:
        self.retry()
        if self.problem or self._replays:
            problem = self.problem or StorageProblem.DISK_UNWRITABLE
            raise Refusal(ErrorCode.NOT_RECORDED, NOTHING_CHANGED[problem])
        return job()

    def abandon(self, match: str) -> None:
        if self._folder.replays.repack(match):
            self._count(match)

    def retry(self, *, last_chance: bool = False) -> None:
        """Repair the folder if it needs that, and write whatever waits."""
        if last_chance:
            self._retry_at = 0.0
        self._flush()
        for match, stream in list(self._replays.items()):
            try:
                self._folder.replays.finish(match, stream)
            except OSError:
                break
            self._replay_bytes -= len(self._replays.pop(match))
            self._count(match)
            log.info("%s: the replay is saved now", match)
        self._trim_journal()
        with suppress(OSError):
            self._free_bytes = shutil.disk_usage(self._folder.path).free
        if last_chance and (self._results or self._replays):
            log.warning(
                "never stored: %d results and %d replays",
                len(self._results),
                len(self._replays),
            )
        if last_chance and self._documents:
            log.warning("never stored: the latest changes to players, rooms, tournaments and bans")

    def pop_released(self) -> list[str]:
        with suppress(*STORAGE_ERRORS):  # The list stays as it is until the next call.
            return self._folder.database.pop_released()
        return []

    def tidy(self) -> bool:
        """Do a step of the work on the folder of replays. Returns whether there is more."""
        if not self._folder.database.writable:
            return False
        try:
            more = self._folder.index.step()
        except STORAGE_ERRORS as error:
            if not self._index_failing:
                self.failures += 1
                log.warning("could not keep track of the replays: %s", faults.reason(error))
            self._index_failing = True
            return False
        self._index_failing &= more
        return more

    # untranslated: for the log
    def describe(self, error: Exception) -> str:
        """A line for the log about any other work that failed. Any thread may call this."""
        if not faults.is_damage(error):
            return f"the disk failed: {faults.reason(error)}"
        file = self._folder.path / DATABASE
        return f"{file} is damaged ({error}): stop the server and {faults.restore_advice(file)}"

    def _flush(self) -> bool:
        """Returns whether the database now has everything."""
        began = time.monotonic()
        if began < self._retry_at:
            return False
        try:
            self._folder.repair()
            _drain(self._results, self._add)
            if self._documents:
                self._folder.database.save_documents(self._documents)
                self._documents.clear()
        except STORAGE_ERRORS as error:
            self._report(error)
            # A slow failure, such as half a copy of a large file, must not take all of the time.
            took = time.monotonic() - began
            self._retry_at = began + 4 * took if took > 0.5 else 0.0
            return False
        if self.problem:
            log.info("results are being stored again")
            self.problem = None
        return True

    def _add(self, match: FinishedMatch) -> None:
        self._folder.database.add(match, self._documents)
        self._documents.clear()

    def _trim_journal(self) -> None:
        if not self._results:
            for match in self._journaled - self._replays.keys():
                self._folder.journal.remove(match)
                self._journaled.remove(match)

    def _keep_replay(self, match: str, stream: bytes) -> bool:
        if self._replay_bytes + len(stream) > MAX_WAITING_REPLAY_BYTES:
            self._folder.replays.live.discard(match)  # A scan will save what its parts hold.
            self._folder.index.distrust()
            return False
        self._replays[match] = stream
        self._replay_bytes += len(stream)
        return True

    def _count(self, match: str) -> None:
        with suppress(*STORAGE_ERRORS):  # The index then has itself scanned again.
            self._folder.index.add(match)

    # untranslated: for the log
    def _report(self, error: Exception) -> None:
        problem, self._reason = faults.problem_of(error), faults.reason(error)
        if problem == self.problem:
            return
        self.problem = problem
        self.failures += 1
        file = self._folder.path / DATABASE
        if faults.is_damage(error):
            advice = f"stop the server and {faults.restore_advice(file)}"
        elif isinstance(error, faults.DatabaseReplaced):
            advice = "restart the server to use that one"
        else:
            advice = "they wait in memory until that is fixed"
        log.warning("cannot store results in %s (%s): %s", file, self._reason, advice)


def _drain(waiting: deque[_T], write: Callable[[_T], None]) -> None:
    """A write that fails is kept only if it may yet succeed, or it would block the rest."""
    while waiting:
        item = waiting.popleft()
        try:
            write(item)
        except sqlite3.IntegrityError:
            pass  # An earlier attempt stored it, although it reported a failure.
        except STORAGE_ERRORS:
            waiting.appendleft(item)
            raise
