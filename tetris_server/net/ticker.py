"""The one loop that drives every match."""

from collections.abc import Callable
from contextlib import nullcontext

import trio

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_server.net.poller import Poller
from tetris_server.session.hub import Hub

_PERIOD = 1 / TICKS_PER_SECOND


class Ticker:
    def __init__(self, hub: Hub, poller: Poller | None = None) -> None:
        self.on_tick: Callable[[float], None] = lambda lateness: None
        """Called for each tick with the seconds from when it was due until its work was done."""
        self._hub = hub
        self._poller = poller
        self._wanted = trio.Event()

    def wake(self) -> None:
        """Call this on a new connection: with nobody there, the ticker sleeps."""
        self._wanted.set()

    async def run(self) -> None:
        due = trio.current_time()
        while True:
            if self._hub.idle:
                self._wanted = trio.Event()
                await self._wanted.wait()
                due = trio.current_time()
            await trio.sleep_until(due)
            began = trio.current_time()
            if self._poller:
                self._poller.read(began)
            with self._poller.writing_afterwards() if self._poller else nullcontext():
                self._hub.tick(began)
            done = trio.current_time()
            while due <= began:  # One round does the work of all the ticks that were due.
                self.on_tick(done - due)
                due += _PERIOD
