"""The requests of one HTTP connection, and how long each may take."""

from contextlib import aclosing
from dataclasses import dataclass
from typing import Final

import trio

from tetris_core.translation import phrase
from tetris_server.net.connection import ClientConnection
from tetris_server.net.http import HttpLayer
from tetris_server.net.turns import Turns
from tetris_server.net.websocket import WebSocketLayer
from tetris_server.players.refusal import Refusal
from tetris_server.web.messages import HttpError, Request, Response, Streamed, Upgrade
from tetris_server.web.notices import error_response
from tetris_server.web.policy import with_policy
from tetris_server.web.site import Site

REQUEST_SECONDS: Final = 10
"""From the connection's first byte, or its last response, until the next request is whole."""
UPLOAD_SECONDS: Final = 60
"""The same for a request whose large body has been allowed."""
PIECE: Final = 64 * 1024
PIECE_SECONDS: Final = 30
"""How long the peer may take to read each piece of a response."""


@dataclass(frozen=True, slots=True)
class Upgraded:
    websocket: WebSocketLayer
    signed_in: bool
    unread: bytes


class HttpConnection:
    def __init__(self, connection: ClientConnection, site: Site, turns: Turns) -> None:
        self._connection = connection
        self._site = site
        self._turns = turns
        self._http = HttpLayer(connection.address, connection.encrypted, site.takes_upload)

    async def serve(self, first: bytes) -> Upgraded | None:
        """Answer requests until the connection should close, or has become a WebSocket."""
        self._http.receive(first)
        try:
            while request := await self._next_request(REQUEST_SECONDS):
                answer = await self._site.answer(request)
                if isinstance(answer, Upgrade):
                    return self._upgrade(request, answer)
                if not await self._send(answer):
                    break
        except HttpError as error:
            await self._send_last(error_response(error, self._http.to_refuse))
        return None

    async def refuse(self, first: bytes, seconds: float) -> Upgraded | None:
        """Say that there is no room for pages. A WebSocket passes: the hub has its own limits."""
        self._http.receive(first)
        request = None
        try:
            if request := await self._next_request(seconds):
                answer = await self._site.answer(request) if request.path == "/ws" else None
                if isinstance(answer, Upgrade):
                    return self._upgrade(request, answer)
                raise _busy()
        except HttpError as error:
            await self._send_last(error_response(error, request or self._http.to_refuse))
        return None

    def _upgrade(self, request: Request, answer: Upgrade) -> Upgraded:
        websocket = WebSocketLayer(request, self._connection, trio.current_time())
        return Upgraded(websocket, answer.signed_in, self._http.unread)

    async def _next_request(self, seconds: float) -> Request | None:
        began = trio.current_time()
        with trio.move_on_after(seconds) as patience:
            while True:
                if not self._http.between_requests:
                    await self._turns.wait()
                    if request := self._http.next_request():
                        return request
                    if self._http.upload:
                        patience.deadline = began + UPLOAD_SECONDS
                    self._connection.send(self._http.interim_response())
                if (data := await self._connection.read()) is None:
                    return None
                self._http.receive(data)
        if self._http.between_requests:
            return None
        raise HttpError(408, phrase("request_timeout", "The request took too long to arrive."))

    async def _send_last(self, response: Response) -> None:
        headers = {**response.headers, "Connection": "close"}
        await self._send(Response(response.status, headers, response.body))

    async def _send(self, response: Response) -> bool:
        """Returns whether another request may follow."""
        body, headers = response.body, with_policy(response.status, response.headers)
        length = body.length if isinstance(body, Streamed) else len(body)
        head = self._http.begin_response(response.status, headers, length, response.cookies)
        if not self._http.wants_body:
            sent = await self._write(head, b"")
        elif isinstance(body, Streamed):
            sent = await self._write(head, b"") and await self._write_stream(body)
        else:
            sent = await self._write(head, body)
        if sent and (ending := self._http.end_response()):
            self._connection.send(ending)
        return sent and self._http.start_next_request()

    async def _write_stream(self, body: Streamed) -> bool:
        async with aclosing(body.pieces) as pieces:
            try:
                async for piece in pieces:
                    await self._turns.wait()
                    if not await self._write(b"", piece):
                        return False
            except Refusal:  # With no last chunk, the peer can tell that the body is not whole.
                return False
        return True

    async def _write(self, head: bytes, body: bytes) -> bool:
        for start in range(0, len(body) or 1, PIECE):
            if start:
                await self._turns.wait()
            piece = self._http.body(body[start : start + PIECE])
            self._connection.send(piece if start else head + piece)
            if self._connection.backlog:
                with trio.move_on_after(PIECE_SECONDS):
                    await self._connection.flush()
            if self._connection.backlog or self._connection.closed:
                return False
        return True


def _busy() -> HttpError:
    why = phrase("http_busy", "The server is busy. Try again in a moment.")
    return HttpError(503, why, {"Retry-After": "2"})
