"""The client protocol's driver on trio: real sockets and the real clock."""

import contextlib
import time
from collections.abc import Callable
from typing import Final

import trio
from msgspec.structs import replace

from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.protocol import (
    ClientProtocol,
    ConnectionState,
    Disconnected,
    KnownPlayer,
    News,
    ServerCheck,
)
from tetris_client.net.streams import Stream, ends_of_stream, open_stream
from tetris_core.protocol import requests
from tetris_core.protocol.limits import RESUME_SECONDS

now: Final = time.perf_counter
"""The client's one clock, for every thread."""

_LINGER_SECONDS: Final = 0.5
"""How long a socket that is being closed has to get its last bytes to the server."""


class Connection:
    """A connection to one server, which lasts through any number of sockets."""

    def __init__(
        self,
        address: Address,
        hello: requests.Hello,
        deliver: Callable[[News, float], None],
        token_for: Callable[[str], str] | None = None,
        *,
        player_for: Callable[[str], KnownPlayer] | None = None,
        access: Access = OPEN,
        retry_seconds: float = RESUME_SECONDS,
        is_full: Callable[[], bool] = lambda: False,
        check: ServerCheck | None = None,
    ) -> None:
        """Nothing is read while `is_full`. `ClientProtocol` describes the other arguments."""
        self._transport = _TrioTransport(address, access, is_full, check)
        self.protocol = self._transport.protocol = ClientProtocol(
            str(address),
            replace(hello, password=access.password),
            self._transport,
            deliver,
            token_for,
            player_for=player_for,
            retry_seconds=retry_seconds,
            check=check,
        )

    def send(self, request: requests.Request) -> None:
        self.protocol.send(request)

    async def run(self) -> None:
        """Until it has delivered `Disconnected`. If it is cancelled, it leaves the server first."""
        async with trio.open_nursery() as self._transport.nursery:
            self.protocol.connect(now())
            try:
                while self.protocol.state is not ConnectionState.CLOSED:
                    await trio.sleep(self.protocol.tick(now()))
            finally:
                self.protocol.close()


class _Socket:
    """One attempt to connect, and the bytes that wait to go out on it."""

    def __init__(self) -> None:
        self.outbox = bytearray()
        self.wake = trio.Event()
        self.scope = trio.CancelScope()
        self.closing = False


class _TrioTransport:
    protocol: ClientProtocol
    nursery: trio.Nursery

    def __init__(
        self,
        address: Address,
        access: Access,
        is_full: Callable[[], bool],
        check: ServerCheck | None,
    ) -> None:
        self._check = check
        self._address, self._access, self._is_full = address, access, is_full
        self._socket = _Socket()

    def connect(self) -> None:
        self._socket = _Socket()
        self.nursery.start_soon(self._run, self._socket)

    def send(self, data: bytes) -> None:
        self._socket.outbox += data
        self._socket.wake.set()

    def close(self) -> None:
        socket = self._socket
        socket.closing = True
        socket.wake.set()
        # Only an open socket is shielded, and only that has anything to linger for.
        socket.scope.deadline = trio.current_time() + _LINGER_SECONDS * socket.scope.shield

    async def _run(self, socket: _Socket) -> None:
        with socket.scope:
            try:
                stream = await open_stream(self._address, self._access)
            except Disconnected as failure:
                if not socket.closing:
                    self.protocol.on_failure(failure, now())
                return
            try:
                if not socket.closing:
                    socket.scope.shield = True  # `leave` must go out although `run` is cancelled.
                    if self._check:
                        self._check.ends = ends_of_stream(stream)
                    self.protocol.on_open(now())
                    async with trio.open_nursery() as nursery:
                        nursery.start_soon(_write, socket, stream)
                        await self._read(socket, stream)
            finally:
                await trio.aclose_forcefully(stream)

    async def _read(self, socket: _Socket, stream: Stream) -> None:
        """Read to the end: closing on unread data resets the socket, which can lose `leave`."""
        with contextlib.suppress(trio.BrokenResourceError):
            async for data in stream:
                if not socket.closing:
                    self.protocol.on_data(data, now())
                while self._is_full() and not socket.closing:
                    await trio.sleep(0.01)
                    if not socket.closing:  # This silence is not the server's, so it is no timeout.
                        self.protocol.on_data(b"", now())
        if not socket.closing:
            self.protocol.on_close(now())


async def _write(socket: _Socket, stream: Stream) -> None:
    with contextlib.suppress(trio.BrokenResourceError):  # The reader reports that.
        while socket.outbox or not socket.closing:
            if socket.outbox:
                data, socket.outbox = socket.outbox, bytearray()
                await stream.send_all(data)
            else:
                await socket.wake.wait()
                socket.wake = trio.Event()
        await (stream.transport_stream if isinstance(stream, trio.SSLStream) else stream).send_eof()
