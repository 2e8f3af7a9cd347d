"""Other processes, for work that would delay a tick even from a thread.

Each is started when it is first needed, and ends as soon as the server does, however that happens.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

import trio

from tetris_core.child_process import ProcessLost, Worker

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")


class PoolFull(Exception):
    """As many jobs are waiting as may."""


class JobTooSlow(Exception):
    """The job ran out of time, and its process was ended."""


class ProcessPool:
    def __init__(self, processes: int = 1, waiting: int = 16, niceness: int = 5) -> None:
        self._niceness = niceness
        self._turns = trio.CapacityLimiter(processes)
        self._most_jobs = processes + waiting
        self._jobs = 0
        self._idle: list[Worker] = []

    async def run(
        self, seconds: float, job: Callable[[*_Arguments], _T], *arguments: *_Arguments
    ) -> _T:
        """Wait for a turn, and then return or raise what the job does within `seconds`.

        The job, its arguments and its answer are pickled. Cancelling this ends the job. Raises
        ProcessLost if the job's process cannot be started, or ends before it answers.
        """
        if self._jobs == self._most_jobs:
            raise PoolFull
        self._jobs += 1
        try:
            async with self._turns:
                worker = await self._take_worker()
                call = partial(worker.call, job, *arguments)
                try:
                    with trio.move_on_after(seconds):
                        return await trio.to_thread.run_sync(call, abandon_on_cancel=True)
                    raise JobTooSlow
                except (JobTooSlow, ProcessLost, trio.Cancelled):
                    with trio.CancelScope(shield=True):
                        await trio.to_thread.run_sync(worker.close)
                    raise
                finally:
                    if worker.alive:
                        self._idle.append(worker)
        finally:
            self._jobs -= 1

    async def end_idle(self) -> None:
        while self._idle:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(self._idle.pop().close)

    def close(self) -> None:
        """Call this once every `run` has returned or been cancelled."""
        while self._idle:
            self._idle.pop().close()

    async def _take_worker(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            worker.close()
        try:
            return await trio.to_thread.run_sync(partial(Worker, niceness=self._niceness))
        except OSError as error:
            raise ProcessLost(str(error)) from None


async def run_once(seconds: float, job: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
    """As `ProcessPool.run`, for a rare job: its process, and all that it loaded, ends with it."""
    pool = ProcessPool()
    try:
        return await pool.run(seconds, job, *arguments)
    finally:
        await pool.end_idle()
