"""A connection on a thread of its own, for a program whose main thread draws.

Pings and sending never wait for a frame, so a window that is being dragged stays connected. If the
connection drops, the link makes it again and takes the player's seat back.
"""

import contextlib
import queue
import threading
from collections.abc import Callable
from typing import Final, NamedTuple

import trio

from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.connection import Connection, Disconnected, now
from tetris_client.net.session import Session
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import LINK_FAULTS, ErrorCode
from tetris_core.protocol.limits import RESUME_SECONDS

PATIENCE: Final = 5.0
"""Seconds of silence after which the connection is given up and made again."""
RETRY_EVERY: Final = 0.5

_MAX_WAITING: Final = 4096
_PASSING: Final = (None, ErrorCode.SERVER_FULL, ErrorCode.TOO_MANY_GUESSES, *LINK_FAULTS)
"""The codes of losses after which a seat may still be had."""


class _Down(NamedTuple):
    why: Disconnected
    for_good: bool


class Link:
    """It starts to connect at once. Use it and its `session` from one thread."""

    def __init__(
        self,
        address: Address,
        hello: requests.Hello,
        token_for: Callable[[Address, str], str],
        retry_seconds: float = RESUME_SECONDS,
        access: Access = OPEN,
    ) -> None:
        self.address = address
        self.access = access
        self.session = Session(self._send)
        self._hello, self._token_for, self._retry_seconds = hello, token_for, retry_seconds
        self._welcome: events.Welcome | None = None
        self._heard_at = 0.0
        self._inbox: queue.Queue[tuple[events.Event, float] | _Down] = queue.Queue()
        self._started = threading.Event()
        self._thread = threading.Thread(target=trio.run, args=(self._run,), daemon=True)
        self._thread.start()
        self._started.wait()

    def wait_for_welcome(self) -> None:
        """Raises Disconnected if there will be none."""
        while not self.session.name:
            with contextlib.suppress(queue.Empty):  # With a time limit, Ctrl-C works on Windows.
                self._hand_over(self._inbox.get(timeout=0.2))
            if self.session.lost:
                raise Disconnected(self.session.lost, self.session.lost_code)

    def pump(self) -> None:
        """Give the session all that has arrived."""
        for _ in range(self._inbox.qsize()):
            self._hand_over(self._inbox.get_nowait())

    def close(self) -> None:
        """Leave for good, so that the server keeps no seat."""
        self._send(requests.Leave())
        with contextlib.suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._closing.set)
        self._thread.join(timeout=1)

    def _hand_over(self, item: tuple[events.Event, float] | _Down) -> None:
        if not isinstance(item, _Down):
            self.session.receive(*item)
        elif item.for_good:
            self.session.lose(str(item.why), item.why.code)
        else:
            self.session.interrupted = str(item.why)

    def _send(self, request: requests.Request) -> None:
        # What was meant for a connection that has dropped goes with it.
        with contextlib.suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._sendable, request)

    # On the link's own thread

    def _sendable(self, request: requests.Request) -> None:
        if self._connection:
            self._connection.send(request)

    async def _run(self) -> None:
        self._token = trio.lowlevel.current_trio_token()
        self._closing = trio.Event()
        self._connection: Connection | None = None
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._stay_connected, nursery.cancel_scope)
            self._started.set()
            await self._closing.wait()
            with trio.move_on_after(0.5):
                if self._connection:
                    await self._connection.flush()
            nursery.cancel_scope.cancel()

    async def _stay_connected(self, done: trio.CancelScope) -> None:
        first_loss: Disconnected | None = None
        while True:
            self._attempt = Connection(
                self.address, self._hello, self._identify, PATIENCE, self.access
            )
            try:
                await self._attempt.run(self._deliver)
            except Disconnected as ending:
                was_up, self._connection = self._connection is not None, None
                if was_up or ending.code or not first_loss:
                    first_loss = ending
                worth_retrying = self._welcome and ending.code in _PASSING
                if not worth_retrying or now() - self._heard_at >= self._retry_seconds:
                    self._inbox.put(_Down(first_loss, for_good=True))
                    done.cancel()
                elif was_up:
                    self._inbox.put(_Down(ending, for_good=False))
            await trio.sleep(RETRY_EVERY)

    def _identify(self, server: str) -> requests.Identify:
        resume = self._welcome.resume if self._welcome and self._welcome.server == server else None
        return requests.Identify(self._token_for(self.address, server), resume)

    async def _deliver(self, event: events.Event, arrived: float) -> None:
        if isinstance(event, events.Welcome):
            self._welcome, self._connection = event, self._attempt
        if self._connection:
            self._heard_at = arrived
        while self._inbox.qsize() >= _MAX_WAITING:
            await trio.sleep(0.01)
        self._inbox.put((event, arrived))
