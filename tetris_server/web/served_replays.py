"""Replays as anyone but the organiser gets them, by HTTP or by `fetch_replay`.

A file that has each player's present name is given as it is. Any other is made again in memory, so
that a name which is hidden or covered can be shown again later.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MAX_NAME_LENGTH, REPLAY_CHUNK
from tetris_core.protocol.names import printable
from tetris_core.replay import read
from tetris_core.replay.frames import frames_of
from tetris_core.replay.renaming import renamed
from tetris_core.translation import phrase
from tetris_server.match.archive import NO_SUCH_REPLAY, Archive, Chunk
from tetris_server.players.refusal import Refusal
from tetris_server.storage.replays.shown_names import Shown, shown_names
from tetris_server.storage.result_store import DatabaseJobs
from tetris_server.web.replay_jobs import Failure, Job, ReplayJobs, Version

_READS_AT_ONCE: Final = 2
"""Players' own lookups share the archive's thread, and wait behind no more than these."""
_GONE: Final = Failure(404, NO_SUCH_REPLAY)
_NOT_RENAMED: Final = phrase(
    "replay_not_renamed",
    "A name in this replay has changed, and the server cannot put the new one in. The organiser "
    "can get the file.",
)


class ServedReplays:
    def __init__(
        self, nursery: trio.Nursery, archive: Archive, database: DatabaseJobs, jobs: ReplayJobs
    ) -> None:
        self._nursery, self._archive, self._database, self._jobs = nursery, archive, database, jobs
        self._reads = trio.Semaphore(_READS_AT_ONCE)

    def read(self, match: str, offset: int, then: Callable[[Chunk | Refusal | None], None]) -> None:
        async def answer() -> None:
            found = await self.chunk(match, offset)
            if isinstance(found, Failure):
                code = ErrorCode.BUSY if found.status == 503 else ErrorCode.NO_REPLAY
                then(Refusal(code, found.phrase))
            else:
                then(found)

        self._nursery.start_soon(answer)

    async def chunk(self, match: str, offset: int) -> Chunk | Failure:
        file = await self.renamed_file(match)
        if file is None:
            return await self.stored_chunk(match, offset) or _GONE
        if isinstance(file, Failure):
            return file
        return Chunk(file[offset : offset + REPLAY_CHUNK], len(file))

    async def renamed_file(self, match: str) -> bytes | Failure | None:
        """None if the stored file may be given as it is."""
        version = await self._version(match)
        if isinstance(version, Version) and version.shown.is_as_stored:
            return None
        file = await self._made(_renamed_file, version)
        is_damaged = isinstance(file, Failure) and file.status == 422
        return Failure(422, _NOT_RENAMED) if is_damaged else file

    async def frames(self, match: str) -> bytes | Failure:
        return await self._made(_frames_of_file, await self._version(match))

    async def stored_chunk(self, match: str, offset: int) -> Chunk | None:
        answer, answered = trio.open_memory_channel[Chunk | None](1)
        async with self._reads:
            self._archive.read(match, offset, answer.send_nowait)
            return await answered.receive()

    async def _made(self, job: Job, version: Version | Failure) -> bytes | Failure:
        """A name may be hidden while the job runs, and then it is done again."""
        while isinstance(version, Version):
            made = await self._jobs.get(job, version)
            before, version = version, await self._version(version.match)
            if version == before:
                return made
        return version

    async def _version(self, match: str) -> Version | Failure:
        if not (first := await self.stored_chunk(match, 0)):
            return _GONE
        try:
            async with self._reads:
                look_up = partial(shown_names, match=match, head=first.data)
                return Version(match, first.size, await self._database.look_up(look_up))
        except Refusal as refusal:
            return Failure(500, refusal.phrase)


def _renamed_file(path: Path, shown: Shown) -> bytes:
    return renamed(path.read_bytes(), shown.names)


def _frames_of_file(path: Path, shown: Shown) -> bytes:
    with path.open("rb") as file:
        replay = read(file)
    # A host can put any file in the folder, so its names may not be ones that a server took.
    names = [printable(name[:MAX_NAME_LENGTH]) for name in shown.names]
    return frames_of(replay, names, hidden=shown.hidden)
