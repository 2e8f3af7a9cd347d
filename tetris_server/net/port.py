"""One port for everything. A connection's first byte says which layers it needs.

    0x16    TLS, and then the first byte inside that decides
    letter  HTTP, which may become a WebSocket that carries JSON frames
    other   msgpack frames, whose first byte is 0

Until it reaches the hub a connection is a visitor. Visitors have limits of their own, so a flood of
them takes no player's place.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Final

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Error
from tetris_core.protocol.framing import Encoding, encode
from tetris_core.protocol.limits import HELLO_SECONDS
from tetris_core.translation import phrase
from tetris_server.net.connection import ClientConnection
from tetris_server.net.http_connection import HttpConnection, Upgraded
from tetris_server.net.poller import Poller
from tetris_server.net.turns import Turns
from tetris_server.session.capacity import FULL, Capacity, Occupancy
from tetris_server.session.hub import Hub
from tetris_server.session.peer import silent_for
from tetris_server.web.site import Site

CONNECTIONS_A_BROWSER: Final = 6
MAX_VISITORS: Final = 4000
REFUSAL_SECONDS: Final = 1.0
"""How long a connection for which there is no room has, to show how it should be told so."""

_SILENT: Final = Error.of(ErrorCode.TIMEOUT, silent_for(HELLO_SECONDS), fatal=True)
_USE_TLS: Final = Error.of(
    ErrorCode.TLS_REQUIRED,
    phrase("tls_required", "This server is encrypted: put tls:// before its address."),
    fatal=True,
)

log = logging.getLogger(__name__)


def visitor_capacity(players: Capacity) -> Capacity:
    in_all = min(MAX_VISITORS, CONNECTIONS_A_BROWSER * players.connections)
    return Capacity(in_all, CONNECTIONS_A_BROWSER * players.per_address)


class Port:
    def __init__(
        self,
        hub: Hub,
        capacity: Capacity,
        on_connect: Callable[[], None],
        poller: Poller | None = None,
    ) -> None:
        self.site: Site | None = None
        """Without one, HTTP goes to the hub, which refuses it as a bad frame."""
        self._hub = hub
        self._on_connect = on_connect
        self._poller = poller
        self._turns = Turns()
        self._occupancy = Occupancy(visitor_capacity(capacity))
        self._visits: set[trio.CancelScope] = set()
        self._stopping = False

    async def serve(self, connection: ClientConnection) -> None:
        with connection:
            if self._stopping:
                return
            accepted = trio.current_time()
            try:
                with trio.CancelScope() as visit:
                    arrival = await self._serve_visitor(connection, visit)
                if visit.cancel_called:
                    return
                if isinstance(arrival, Upgraded):
                    await self._serve_websocket(connection, arrival)
                elif arrival:
                    await self._serve_frames(connection, arrival, accepted)
            except Exception:
                log.exception("a bug in the server closed a connection")
            await connection.close_gracefully()

    def close_visitors(self) -> None:
        self._stopping = True
        for visit in self._visits:
            visit.cancel()

    async def _serve_visitor(
        self, connection: ClientConnection, visit: trio.CancelScope
    ) -> Upgraded | bytes | None:
        """Returns the first bytes of frames, a WebSocket, or None if there is no more to do."""
        has_space = self._occupancy.has_space(connection.address, connection.local)
        self._occupancy.add(connection, connection.address)
        self._visits.add(visit)
        try:
            first = await self._first_bytes(connection, has_space)
            if first and self.site and first[:1].isalpha():
                await self._turns.wait()  # Hundreds of first requests can come together.
                http = HttpConnection(connection, self.site, self._turns)
                return await (
                    http.serve(first) if has_space else http.refuse(first, REFUSAL_SECONDS)
                )
            if first and connection.lacks_tls:
                connection.send(encode(_USE_TLS))
                return None
            return first
        finally:
            self._visits.remove(visit)
            self._occupancy.remove(connection)

    async def _first_bytes(self, connection: ClientConnection, has_space: bool) -> bytes | None:
        has_space = has_space and self._hub.has_space(connection.address, connection.local)
        with trio.move_on_after(HELLO_SECONDS if has_space else REFUSAL_SECONDS):
            while (data := await connection.read(self._turns)) == b"":
                pass
            return data
        connection.send(encode(_SILENT if has_space else FULL))
        # It may be a browser's spare connection, where that frame would be taken for the answer
        # to the next request. A browser never uses one that has been reset.
        await connection.reset()
        return None

    async def _serve_frames(
        self, connection: ClientConnection, first: bytes, accepted: float
    ) -> None:
        hub = self._hub
        peer = hub.connect(connection, connection.address, connection.local, trio.current_time())
        peer.ends = connection.ends
        peer.heard_at = accepted  # The time for its greeting has been running since then.
        self._on_connect()
        try:
            await connection.exchange(first, partial(hub.receive, peer), self._poller)
        finally:
            hub.disconnect(peer, trio.current_time())

    async def _serve_websocket(self, connection: ClientConnection, upgraded: Upgraded) -> None:
        def receive(data: bytes, now: float, waited: float) -> None:
            for frame in websocket.receive(data, now):
                hub.receive(peer, frame, now, waited)

        hub, websocket, now = self._hub, upgraded.websocket, trio.current_time()
        peer = hub.connect(websocket, connection.address, connection.local, now, Encoding.JSON)
        peer.signed_in = upgraded.signed_in
        self._on_connect()
        try:
            await connection.exchange(upgraded.unread, receive, self._poller)
        finally:
            hub.disconnect(peer, trio.current_time())
