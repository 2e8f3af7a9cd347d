"""What every request to the API goes through: the key, its route, and an error as JSON."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Final

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.refusal import Refusal
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.web.api.admin_key import AdminKey
from tetris_server.web.api.overview import OverviewApi
from tetris_server.web.api.people import PeopleApi
from tetris_server.web.api.results import ResultsApi
from tetris_server.web.api.rooms import RoomsApi
from tetris_server.web.api.tournaments import TournamentsApi
from tetris_server.web.messages import HttpError, Request, Response, Upgrade
from tetris_server.web.router import Route, Router

STORE_SECONDS: Final = 2
"""An answer waits this long for the disk, so that a crash just after it undoes nothing."""

_STATUSES: Final = {
    ErrorCode.BAD_NAME: 400,
    ErrorCode.BAD_CHAT: 400,
    ErrorCode.BAD_SETTING: 400,
    ErrorCode.NO_PLAYER: 404,
    ErrorCode.NO_ROOM: 404,
    ErrorCode.NO_REPLAY: 404,
    ErrorCode.NOT_RECORDED: 503,
}
"""Any other refusal is of something that cannot be done just now, which is 409."""


def api_routes(hub: Hub, results: ResultStore, links: Callable[[], Sequence[str]]) -> list[Route]:
    return [
        *OverviewApi(hub, links).routes(),
        *PeopleApi(hub).routes(),
        *RoomsApi(hub).routes(),
        *TournamentsApi(hub, results).routes(),
        *ResultsApi(results).routes(),
    ]


class Api:
    """Its routes are behind a router of its own, so none of them can be reached without the key."""

    def __init__(
        self,
        routes: Sequence[Route],
        key: AdminKey,
        wake: Callable[[], None],
        catch_up: Callable[[], Awaitable[None]],
    ) -> None:
        """`wake` is the ticker's, and `catch_up` waits until all that was saved is stored."""
        self.routes = routes
        self._router = Router(routes)
        self._key = key
        self._wake = wake
        self._catch_up = catch_up

    def site_routes(self) -> list[Route]:
        methods = ("GET", "POST", "PUT", "PATCH", "DELETE")
        return [Route(method, "/api/.*", self._answer, needs_password=False) for method in methods]

    async def _answer(self, request: Request) -> Response | Upgrade:
        self._key.check(request, trio.current_time())
        route, groups = self._router.find(request)
        try:
            response = await route.handler(request, *groups)
        except Refusal as refusal:
            status = _STATUSES.get(refusal.code, 409)
            raise HttpError(status, str(refusal), code=refusal.code) from None
        finally:
            self._wake()
        with trio.move_on_after(STORE_SECONDS):
            await self._catch_up()
        return response
