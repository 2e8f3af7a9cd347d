"""A replay's file: at `/replay/MATCH.replay`, and for the organiser as it is stored."""

from collections.abc import AsyncGenerator

from tetris_core.protocol.errors import ErrorCode
from tetris_server.match.archive import NO_SUCH_REPLAY, Chunk
from tetris_server.web.messages import HttpError, Request, Response, Streamed
from tetris_server.web.replay_jobs import Failure
from tetris_server.web.served_replays import ServedReplays


class ReplayDownloads:
    def __init__(self, replays: ServedReplays) -> None:
        self._replays = replays

    async def get(self, request: Request, match: str) -> Response:
        file = await self._replays.renamed_file(match)
        if isinstance(file, Failure):
            raise file.error
        return await self.original(match) if file is None else _attachment(match, file)

    async def original(self, match: str) -> Response:
        first = await self._replays.stored_chunk(match, 0)
        if first is None:
            raise HttpError(404, NO_SUCH_REPLAY, code=ErrorCode.NO_REPLAY)
        return _attachment(match, Streamed(first.size, self._pieces(match, first)))

    async def _pieces(self, match: str, first: Chunk) -> AsyncGenerator[bytes, None]:
        yield first.data
        offset = len(first.data)
        while offset < first.size:
            chunk = await self._replays.stored_chunk(match, offset)
            if not chunk or not chunk.data or chunk.size != first.size:
                return
            yield chunk.data
            offset += len(chunk.data)


def _attachment(match: str, body: bytes | Streamed) -> Response:
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": f'attachment; filename="{match}.replay"',
    }
    return Response(200, headers, body)
