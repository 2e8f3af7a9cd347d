"""Pacing the work that is not a match's."""

import trio


class Turns:
    """Lets one task through on each pass of trio's scheduler, in the order that they came.

    trio runs every task that is ready before it looks at the clock again. Without this, a tick
    that fell due as a class loaded the page would wait for hundreds of requests, and not for one.
    """

    def __init__(self) -> None:
        self._lock = trio.Lock()

    async def wait(self) -> None:
        """The caller's turn lasts until its next checkpoint."""
        await self._lock.acquire()
        self._lock.release()
