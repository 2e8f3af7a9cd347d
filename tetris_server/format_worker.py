"""Working out tournaments' formats away from the ticks."""

import logging
from collections.abc import Callable
from math import inf

import trio

from tetris_server.tournament.formats import FormatJob
from tetris_server.tournament.results import Progress

Then = Callable[[Progress | None], None]

log = logging.getLogger(__name__)


class FormatWorker:
    def __init__(self) -> None:
        # A tournament has one job at a time, so there are never many.
        self._submitted, self._jobs = trio.open_memory_channel[tuple[FormatJob, Then]](inf)

    def submit(self, job: FormatJob, then: Then) -> None:
        """`then` is called on trio's thread whatever happens, with None after a bug."""
        self._submitted.send_nowait((job, then))

    async def run(self, wake: Callable[[], None]) -> None:
        """`wake` is the ticker's, which has the new pairs to seat."""
        async with trio.open_nursery() as working:
            async for job, then in self._jobs:
                working.start_soon(self._work, job, then, wake)

    async def _work(self, job: FormatJob, then: Then, wake: Callable[[], None]) -> None:
        progress = None
        try:
            progress = await self._work_out(job)
        except Exception:
            log.exception("a bug in the server kept a tournament from being worked out")
        try:
            then(progress)
        except Exception:
            log.exception("a bug in the server kept a tournament from going on")
        wake()

    async def _work_out(self, job: FormatJob) -> Progress:
        return await trio.to_thread.run_sync(job, abandon_on_cancel=True)
