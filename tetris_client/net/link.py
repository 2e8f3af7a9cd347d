"""A connection on a thread of its own, for a program whose main thread draws.

Pings and sending never wait for a frame, so a window that is being dragged stays connected.
"""

import contextlib
import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import Final

import trio

from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.clock import ServerClock
from tetris_client.net.connection import Connection, now
from tetris_client.net.protocol import Disconnected, KnownPlayer, News, ServerCheck
from tetris_client.net.session import Session
from tetris_core.protocol import events, requests
from tetris_core.protocol.limits import RESUME_SECONDS

_MAX_WAITING: Final = 4096
"""With this many events unread by the main thread, the socket is left unread too."""


class Link:
    """A link starts to connect at once. Use the link and its `session` from one thread."""

    def __init__(
        self,
        address: Address,
        hello: requests.Hello,
        token_for: Callable[[Address, str], str],
        retry_seconds: float = RESUME_SECONDS,
        access: Access = OPEN,
        check: ServerCheck | None = None,
        player_for: Callable[[str], KnownPlayer] | None = None,
    ) -> None:
        self.address = address
        self.access = access
        # A key that waited through a hitch has its own time, but it is sent only now.
        self.session = Session(self._send, partial(ServerClock, now))
        self._inbox: queue.Queue[tuple[News, float]] = queue.Queue()
        self._connection = Connection(
            address,
            hello,
            lambda news, arrived: self._inbox.put((news, arrived)),
            partial(token_for, address),
            player_for=player_for,
            access=access,
            check=check,
            retry_seconds=retry_seconds,
            is_full=lambda: self._inbox.qsize() >= _MAX_WAITING,
        )
        self._started = threading.Event()
        self._thread = threading.Thread(target=trio.run, args=(self._run,), daemon=True)
        self._thread.start()
        self._started.wait()

    @property
    def identified(self) -> requests.Identify | None:
        """The token that the server was shown, and the player that was asked for."""
        return self._connection.protocol.identified

    def wait_for_welcome(self) -> None:
        """Raises Disconnected if there will be none."""
        while not self.session.name:
            with contextlib.suppress(queue.Empty):  # With a time limit, Ctrl-C works on Windows.
                self.session.receive(*self._inbox.get(timeout=0.2))
            if self.session.lost:
                raise Disconnected(self.session.lost, self.session.lost_code)

    def pump(self) -> None:
        """Give the session all that has arrived."""
        for _ in range(self._inbox.qsize()):
            self.session.receive(*self._inbox.get_nowait())
        if self.session.lost:  # After nonsense the socket is still open, and would hold a seat.
            self._call_on_thread(self._scope.cancel)

    def close(self) -> None:
        """Leave for good, so that the server keeps no seat."""
        self._call_on_thread(self._scope.cancel)
        self._thread.join(timeout=1)

    def _send(self, request: requests.Request) -> None:
        self._call_on_thread(partial(self._send_if_current, request, self.session.welcome))

    def _call_on_thread(self, function: Callable[[], None]) -> None:
        with contextlib.suppress(trio.RunFinishedError):
            self._trio.run_sync_soon(function)

    # On the link's own thread

    def _send_if_current(self, request: requests.Request, welcome: events.Welcome | None) -> None:
        # Until the session has read of a reconnection, its requests are meant for the old socket.
        if welcome is self._connection.protocol.welcome:
            self._connection.send(request)

    async def _run(self) -> None:
        self._trio = trio.lowlevel.current_trio_token()
        with trio.CancelScope() as self._scope:
            self._started.set()
            await self._connection.run()
