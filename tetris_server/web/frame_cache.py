"""Replays' frames, each made once in another process, and kept while there is room."""

import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

import trio

from tetris_core.child_process import ProcessLost
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import name_key, printable
from tetris_core.replay import ReplayError, read
from tetris_core.replay.frames import frames_of
from tetris_core.translation import Phrase, phrase
from tetris_server.process_pool import JobTooSlow, PoolFull, ProcessPool

MOST_BYTES: Final = 32 * 1024 * 1024
MOST_KEPT: Final = 256
JOB_SECONDS: Final = 180

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class NoFrames:
    status: int
    """For HTTP. From 500 up, asking again may help."""
    phrase: Phrase


class _Key(NamedTuple):
    match: str
    size: int
    hidden: frozenset[str]


@dataclass(slots=True)
class _Job:
    done: trio.Event = field(default_factory=trio.Event)
    answer: bytes | NoFrames = b""


class FrameCache:
    def __init__(
        self,
        nursery: trio.Nursery,
        pool: ProcessPool,
        path_of: Callable[[str], Path],
        hidden: Collection[str],
    ) -> None:
        """`hidden` has the names that the organiser hides, and may change."""
        self._hidden = hidden
        self._nursery, self._pool, self._path_of = nursery, pool, path_of
        self._jobs: dict[_Key, _Job] = {}
        self._kept: dict[_Key, bytes | NoFrames] = {}
        """The least recently used is first. Damage is kept too, so that it costs one job."""

    async def get(self, match: str, size: int) -> bytes | NoFrames:
        """`size` is the file's, so that one which is restored from a backup is read again.

        All who ask for one replay share a job, which goes on if they stop waiting.
        """
        key = _Key(match, size, frozenset(map(name_key, self._hidden)))
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)
            return self._kept[key]
        if key not in self._jobs:
            self._jobs[key] = _Job()
            self._nursery.start_soon(self._run, key)
        job = self._jobs[key]
        await job.done.wait()
        return job.answer

    async def _run(self, key: _Key) -> None:
        answer = await self._make(key.match, key.hidden)
        if isinstance(answer, bytes) or answer.status < 500:
            self._kept[key] = answer
            while len(self._kept) > MOST_KEPT or self._bytes_kept() > MOST_BYTES:
                del self._kept[next(iter(self._kept))]
        job = self._jobs.pop(key)
        job.answer = answer
        job.done.set()

    def _bytes_kept(self) -> int:
        return sum(len(answer) for answer in self._kept.values() if isinstance(answer, bytes))

    async def _make(self, match: str, hidden: frozenset[str]) -> bytes | NoFrames:
        try:
            return await self._pool.run(JOB_SECONDS, _frames_of_file, self._path_of(match), hidden)
        except PoolFull:
            why = phrase(
                "frames_busy", "The server is preparing other replays. Try again in a moment."
            )
            return NoFrames(503, why)
        except ReplayError as error:
            # Translators: Such as "This replay cannot be shown: it is empty."
            why = phrase(
                "frames_unreadable",
                "This replay cannot be shown: {why}.",
                why=error.phrase,
            )
            return NoFrames(422, why)
        except JobTooSlow:
            why = phrase(
                "frames_too_slow",
                "This replay is too long for the server to prepare. Download it, and open it with "
                "tetris-replay.",
            )
            return NoFrames(422, why)
        except (OSError, ProcessLost) as error:
            log.warning("could not prepare the replay %s: %s", match, error)
        except Exception:
            log.exception("a bug in the server spoiled the frames of %s", match)
        why = phrase("frames_failed", "The server could not prepare this replay. Its log says why.")
        return NoFrames(500, why)


def _frames_of_file(path: Path, hidden: frozenset[str]) -> bytes:
    with path.open("rb") as file:
        replay = read(file)
    # A host can put any file in the folder, so its names may not be ones that a server took.
    names = [printable(player.name[:MAX_NAME_LENGTH]) for player in replay.header.players]
    seats = [seat for seat, name in enumerate(names) if name_key(name) in hidden]
    shown = [f"Player {seat + 1}" if seat in seats else name for seat, name in enumerate(names)]
    return frames_of(replay, shown, hidden=seats)
