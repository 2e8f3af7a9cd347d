"""The one loop that drives every match."""

import trio

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_server.hub import Hub

_PERIOD = 1 / TICKS_PER_SECOND


class Ticker:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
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
            due = max(due + _PERIOD, trio.current_time())
            await trio.sleep_until(due)
            self._hub.tick(trio.current_time())
