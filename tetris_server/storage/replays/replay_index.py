"""The table of replay files, and the cap on their size. Every method here waits for the disk.

The table saves listing the folder. After a crash, or a change by someone else, a scan puts it right
a step at a time between other work, and recovers what the crash left. The cap removes nothing until
then, because the table may count files that have gone.

Only files that are named as a server names them are counted or removed.
"""

import logging
import os
import re
import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from itertools import islice
from stat import S_ISREG
from typing import Any, Final

from tetris_core.protocol.limits import MATCH_ID
from tetris_core.replay.reader import ReplayError
from tetris_core.replay.records import SUFFIX
from tetris_server.storage.atomic_file import TEMPORARY_SUFFIX
from tetris_server.storage.database.database import Database
from tetris_server.storage.faults import STORAGE_ERRORS, reason
from tetris_server.storage.rankings.leaderboards import is_on_board
from tetris_server.storage.replays.replay_files import PART_SUFFIX, OnRecovered, ReplayFiles

FILES_A_STEP: Final = 200
RESCAN_SECONDS: Final = 3600.0
"""A change in the same instant as one of the server's goes unseen, until this scan finds it."""

_SERVERS_FILE: Final = re.compile(rf"({MATCH_ID})(\..*)")

log = logging.getLogger(__name__)


class ReplayIndex:
    def __init__(
        self,
        files: ReplayFiles,
        database: Database,
        cap: int | None,
        on_recovered: OnRecovered,
    ) -> None:
        """`cap` is in bytes. `on_recovered` sees each match that a crash left in parts."""
        self._files = files
        self._database = database
        self._cap = cap
        self._on_recovered = on_recovered
        self._newest = ""
        """The latest replay, which is spared because its players may be about to watch it."""
        self._unremovable: set[str] = set()
        self._scan: Generator[None, None, None] | None = None
        self._scans_in_a_row = 0
        self._scanned_at = time.monotonic()
        self._trusted = True
        """Whether no work on the table or on leftovers has failed since the last scan began."""
        files.set_stamp(self._query("SELECT stamp FROM replay_folder")[0][0])

    @property
    def size(self) -> int:
        return int(self._query("SELECT size FROM replay_folder")[0][0])

    def add(self, match: str) -> None:
        self._newest = match
        try:
            self._count([match])
        except STORAGE_ERRORS:
            self.distrust()
            raise

    def recount(self, matches: Iterable[str]) -> None:
        """These have been given other contents, or have been deleted."""
        ours = [match for match in matches if re.fullmatch(MATCH_ID, match)]
        self._count(ours)
        self._uncount(match for match in ours if not self._files.path_of(match).is_file())

    def distrust(self) -> None:
        """Have the folder scanned again, since something in it was left undone."""
        self._files.set_stamp(None)

    def step(self) -> bool:
        """Do a little scanning or removing. Returns whether there is more to do."""
        if not self._scan and self._needs_scan():
            self._scan, self._scanned_at = self._scan_folder(), time.monotonic()
        if not self._scan:
            self._scans_in_a_row = 0
            return self._remove_oldest()
        try:
            next(self._scan)
        except StopIteration:
            self._scan = None
            self._scans_in_a_row += 1
            if self._scans_in_a_row > 1:  # A folder that never stops changing still has its cap.
                while self._remove_oldest():
                    pass
                return False
        except BaseException:
            self._scan = None
            self.distrust()
            raise
        return True

    def close(self) -> None:
        """Store that the table is right, if it is, so that the next start needs no scan."""
        right = self._trusted and not self._scan and not self._files.live
        stamp = self._files.stamp() if right else None
        if self._scan:
            self._scan.close()
        with suppress(*STORAGE_ERRORS), self._database.connection as db:
            db.execute("UPDATE replay_folder SET stamp = ?", (stamp,))

    def _needs_scan(self) -> bool:
        overdue = self._cap is not None and time.monotonic() > self._scanned_at + RESCAN_SECONDS
        return overdue or not self._files.stamp()

    def _scan_folder(self) -> Generator[None, None, None]:
        self._files.reset_stamp()
        self._trusted = True
        self._unremovable.clear()
        with self._database.connection as db:  # A crash in the middle must not pass for a whole.
            db.execute("UPDATE replay_folder SET stamp = NULL WHERE stamp NOT NULL")
        with os.scandir(self._files.folder) as entries:
            while names := [entry.name for entry in islice(entries, FILES_A_STEP)]:
                found = [named.groups() for named in map(_SERVERS_FILE.fullmatch, names) if named]
                self._count(match for match, suffix in found if suffix == SUFFIX)
                for match, suffix in found:
                    self._clear_leftover(match, suffix)
                yield
        query, last = "SELECT match FROM replays WHERE match > ? ORDER BY match LIMIT ?", ""
        while rows := self._query(query, last, FILES_A_STEP):
            self._uncount(match for (match,) in rows if not self._files.path_of(match).is_file())
            (last,) = rows[-1]
            yield

    def _clear_leftover(self, match: str, suffix: str) -> None:
        """Replays are finished on this same thread, so no temporary file is still being written."""
        try:
            if suffix == TEMPORARY_SUFFIX:
                self._files.remove(match + suffix)
            left_by_a_crash = suffix == PART_SUFFIX and match not in self._files.live
            if left_by_a_crash and (path := self._files.repack(match, self._on_recovered)):
                log.info("recovered %s", path.name)
                self._count([match])
        except ReplayError as error:
            log.warning("could not recover %s: %s", match + suffix, error)
        except STORAGE_ERRORS as error:
            self._trusted = False
            log.warning("could not recover %s: %s", match + suffix, reason(error))

    def _remove_oldest(self) -> bool:
        """Returns whether the cap is still passed, and there may be more that can go."""
        if self._cap is None or (excess := self.size - self._cap) <= 0:
            return False
        oldest = self._query(
            "SELECT match, size FROM replays WHERE on_board = 0"
            " ORDER BY substr(match, 1, 15), written LIMIT ?",
            FILES_A_STEP // 10 + len(self._unremovable),
        )
        spared, removed = [], []
        for match, size in oldest:
            if excess <= 0:
                break
            if match == self._newest or match in self._unremovable:
                continue
            if is_on_board(self._database.connection, match):
                spared.append((match,))
            elif self._remove(match):
                removed.append(match)
                excess -= size
        with self._database.connection as db:
            db.executemany("UPDATE replays SET on_board = 1 WHERE match = ?", spared)
            self._uncount(removed)
        if removed:
            log.info("removed %d of the oldest replays, to stay under the cap", len(removed))
        return excess > 0 and bool(spared or removed)

    def _remove(self, match: str) -> bool:
        try:
            self._files.remove(match + SUFFIX)
        except OSError as error:
            self._unremovable.add(match)
            log.warning("could not remove the replay of %s: %s", match, error.strerror)
            return False
        return True

    def _count(self, matches: Iterable[str]) -> None:
        rows = []
        for match in matches:
            with suppress(FileNotFoundError):
                status = self._files.path_of(match).stat()
                if S_ISREG(status.st_mode):
                    rows.append((match, status.st_size, status.st_mtime_ns))
        with self._database.connection as db:
            db.executemany(
                """
                INSERT INTO replays (match, size, written) VALUES (?, ?, ?)
                ON CONFLICT (match) DO UPDATE SET size = excluded.size WHERE size != excluded.size
                """,
                rows,
            )

    def _uncount(self, matches: Iterable[str]) -> None:
        with self._database.connection as db:
            db.executemany("DELETE FROM replays WHERE match = ?", [(match,) for match in matches])

    def _query(self, sql: str, *values: str | int) -> list[Any]:
        return self._database.connection.execute(sql, values).fetchall()
