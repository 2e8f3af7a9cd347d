"""A connection to a server, on trio. It says hello, keeps pinging, and carries messages."""

import socket
import ssl
import time
from collections.abc import Awaitable, Callable
from typing import Final

import trio
from msgspec.structs import replace

from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import BadFrame, Unknown, encode, event_decoder
from tetris_core.protocol.limits import HELLO_SECONDS, SILENCE_SECONDS
from tetris_core.protocol.names import printable

now: Final = time.perf_counter
"""The client's one clock, for every thread."""

CONNECT_SECONDS: Final = 8.0
PING_EVERY: Final = 0.5
_FIRST_PINGS: Final = 5
_PING_ANYWAY: Final = 1.5

Deliver = Callable[[events.Event, float], Awaitable[None]]


class Disconnected(Exception):
    """The connection could not be made, or has ended. The message says what to do."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        """The server's error code, if it closed the connection with one."""


class Connection:
    """With `identify`, the player owns their name. It gets the server's id, and answers it."""

    def __init__(
        self,
        address: Address,
        hello: requests.Hello,
        identify: Callable[[str], requests.Identify] | None = None,
        patience: float = SILENCE_SECONDS / 2,
        access: Access = OPEN,
    ) -> None:
        self.address = address
        self._hello = replace(hello, identify=identify is not None, password=access.password)
        self._access = access
        self._identify = identify
        self._patience = patience
        self._outbox = bytearray()
        self._held: bytearray | None = bytearray()
        """What was sent before the greeting was over."""
        self._wake = trio.Event()
        self._ponged = trio.Event()
        self._welcomed = False

    def send(self, request: requests.Request) -> None:
        """Never waits. What is sent before `run` has connected goes out after the greeting."""
        if self._held is None:
            self._outbox += encode(request)
            self._wake.set()
        else:
            self._held += encode(request)

    def _end_greeting(self, last: requests.Request) -> None:
        self._outbox += encode(last) + (self._held or b"")
        self._held = None
        self._wake.set()

    async def flush(self) -> None:
        """Wait until what was sent has been handed to the network."""
        while self._outbox:
            await trio.sleep(0.005)

    async def run(self, deliver: Deliver) -> None:
        """Hand over each event with its time of arrival, until cancelled or Disconnected."""
        stream = await self._open()
        try:
            # The first pong then comes before any match can start.
            self._outbox += encode(self._hello)
            if self._identify:
                self._outbox += encode(requests.Ping(now()))
            else:
                self._end_greeting(requests.Ping(now()))
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write, stream)
                nursery.start_soon(self._ping)
                ending = await self._read(stream, deliver)
                nursery.cancel_scope.cancel()
        finally:
            await trio.aclose_forcefully(stream)
        raise ending

    async def _open(self) -> trio.abc.Stream:
        try:
            with trio.fail_after(CONNECT_SECONDS):
                stream = await trio.open_tcp_stream(self.address.host, self.address.port)
                return await self._secure(stream) if self.address.tls else stream
        except (socket.gaierror, UnicodeError):
            problem = f"Cannot find the host {self.address.host}: check its spelling"
        except trio.TooSlowError:
            problem = f"No answer from {self.address}: check the address and the host's firewall"
        except OSError as error:
            attempts = getattr(error.__cause__, "exceptions", ())
            if any(isinstance(attempt, ConnectionRefusedError) for attempt in attempts):
                problem = (
                    f"The connection to {self.address} was refused: "
                    "start tetris-server there, or check the address and port"
                )
            else:
                problem = f"Cannot reach {self.address}: check the address and your network"
        raise Disconnected(problem + ".")

    async def _secure(self, plain: trio.SocketStream) -> trio.abc.Stream:
        try:
            context, host = self._access.tls, self.address.host
            # Frames carry their own lengths, so a stream that is cut needs no closing handshake.
            stream = trio.SSLStream(plain, context, server_hostname=host, https_compatible=True)
            await stream.do_handshake()
        except BaseException as error:
            await trio.aclose_forcefully(plain)
            if isinstance(error, ValueError):
                raise Disconnected(str(error), "untrusted") from None
            if isinstance(error, trio.BrokenResourceError):
                raise self._handshake_failed(error.__cause__) from None
            raise
        return stream

    def _handshake_failed(self, cause: BaseException | None) -> Disconnected:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Disconnected(
                f"Cannot trust {self.address} ({cause.verify_message.rstrip('.')}): "
                "check the address, or get the host's certificate and give it with --tls-trust.",
                "untrusted",
            )
        plain = self.address._replace(tls=False)
        return Disconnected(f"{plain} did not answer in TLS: ask the host if it needs tls://.")

    async def _read(self, stream: trio.abc.Stream, deliver: Deliver) -> Disconnected:
        decoder = event_decoder()
        try:
            while True:
                with trio.fail_after(self._patience if self._welcomed else HELLO_SECONDS):
                    data = await stream.receive_some()
                if not data:
                    break
                arrived = now()
                for event in decoder.feed(data):
                    if isinstance(event, events.Error) and event.fatal:
                        return self._sent_away(event)
                    self._welcomed |= isinstance(event, events.Welcome)
                    if (
                        isinstance(event, events.Challenge)
                        and self._identify
                        and self._held is not None
                    ):
                        self._end_greeting(self._identify(event.server))
                    if isinstance(event, events.Pong):
                        self._ponged.set()
                    if not isinstance(event, Unknown):
                        await deliver(event, arrived)
        except BadFrame as bad:
            if self._welcomed:
                return Disconnected(f"Cannot follow the server, so upgrade this client. {bad}")
        except (trio.BrokenResourceError, trio.TooSlowError):
            pass
        if self._welcomed:
            return Disconnected(
                f"Lost the server at {self.address}: check that it is running, and connect again."
            )
        return Disconnected(f"{self.address} is not a Tetris server: check the address and port.")

    def _sent_away(self, error: events.Error) -> Disconnected:
        if error.code == ErrorCode.SHUTDOWN:
            message = "The host stopped the server: connect again once it is back."
        elif error.code == ErrorCode.WRONG_SERVER_PASSWORD and not self._access.password:
            message = f"{self.address} has a password: ask the host for it."
        else:
            message = printable(error.message[:300])
        return Disconnected(message, error.code)

    async def _write(self, stream: trio.abc.Stream) -> None:
        while True:
            while self._outbox:
                data, self._outbox = self._outbox, bytearray()
                try:
                    await stream.send_all(data)
                except trio.BrokenResourceError:
                    return  # The reader finds out why.
            await self._wake.wait()
            self._wake = trio.Event()

    async def _ping(self) -> None:
        """Each ping waits a while for the last pong, so that a stall spoils few measurements."""
        sent = 1
        while True:
            with trio.move_on_after(_PING_ANYWAY):
                await self._ponged.wait()
            self._ponged = trio.Event()
            await trio.sleep(PING_EVERY / 5 if sent < _FIRST_PINGS else PING_EVERY)
            self.send(requests.Ping(now()))
            sent += 1
