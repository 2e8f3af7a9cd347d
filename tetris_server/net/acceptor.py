"""Accepting connections, on the first socket and on any that is opened later."""

import contextlib
import logging
import socket
import ssl
from collections.abc import Awaitable, Callable

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import DEFAULT_PORT
from tetris_core.translation import phrase
from tetris_server.net.connection import ClientConnection
from tetris_server.net.descriptors import in_reserve
from tetris_server.net.listener import ListenError, host_and_port, join_addresses, listen
from tetris_server.players.rate_limits import SlidingWindow
from tetris_server.players.refusal import Refusal
from tetris_server.session.capacity import FULL

log = logging.getLogger(__name__)

Serve = Callable[[ClientConnection], Awaitable[None]]


class Acceptor:
    """Cancelling `running` closes the listening sockets. Clients go on in `connections`."""

    def __init__(
        self,
        running: trio.Nursery,
        connections: trio.Nursery,
        share_host: str | None,
        tls: ssl.SSLContext | None = None,
        announce: Callable[[socket.socket], Awaitable[None]] | None = None,
    ) -> None:
        """`announce` runs beside each listening socket."""
        self._running = running
        self._connections = connections
        self._share_host = share_host
        self._tls = tls
        self._announce = announce
        self._warnings = SlidingWindow(1, 60)
        self._shared: socket.socket | None = None

    def open(self, listener: socket.socket, serve: Serve) -> None:
        self._serve = serve
        self._running.start_soon(self._accept, listener)
        if self._announce:
            self._running.start_soon(self._announce, listener)

    def share(self) -> tuple[str, ...]:
        """Listen to the network too, on the usual port if it is free. Returns the addresses."""
        if self._shared is None:
            self._shared = self._listen_for_guests()
            self.open(self._shared, self._serve)
            log.info("opened to the network")
        port = self._shared.getsockname()[1]
        return tuple(join_addresses(self._shared) or [host_and_port("127.0.0.1", port)])

    def _listen_for_guests(self) -> socket.socket:
        try:
            return listen(self._share_host, DEFAULT_PORT)
        except ListenError:
            try:
                return listen(self._share_host, 0)
            except ListenError as error:
                why = phrase("cannot_share", "{reason}", reason=str(error))
                raise Refusal(ErrorCode.CANNOT_SHARE, why) from None

    async def _accept(self, listener: socket.socket) -> None:
        with listener:
            while True:
                await trio.lowlevel.wait_readable(listener)
                try:
                    sock, address = listener.accept()
                except (BlockingIOError, ConnectionError):
                    continue
                except OSError as error:
                    self._warn(str(error.strerror))
                    await trio.sleep(0.1)
                    continue
                if in_reserve(sock):
                    # untranslated: a log
                    self._warn("too few file descriptors are left, so raise `ulimit -n`")
                    self._refuse(sock)
                else:
                    connection = ClientConnection(sock, address[0], self._tls)
                    self._connections.start_soon(self._serve, connection)

    def _refuse(self, sock: socket.socket) -> None:
        """Close at once: a lingering socket would hold a descriptor that replays need."""
        with sock, contextlib.suppress(OSError):
            sock.setblocking(False)
            if not self._tls:
                sock.send(encode(FULL))
                sock.recv(4096)  # Closing with its greeting unread would reset the connection.

    def _warn(self, reason: str) -> None:
        if self._warnings.spend(trio.current_time()):
            log.warning("cannot take new connections: %s", reason)
