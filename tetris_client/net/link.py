"""A connection on a thread of its own, for a program whose main thread draws.

Pings and sending never wait for a frame, so a window that is being dragged stays connected.
"""

import contextlib
import queue
import threading
from typing import Final

import trio

from tetris_client.net.address import Address
from tetris_client.net.connection import Connection, Disconnected
from tetris_client.net.session import Session
from tetris_core.protocol import events, requests

_MAX_WAITING: Final = 4096


class Link:
    """It starts to connect at once. Use it and its `session` from one thread."""

    def __init__(self, address: Address, hello: requests.Hello) -> None:
        self.address = address
        self.session = Session(self._send)
        self._inbox: queue.Queue[tuple[events.Event, float] | Disconnected] = queue.Queue()
        self._started = threading.Event()
        self._thread = threading.Thread(target=trio.run, args=(self._run, hello), daemon=True)
        self._thread.start()
        self._started.wait()

    def wait_for_welcome(self) -> None:
        """Raises Disconnected if there will be none."""
        while not self.session.name:
            with contextlib.suppress(queue.Empty):  # With a time limit, Ctrl-C works on Windows.
                self._hand_over(self._inbox.get(timeout=0.2))
            if self.session.lost:
                raise Disconnected(self.session.lost)

    def pump(self) -> None:
        """Give the session all that has arrived."""
        for _ in range(self._inbox.qsize()):
            self._hand_over(self._inbox.get_nowait())

    def close(self) -> None:
        with contextlib.suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._scope.cancel)
        self._thread.join(timeout=1)

    def _hand_over(self, item: tuple[events.Event, float] | Disconnected) -> None:
        if isinstance(item, Disconnected):
            self.session.lost = self.session.lost or str(item)
        else:
            self.session.receive(*item)

    def _send(self, request: requests.Request) -> None:
        with contextlib.suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._connection.send, request)

    async def _run(self, hello: requests.Hello) -> None:
        self._token = trio.lowlevel.current_trio_token()
        self._connection = Connection(self.address, hello)
        with trio.CancelScope() as self._scope:
            self._started.set()
            try:
                await self._connection.run(self._deliver)
            except Disconnected as ending:
                self._inbox.put(ending)

    async def _deliver(self, event: events.Event, arrived: float) -> None:
        while self._inbox.qsize() >= _MAX_WAITING:
            await trio.sleep(0.01)
        self._inbox.put((event, arrived))
