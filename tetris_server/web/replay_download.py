"""`/replay/MATCH.replay`: a replay's file."""

from collections.abc import AsyncGenerator
from typing import Final

import trio

from tetris_server.match.archive import NO_SUCH_REPLAY, Archive, Chunk
from tetris_server.web.messages import HttpError, Request, Response, Streamed

_READS_AT_ONCE: Final = 2
"""Players' own lookups share the archive's thread, and wait behind no more than these."""


class ReplayDownloads:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._reads = trio.Semaphore(_READS_AT_ONCE)

    async def get(self, request: Request, match: str) -> Response:
        first = await self.read(match, 0)
        if first is None:
            raise HttpError(404, NO_SUCH_REPLAY)
        headers = {
            "Content-Type": "application/octet-stream",
            "Content-Disposition": f'attachment; filename="{match}.replay"',
        }
        return Response(200, headers, Streamed(first.size, self._pieces(match, first)))

    async def _pieces(self, match: str, first: Chunk) -> AsyncGenerator[bytes, None]:
        yield first.data
        offset = len(first.data)
        while offset < first.size:
            chunk = await self.read(match, offset)
            if not chunk or not chunk.data or chunk.size != first.size:
                return
            yield chunk.data
            offset += len(chunk.data)

    async def read(self, match: str, offset: int) -> Chunk | None:
        answer, answered = trio.open_memory_channel[Chunk | None](1)
        async with self._reads:
            self._archive.read(match, offset, answer.send_nowait)
            return await answered.receive()
