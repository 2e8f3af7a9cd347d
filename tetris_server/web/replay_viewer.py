"""`/replay/MATCH`: the viewer, and `/replay/MATCH.frames`, which it fetches."""

from typing import Final

import trio

from tetris_core.translation import phrase
from tetris_server.rooms.lobby import Lobby
from tetris_server.web.frame_cache import FrameCache, NoFrames
from tetris_server.web.messages import HttpError, Request, Response
from tetris_server.web.replay_download import ReplayDownloads
from tetris_server.web.static_files import FileHandler

WAIT_SECONDS: Final = 20
"""After this, the viewer is told to ask again, since a proxy may not wait much longer."""

_SOON: Final = {"Retry-After": "2"}


class ReplayViewer:
    def __init__(
        self, page: FileHandler, files: ReplayDownloads, frames: FrameCache, lobby: Lobby
    ) -> None:
        self._page, self._files, self._frames, self._lobby = page, files, frames, lobby

    async def page(self, request: Request, match: str) -> Response:
        await self._size_of(match)
        return await self._page(request)

    async def frames(self, request: Request, match: str) -> Response:
        size = await self._size_of(match)
        with trio.move_on_after(WAIT_SECONDS):
            frames = await self._frames.get(match, size)
            if isinstance(frames, NoFrames):
                raise HttpError(frames.status, frames.phrase, _SOON if frames.status == 503 else {})
            return Response(200, {"Content-Type": "application/gzip"}, frames)
        return Response(202, _SOON)

    async def _size_of(self, match: str) -> int:
        # This is asked first, so that a match which ends during the read is not called unknown.
        live = any(room.live and room.live.id == match for room in self._lobby.busy)
        if chunk := await self._files.read(match, 0):
            return chunk.size
        if live:
            why = phrase(
                "replay_still_live",
                "This match is still being played. Load this page when it ends.",
            )
            raise HttpError(404, why)
        why = phrase("replay_gone", "The server has no such replay. It may have been deleted.")
        raise HttpError(404, why)
