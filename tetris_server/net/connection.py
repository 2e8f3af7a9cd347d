"""One socket, between trio and the hub."""

import contextlib
import ipaddress
import socket
import ssl
from collections.abc import Callable
from typing import Final

import trio

from tetris_server.net.tls import TlsLayer
from tetris_server.session.hub import Hub

MAX_BACKLOG: Final = 256 * 1024
CLOSE_SECONDS: Final = 1.0


class ClientConnection:
    """A transport that writes straight to its socket, and keeps a backlog only if that is full.

    This costs a fraction of passing every message through a channel to a writing task.
    """

    def __init__(self, sock: socket.socket, host: str, tls: ssl.SSLContext | None = None) -> None:
        address = ipaddress.ip_address(host)
        self._address = getattr(address, "ipv4_mapped", None) or address
        self._socket = sock
        self._tls = TlsLayer(tls) if tls else None
        self._backlog = bytearray()
        self._backlogged = trio.Event()
        self._open = trio.CancelScope()
        self._closed = False

    @property
    def backlog(self) -> int:
        return len(self._backlog)

    def send(self, data: bytes) -> None:
        if not self._closed:
            self._transmit(self._tls.encrypt(data) if self._tls else data)

    def _transmit(self, data: bytes) -> None:
        if data and not self._backlog:
            data = data[self._write(data) :]
        if data:
            self._backlog += data
            self._backlogged.set()
            if len(self._backlog) > MAX_BACKLOG:
                self._backlog.clear()
                self.close()

    def close(self) -> None:
        self._closed = True
        self._open.cancel()

    async def serve(self, hub: Hub, on_connect: Callable[[], None]) -> None:
        with self._socket:
            with contextlib.suppress(OSError):  # The peer may have gone already.
                self._socket.setblocking(False)
                self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            local = self._address.is_loopback
            peer = hub.connect(self, str(self._address), local, trio.current_time())
            on_connect()
            try:
                with self._open:
                    async with trio.open_nursery() as nursery:
                        nursery.start_soon(self._write_backlog_forever)
                        while (data := await self._read()) is not None:
                            hub.receive(peer, data, trio.current_time())
                        self.close()
            finally:
                hub.disconnect(peer, trio.current_time())
            await self._close_gracefully()

    async def _read(self) -> bytes | None:
        """Returns None once the peer has closed, and no bytes for half a TLS record."""
        if self._tls and self._tls.ended:
            return None
        data = await self._read_socket()
        if data and self._tls:
            plain, reply = self._tls.decrypt(data)
            self._transmit(reply)
            return plain
        return data or None

    async def _read_socket(self) -> bytes:
        while True:
            await trio.lowlevel.wait_readable(self._socket)
            try:
                return self._socket.recv(4096)
            except BlockingIOError:
                continue
            except OSError:
                return b""

    def _write(self, data: bytes | bytearray) -> int:
        try:
            return self._socket.send(data)
        except BlockingIOError:
            return 0
        except OSError:
            self.close()
            return len(data)

    async def _write_backlog(self) -> None:
        while self._backlog:
            await trio.lowlevel.wait_writable(self._socket)
            del self._backlog[: self._write(self._backlog)]

    async def _write_backlog_forever(self) -> None:
        while True:
            await self._backlogged.wait()
            self._backlogged = trio.Event()
            await self._write_backlog()

    async def _close_gracefully(self) -> None:
        # Closing with unread bytes resets the connection, and the peer may lose our last error.
        with trio.move_on_after(CLOSE_SECONDS), contextlib.suppress(OSError):
            while self._tls and self._tls.in_handshake and await self._read() is not None:
                pass
            await self._write_backlog()
            self._socket.shutdown(socket.SHUT_WR)
            while await self._read_socket():
                pass
