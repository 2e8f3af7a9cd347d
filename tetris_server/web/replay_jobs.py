"""What is made from a replay: each thing once, in another process, and kept while there is room."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

import trio

from tetris_core.child_process import ProcessLost
from tetris_core.replay import ReplayError
from tetris_core.translation import Phrase, phrase
from tetris_server.process_pool import JobTooSlow, PoolFull, ProcessPool
from tetris_server.storage.replays.shown_names import Shown
from tetris_server.web.messages import HttpError

MOST_BYTES: Final = 32 * 1024 * 1024
MOST_KEPT: Final = 256
JOB_SECONDS: Final = 180
SOON: Final = {"Retry-After": "2"}

Job = Callable[[Path, Shown], bytes]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Failure:
    status: int
    """For HTTP. From 500 up, asking again may help."""
    phrase: Phrase

    @property
    def error(self) -> HttpError:
        return HttpError(self.status, self.phrase, SOON if self.status == 503 else {})


class Version(NamedTuple):
    """A replay as it is to be given out just now."""

    match: str
    size: int
    """The file's, so that one which is restored from a backup is read again."""
    shown: Shown


_Key = tuple[Job, Version]


@dataclass(slots=True)
class _Running:
    done: trio.Event = field(default_factory=trio.Event)
    answer: bytes | Failure = b""
    is_to_be_kept: bool = True


class ReplayJobs:
    def __init__(
        self, nursery: trio.Nursery, pool: ProcessPool, path_of: Callable[[str], Path]
    ) -> None:
        self._nursery, self._pool, self._path_of = nursery, pool, path_of
        self._running: dict[_Key, _Running] = {}
        self._kept: dict[_Key, bytes | Failure] = {}
        """The least recently used is first. Damage is kept too, so that it costs one job."""

    async def get(self, job: Job, version: Version) -> bytes | Failure:
        """All who ask for one thing share a job, which goes on if they stop waiting."""
        if (key := (job, version)) in self._kept:
            self._kept[key] = self._kept.pop(key)
            return self._kept[key]
        if key not in self._running:
            self._running[key] = _Running()
            self._nursery.start_soon(self._run, key)
        running = self._running[key]
        await running.done.wait()
        return running.answer

    def clear(self) -> None:
        self._kept.clear()
        for running in self._running.values():
            running.is_to_be_kept = False

    async def _run(self, key: _Key) -> None:
        answer = await self._make(*key)
        running = self._running.pop(key)
        if running.is_to_be_kept and (isinstance(answer, bytes) or answer.status < 500):
            self._kept[key] = answer
            while len(self._kept) > MOST_KEPT or self._bytes_kept() > MOST_BYTES:
                del self._kept[next(iter(self._kept))]
        running.answer = answer
        running.done.set()

    def _bytes_kept(self) -> int:
        return sum(len(answer) for answer in self._kept.values() if isinstance(answer, bytes))

    async def _make(self, job: Job, version: Version) -> bytes | Failure:
        match = version.match
        try:
            return await self._pool.run(JOB_SECONDS, job, self._path_of(match), version.shown)
        except PoolFull:
            why = phrase(
                "frames_busy", "The server is preparing other replays. Try again in a moment."
            )
            return Failure(503, why)
        except ReplayError as error:
            # Translators: Such as "This replay cannot be shown: it is empty."
            why = phrase(
                "frames_unreadable",
                "This replay cannot be shown: {why}.",
                why=error.phrase,
            )
            return Failure(422, why)
        except JobTooSlow:
            why = phrase(
                "frames_too_slow",
                "This replay is too long for the server to prepare. Download it, and open it with "
                "tetris-replay.",
            )
            return Failure(422, why)
        except (OSError, ProcessLost) as error:
            log.warning("could not prepare the replay %s: %s", match, error)
        except Exception:
            log.exception("a bug in the server spoiled the replay %s", match)
        why = phrase("frames_failed", "The server could not prepare this replay. Its log says why.")
        return Failure(500, why)
