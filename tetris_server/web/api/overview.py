"""The API's routes for what the console shows first."""

from collections.abc import Callable, Sequence
from typing import Annotated

import trio
from msgspec import Meta

from tetris_server.organiser.overview import overview
from tetris_server.session.hub import Hub
from tetris_server.web.api.bodies import Body, read_body
from tetris_server.web.messages import Request, Response, json_response
from tetris_server.web.router import Route


class QrText(Body, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class OverviewApi:
    def __init__(self, hub: Hub, links: Callable[[], Sequence[str]]) -> None:
        self._hub = hub
        self._links = links

    def routes(self) -> list[Route]:
        return [Route("GET", "/api/overview", self._show), Route("POST", "/api/qr", self._qr_code)]

    async def _show(self, request: Request) -> Response:
        return json_response(overview(self._hub, self._links()))

    async def _qr_code(self, request: Request) -> Response:
        text = read_body(request, QrText).text
        return json_response({"image": await trio.to_thread.run_sync(_qr_image, text)})


def _qr_image(text: str) -> str:
    import segno  # It is slow to import, and a server with no organiser has no use for it.

    return segno.make_qr(text).png_data_uri()
