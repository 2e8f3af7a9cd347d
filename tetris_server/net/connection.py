"""One socket, with TLS if the peer begins with that."""

import contextlib
import ipaddress
import logging
import socket
import ssl
import struct
import sys
from functools import partial
from typing import Final, Self

import trio

from tetris_core.protocol.proof import ends_of
from tetris_server.net.poller import READ_SIZE, OnRead, Poller
from tetris_server.net.tls import HANDSHAKE, TlsLayer
from tetris_server.net.turns import Turns

MAX_BACKLOG: Final = 256 * 1024
CLOSE_SECONDS: Final = 1.0

_RESET_SECONDS: Final = 0.1
_NO_LINGER: Final = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)

log = logging.getLogger(__name__)


class ClientConnection:
    """A transport that writes straight to its socket, and keeps a backlog only if that is full.

    This costs a fraction of passing every message through a channel to a writing task.
    """

    def __init__(self, sock: socket.socket, host: str, tls: ssl.SSLContext | None = None) -> None:
        address = ipaddress.ip_address(host)
        address = getattr(address, "ipv4_mapped", None) or address
        self.address = str(address)
        self.local = address.is_loopback
        self.closed = False
        self.lacks_tls = False
        """Whether the server has a certificate, and the peer began without TLS."""
        self._socket = sock
        self._tls = TlsLayer(tls) if tls else None
        self._received_any = False
        self._backlog = bytearray()
        self._backlogged = trio.Event()
        self._poller: Poller | None = None
        self._unsent = b""
        self._open = trio.CancelScope()

    def __enter__(self) -> Self:
        with contextlib.suppress(OSError):  # The peer may have gone already.
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self

    def __exit__(self, *error: object) -> None:
        self._socket.close()

    @property
    def encrypted(self) -> bool:
        return self._tls is not None

    @property
    def ends(self) -> str:
        """Empty if the peer has gone, or the socket is not one of the internet's."""
        try:
            return ends_of(self._socket.getpeername(), self._socket.getsockname())
        except (OSError, TypeError):
            return ""

    @property
    def backlog(self) -> int:
        return len(self._backlog)

    def send(self, data: bytes) -> None:
        if self.closed:
            return
        writes = self._poller.writes if self._poller else None
        if writes is not None and not self._unsent:
            writes.append(self._send_now)
        self._unsent += data
        if writes is None:
            self._send_now()

    def _send_now(self) -> None:
        """What was put off goes even if the connection has been closed since, as it may say why."""
        data, self._unsent = self._unsent, b""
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
        self.closed = True
        self._open.cancel()

    async def exchange(self, first: bytes, receive: OnRead, poller: Poller | None) -> None:
        """Pass on all that comes, and write the backlog meanwhile, until either end closes."""
        self._poller = poller
        with self._open:
            receive(first, trio.current_time(), 0.0)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._flush_forever)
                if poller and not (self._tls and self._tls.ended):
                    with poller.watching(self._socket, partial(self._on_polled, receive)):
                        await trio.sleep_forever()
                while (data := await self.read()) is not None:
                    receive(data, trio.current_time(), 0.0)
                self.close()

    def _on_polled(self, receive: OnRead, data: bytes, now: float, waited: float) -> None:
        if self.closed:
            return
        ended = not data
        try:
            if data and self._tls:
                data, ended = self._decrypt(self._tls, data), self._tls.ended
            receive(data, now, waited)
        except Exception:  # The poller serves everyone, so it must not be the one to fail.
            log.exception("a bug in the server closed a connection")
            ended = True
        if ended:
            self.close()

    async def read(self, turns: Turns | None = None) -> bytes | None:
        """Returns None once the peer has closed, and no bytes for half a TLS record.

        With `turns`, each step of a TLS handshake waits for one.
        """
        if self._tls and self._tls.ended:
            return None
        data = await self._read_socket()
        if data and self._tls:
            if not self._received_any and data[0] != HANDSHAKE:
                self._tls, self.lacks_tls = None, True
                return data
            self._received_any = True
            if turns and self._tls.in_handshake:
                await turns.wait()
            plain = self._decrypt(self._tls, data)
            if turns:
                await self.flush()
            return plain
        return data or None

    def _decrypt(self, tls: TlsLayer, data: bytes) -> bytes:
        plain, reply = tls.decrypt(data)
        self._transmit(reply)
        return plain

    async def _read_socket(self) -> bytes:
        while True:
            await trio.lowlevel.wait_readable(self._socket)
            try:
                return self._socket.recv(READ_SIZE)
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

    async def flush(self) -> None:
        while self._backlog:
            await trio.lowlevel.wait_writable(self._socket)
            del self._backlog[: self._write(self._backlog)]

    async def _flush_forever(self) -> None:
        while True:
            await self._backlogged.wait()
            self._backlogged = trio.Event()
            await self.flush()

    async def close_gracefully(self) -> None:
        # Closing with unread bytes resets the connection, and the peer may lose our last error.
        with trio.move_on_after(CLOSE_SECONDS), contextlib.suppress(OSError):
            await self.flush()
            self._socket.shutdown(socket.SHUT_WR)
            while await self._read_socket():
                pass

    async def reset(self) -> None:
        """Give the peer a moment to read what was sent, and then break the connection."""
        with trio.move_on_after(_RESET_SECONDS):
            await self.close_gracefully()
        with self._socket, contextlib.suppress(OSError):
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)
