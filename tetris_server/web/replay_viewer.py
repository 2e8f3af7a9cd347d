"""`/replay/MATCH`: the viewer, and `/replay/MATCH.frames`, which it fetches."""

from typing import Final

import trio

from tetris_core.translation import phrase
from tetris_server.rooms.lobby import Lobby
from tetris_server.web.messages import HttpError, Request, Response
from tetris_server.web.replay_jobs import SOON, Failure
from tetris_server.web.served_replays import ServedReplays
from tetris_server.web.static_files import FileHandler

WAIT_SECONDS: Final = 20
"""After this, the viewer is told to ask again, since a proxy may not wait much longer."""


class ReplayViewer:
    def __init__(self, page: FileHandler, replays: ServedReplays, lobby: Lobby) -> None:
        self._page, self._replays, self._lobby = page, replays, lobby

    async def page(self, request: Request, match: str) -> Response:
        await self.check_exists(match)
        return await self._page(request)

    async def frames(self, request: Request, match: str) -> Response:
        await self.check_exists(match)
        with trio.move_on_after(WAIT_SECONDS):
            frames = await self._replays.frames(match)
            if isinstance(frames, Failure):
                raise frames.error
            return Response(200, {"Content-Type": "application/gzip"}, frames)
        return Response(202, SOON)

    async def check_exists(self, match: str) -> None:
        # This is asked first, so that a match which ends during the read is not called unknown.
        live = any(room.live and room.live.id == match for room in self._lobby.busy)
        if await self._replays.stored_chunk(match, 0):
            return
        if live:
            why = phrase(
                "replay_still_live",
                "This match is still being played. Load this page when it ends.",
            )
            raise HttpError(404, why)
        why = phrase("replay_gone", "The server has no such replay. It may have been deleted.")
        raise HttpError(404, why)
