"""The archive on disk, worked by three threads so that no match waits for it.

One saves the parts of live matches, one stores results, and one looks things up for clients. A job
passes through the threads before its own, so it sees all that was asked for earlier. But nothing
waits for a later thread: a slow query delays no result, and a slow sync no live match's parts.
"""

import logging
import time
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from functools import partial
from math import inf
from sqlite3 import Connection
from typing import Final, TypeVar

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.player_page import PlayerPage
from tetris_core.protocol.rankings import Rated
from tetris_core.protocol.requests import FetchRankings
from tetris_core.translation import Phrase, phrase
from tetris_server.match.archive import Chunk, FinishedMatch, PageQuery, StorageProblem, Stored
from tetris_server.players.refusal import Refusal
from tetris_server.storage.faults import STORAGE_ERRORS
from tetris_server.storage.folder import Folder
from tetris_server.storage.journal import Entry
from tetris_server.storage.phrases import DISK_SLOW
from tetris_server.storage.rankings.climbs import climbs_of
from tetris_server.storage.rankings.ratings import rated_by, ratings_of
from tetris_server.storage.reports.player_page import read_page
from tetris_server.storage.writer import Writer

GATHER_SECONDS: Final = 0.1
"""Parts wait this long to go together, since waking the thread costs more than saving one."""
SLOW_SECONDS: Final = 5.0
"""The organiser is warned once a write has taken this long."""
PURGE_PATIENCE_SECONDS: Final = 0.2
PURGE_RETRY_SECONDS: Final = 3.0

_LOST: Final = Stored(
    None,
    phrase("not_saved_bug", "Not saved: a bug in the server kept it from being saved."),
    "lost",
)

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class _Thread(IntEnum):
    PARTS = 0
    RESULTS = 1
    LOOKUPS = 2


class StorageWorker:
    """Make and call the worker inside `trio.run`. Every `then` is called, whatever goes wrong."""

    def __init__(self, folder: Folder) -> None:
        self.unstored = self.stored = self._handed_in = self._failures = 0
        self._replays = folder.replays
        self._database = folder.database
        self._writer = Writer(folder)
        self._journal = folder.journal
        unstored = [entry.match.id for entry in folder.unstored_results()]
        self._latest_match = unstored[-1] if unstored else folder.database.latest_match()
        self._busy_since: list[float] = [inf] * len(_Thread)
        self._tidying = self._saving_documents = self._closed = False
        self._threads = [ThreadPoolExecutor(1, thread.name.lower()) for thread in _Thread]
        self._token = trio.lowlevel.current_trio_token()
        self._parts: list[Callable[[], None]] = []
        self._documents: dict[str, bytes | None] = {}
        """Changes that wait for the last ones to be written, or for a result to go with."""
        self._unjournaled: dict[str, bytes | None] = {}
        """Changes that the database may not have yet, and that no entry of the journal holds."""
        self._document_changes = 0
        self._missing_a_part: set[str] = set()
        """Matches that lost a part. Later parts would make nonsense of the file."""

    @property
    def problem(self) -> StorageProblem | None:
        return self._writer.problem

    @property
    def warning(self) -> Phrase | None:
        began = min(self._busy_since[_Thread.PARTS], self._busy_since[_Thread.RESULTS])
        is_slow = self.unstored and time.monotonic() > began + SLOW_SECONDS
        return self._writer.warning or (DISK_SLOW if is_slow else None)

    @property
    def failures(self) -> int:
        return self._failures + self._writer.failures

    def append(self, match: str, records: bytes, failed: Callable[[str], None]) -> None:
        if not self._parts:
            trio.lowlevel.spawn_system_task(self._submit_parts_soon)
        self._parts.append(partial(self._append, match, records, failed))

    def begin_again(self, match: str) -> None:
        self._parts.append(partial(self._begin_again, match))

    def finish(
        self, finished: FinishedMatch, stream: bytes, then: Callable[[Stored], None]
    ) -> None:
        def count(stored: Stored | None) -> None:
            self.unstored -= 1
            self.stored += 1
            then(stored or _LOST)
            self._tidy_soon()

        self.unstored += 1
        self._handed_in += 1
        documents, self._unjournaled = self._unjournaled, {}
        entry = Entry(finished, stream, documents, self._database.server_id, self._latest_match)
        self._latest_match = finished.id
        self._submit(_Thread.PARTS, partial(self._journal.write, entry))
        self._close_parts(finished.id)
        job = partial(self._writer.finish, finished, stream, self._take_documents())
        self._submit(_Thread.RESULTS, job, count)

    def save_document(self, key: str, data: bytes | None) -> None:
        """None deletes a document. A change is on the disk no later than any later result."""
        self._documents[key] = self._unjournaled[key] = data
        self._document_changes += 1
        if not self._saving_documents:
            self._saving_documents = True
            self._token.run_sync_soon(self._save_documents)

    def discard(self, match: str) -> None:
        self._close_parts(match)
        self._submit(_Thread.PARTS, lambda: self._replays.discard(match))

    def abandon(self, match: str) -> None:
        self._close_parts(match)
        self._submit(_Thread.RESULTS, lambda: self._writer.abandon(match))

    def read(self, match: str, offset: int, then: Callable[[Chunk | None], None]) -> None:
        self._submit(_Thread.LOOKUPS, lambda: self._replays.read(match, offset), then)

    def rankings(
        self,
        query: FetchRankings,
        player: str,
        asker: Collection[str],
        then: Callable[[tuple[RankingEntry, ...] | None], None],
    ) -> None:
        self._submit_documents()  # A new name must be stored before the answer can show it.
        self._submit(_Thread.LOOKUPS, lambda: self._database.rankings(query, player, asker), then)

    def ratings(
        self,
        rules: str,
        players: Collection[str],
        then: Callable[[Mapping[str, float] | None], None],
    ) -> None:
        job = partial(ratings_of, rules=rules, players=players)
        self._submit(_Thread.LOOKUPS, partial(self._database.read, job), then)

    def rated(self, match: str, then: Callable[[Mapping[int, Rated] | None], None]) -> None:
        job = partial(rated_by, match=match)
        self._submit(_Thread.LOOKUPS, partial(self._database.read, job), then)

    def player_page(self, query: PageQuery, then: Callable[[PlayerPage | None], None]) -> None:
        self._submit_documents()
        job = partial(read_page, query=query)
        self._submit(_Thread.LOOKUPS, partial(self._database.read, job), then)

    def climbs(
        self,
        rules: str,
        ticks: int,
        players: Collection[str],
        then: Callable[[Mapping[str, tuple[int, tuple[int, ...]]] | None], None],
    ) -> None:
        job = partial(climbs_of, rules=rules, ticks=ticks, players=players)
        self._submit(_Thread.LOOKUPS, partial(self._database.read, job), then)

    async def look_up(self, job: Callable[[Connection], _T]) -> _T:
        self._submit_documents()
        return await self._run_or_refuse(_Thread.LOOKUPS, partial(self._database.read, job))

    async def correct(self, job: Callable[[Connection], _T]) -> _T:
        self._submit_documents()
        return await self._run_or_refuse(_Thread.RESULTS, partial(self._writer.correct, job))

    async def on_folder(self, job: Callable[[], _T]) -> _T:
        """Run a job on the thread that finishes replays, once nothing waits to be written."""
        self._submit_documents()
        return await self._run_or_refuse(_Thread.RESULTS, partial(self._writer.on_folder, job))

    async def purge(self) -> None:
        """Write the database afresh. That has no steps, so a long try stops for a new result."""

        def try_once() -> bool:
            patience_ends = time.monotonic() + PURGE_PATIENCE_SECONDS
            return self._database.purge(
                lambda: self._handed_in != handed_in and time.monotonic() > patience_ends
            )

        while True:
            handed_in = self._handed_in
            if await self.on_folder(try_once):
                return
            await trio.sleep(PURGE_RETRY_SECONDS)

    async def maintain(self) -> list[str]:
        """Try failed writes again, and tidy. Returns the names released since the last call."""
        self._submit(_Thread.RESULTS, self._writer.retry)
        self._tidy_soon()
        return await self._wait_for(_Thread.RESULTS, self._writer.pop_released) or []

    async def catch_up(self) -> None:
        """Wait until every write asked for so far is done and answered."""
        self._submit_documents()
        await self._wait_for(_Thread.RESULTS, lambda: None)

    def close(self) -> None:
        self._closed = True
        self._submit_documents()
        self._submit(_Thread.RESULTS, partial(self._writer.retry, last_chance=True))
        for thread, executor in zip(_Thread, self._threads, strict=True):
            executor.shutdown(cancel_futures=thread is _Thread.LOOKUPS)

    async def _run_or_refuse(self, thread: _Thread, job: Callable[[], _T]) -> _T:
        def run() -> tuple[_T] | Refusal:
            try:
                return (job(),)
            except Refusal as refusal:
                return refusal

        answer = await self._wait_for(thread, run)
        if isinstance(answer, tuple):
            return answer[0]
        raise answer or Refusal(
            ErrorCode.NOT_RECORDED,
            phrase("database_failed", "The server cannot use its database: its log says why."),
        )

    async def _wait_for(self, thread: _Thread, job: Callable[[], _T]) -> _T | None:
        answer, answered = trio.open_memory_channel[_T | None](1)
        self._submit(thread, job, answer.send_nowait)
        return await answered.receive()

    def _submit(
        self,
        thread: _Thread,
        job: Callable[[], _T],
        then: Callable[[_T | None], None] | None = None,
    ) -> None:
        """`then` gets None if the job fails."""

        def work(on: int) -> None:
            if on < thread:
                self._threads[on + 1].submit(work, on + 1)
                return
            answer, self._busy_since[on] = None, time.monotonic()
            try:
                answer = job()
            except STORAGE_ERRORS as error:
                self._report_failure(self._writer.describe(error))
            except Exception:
                log.exception("a bug in the server lost some work on the disk")
            self._busy_since[on] = inf
            if then:
                self._token.run_sync_soon(_answer, then, answer)

        self._submit_parts()
        self._threads[0].submit(work, 0)

    async def _submit_parts_soon(self) -> None:
        await trio.sleep(GATHER_SECONDS)
        self._submit_parts()

    def _submit_parts(self) -> None:
        def save_all() -> None:
            for save in parts:
                save()

        parts, self._parts = self._parts, []
        if parts:
            self._submit(_Thread.PARTS, save_all)

    def _take_documents(self) -> dict[str, bytes | None]:
        documents, self._documents = self._documents, {}
        return documents

    def _submit_documents(self, then: Callable[[], None] = lambda: None) -> None:
        def note(stored: bool | None) -> None:
            if stored and changes == self._document_changes:
                self._unjournaled.clear()
            then()

        changes = self._document_changes
        if documents := self._take_documents():
            self._submit(_Thread.RESULTS, partial(self._writer.save_documents, documents), note)

    def _save_documents(self) -> None:
        """One batch is written at a time, so a slow disk gets fewer writes and no long queue."""
        self._saving_documents = bool(self._documents)
        self._submit_documents(self._save_documents)

    def _tidy_soon(self) -> None:
        """Each step is a job of its own, so a result never waits for more than one."""

        def go_on(more: bool | None) -> None:
            self._tidying = False
            if more:
                self._tidy_soon()

        if not self._tidying and not self._closed:
            self._tidying = True
            self._submit(_Thread.RESULTS, self._writer.tidy, go_on)

    def _report_failure(self, problem: str) -> None:
        self._failures += 1
        log.warning("%s", problem)

    def _begin_again(self, match: str) -> None:
        try:
            self._replays.begin_again(match)
        except OSError as error:
            self._missing_a_part.add(match)
            self._report_failure(self._writer.describe(error))

    def _close_parts(self, match: str) -> None:
        self._submit(_Thread.PARTS, lambda: self._missing_a_part.discard(match))

    # untranslated: for the log
    def _append(self, match: str, records: bytes, failed: Callable[[str], None]) -> None:
        if match in self._missing_a_part:
            return
        try:
            self._replays.append(match, records)
        except FileNotFoundError:
            self._missing_a_part.add(match)
            log.warning("the parts of %s were deleted: its replay will be saved at its end", match)
        except OSError as error:
            self._missing_a_part.add(match)
            self._report_failure(f"{match} is not being recorded: {error.strerror}")
            self._token.run_sync_soon(_answer, failed, str(error.strerror))


def _answer(then: Callable[[_T], None], answer: _T) -> None:
    try:
        then(answer)
    except Exception:  # An exception here would end the whole of trio.
        log.exception("a bug in the server lost an answer from the disk")
