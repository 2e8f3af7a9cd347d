"""The archive on disk. One thread does the work in order, so no match waits for it."""

import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import trio

from tetris_core.protocol.events import Entry
from tetris_core.protocol.requests import FetchRankings
from tetris_server.archive import Chunk, Filed, Finished
from tetris_server.recorder import Recorder
from tetris_server.store import Store

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class Clerk:
    """Make it and call it inside `trio.run`."""

    def __init__(self, recorder: Recorder, store: Store) -> None:
        self._recorder = recorder
        self._store = store
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="clerk")
        self._token = trio.lowlevel.current_trio_token()
        self._gapped: set[str] = set()
        """Matches that lost a part. Later parts would make nonsense of the file."""

    def append(self, match: str, records: bytes) -> None:
        self._submit(lambda: self._append(match, records))

    def finish(self, finished: Finished, stream: bytes, then: Callable[[Filed], None]) -> None:
        self._submit(lambda: self._finish(finished, stream), then)

    def discard(self, match: str) -> None:
        self._submit(lambda: self._discard(match))

    def read(self, match: str, offset: int, then: Callable[[Chunk | None], None]) -> None:
        self._submit(lambda: self._recorder.read(match, offset), then)

    def claim(self, name: str, owner: bytes) -> None:
        self._submit(lambda: self._store.claim(name, owner))

    def rankings(self, query: FetchRankings, then: Callable[[tuple[Entry, ...]], None]) -> None:
        self._submit(lambda: self._store.rankings(query), then)

    def released_names(self, then: Callable[[list[str]], None]) -> None:
        """The names that the host has released since the last call."""
        self._submit(self._store.take_released, then)

    async def catch_up(self) -> None:
        """Wait until everything asked for so far is done and answered."""
        done = trio.Event()
        self._submit(lambda: None, lambda _: done.set())
        await done.wait()

    def close(self) -> None:
        self._thread.shutdown()

    def _submit(self, job: Callable[[], _T], then: Callable[[_T], None] | None = None) -> None:
        def work() -> None:
            try:
                answer = job()
            except sqlite3.Error as error:
                log.warning("the database failed: %s", error)
            except Exception:
                log.exception("a bug in the server lost some work on the disk")
            else:
                if then:
                    self._token.run_sync_soon(then, answer)

        self._thread.submit(work)

    def _append(self, match: str, records: bytes) -> None:
        if match not in self._gapped:
            try:
                self._recorder.append(match, records)
            except OSError as error:
                self._gapped.add(match)
                log.warning("%s is not being recorded: %s", match, error.strerror)

    def _discard(self, match: str) -> None:
        self._gapped.discard(match)
        try:
            self._recorder.discard(match)
        except OSError as error:
            log.warning("could not remove what was saved of %s: %s", match, error.strerror)

    def _finish(self, match: Finished, stream: bytes) -> Filed:
        self._gapped.discard(match.id)
        path, problems = None, []
        try:
            self._store.add(match)
        except sqlite3.Error as error:
            problems.append(f"the server could not store the result ({error})")
        try:
            path = str(self._recorder.finish(match.id, stream))
        except OSError as error:
            problems.append(f"the server could not save the replay ({error.strerror})")
        for problem in problems:
            log.warning("%s: %s", match.id, problem)
        return Filed(path, " and ".join(problems) or None)
