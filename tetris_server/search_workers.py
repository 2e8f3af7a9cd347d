"""The processes behind `players/searches.py`. Each ends once it has been idle for some minutes."""

import logging
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, NamedTuple, TypeVar

import trio

from tetris_core.child_process import ProcessLost
from tetris_core.engine.game import Game
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import SHARE, SHARE_USED, WORKERS_FULL, Cancel, Urgency
from tetris_server.process_pool import JobTooSlow, PoolFull, ProcessPool

_T = TypeVar("_T")

IDLE_SECONDS: Final = 600


class Limits(NamedTuple):
    processes: int
    niceness: int
    """Much higher, and any other busy program on the host's laptop would starve the work."""
    jobs: int
    """Waiting or under way."""
    seconds: float
    """For one job, which includes the start of its process on a busy machine."""


_CORES: Final = os.cpu_count() or 1
LIMITS: Final = {
    Urgency.MOVE: Limits(min(max(1, _CORES // 2), 3), 1, 1024, 30),
    Urgency.HINT: Limits(1 + (_CORES >= 4), 2, 32, 30),
    Urgency.REVIEW: Limits(min(_CORES, 4), 6, 128, 60),
    Urgency.BULK: Limits(1, 6, 17, 180),
}

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Order:
    owner: str
    is_cancelled: bool = False

    def cancel(self) -> None:
        """A job that has begun runs on, since ending it would cost its process."""
        self.is_cancelled = True


class _Queue:
    """The jobs of one urgency."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.pool = ProcessPool(limits.processes, limits.jobs, limits.niceness)
        self.used_at: float | None = None
        """None while it has no process."""
        self._free = trio.Semaphore(limits.processes)
        self._counts = Counter[str]()
        self._turns: dict[str, trio.StrictFIFOLock] = {}
        self._jobs = 0

    def admit(self, owner: str) -> _Order:
        if self._counts[owner] >= SHARE:
            raise Refusal(ErrorCode.TOO_FAST, SHARE_USED)
        if self._jobs >= self.limits.jobs:
            raise Refusal(ErrorCode.BUSY, WORKERS_FULL)
        self._jobs += 1
        self._counts[owner] += 1
        self._turns.setdefault(owner, trio.StrictFIFOLock())
        return _Order(owner)

    async def run(self, order: _Order, job: Callable[[], _T]) -> _T | None:
        owner = order.owner
        try:
            async with self._turns[owner], self._free:
                return None if order.is_cancelled else await self.pool.run(self.limits.seconds, job)
        finally:
            self.used_at = trio.current_time()
            self._jobs -= 1
            self._counts[owner] -= 1
            if not self._counts[owner]:
                del self._counts[owner], self._turns[owner]


class SearchWorkers:
    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._queues = {urgency: _Queue(limits) for urgency, limits in LIMITS.items()}
        self.bulk = self._queues[Urgency.BULK].pool
        """For the work on replay files that has no owner."""

    def submit(
        self,
        urgency: Urgency,
        owner: str,
        job: Callable[[], _T],
        then: Callable[[_T | None, float], None],
    ) -> Cancel:
        queue = self._queues[urgency]
        order = queue.admit(owner)
        self._nursery.start_soon(_work, queue, order, job, then)
        return order.cancel

    def processes(self, urgency: Urgency) -> int:
        return LIMITS[urgency].processes

    def prepare(self, urgency: Urgency) -> None:
        queue = self._queues[urgency]
        if queue.used_at is None:
            for _ in range(queue.limits.processes):
                self._nursery.start_soon(_start_process, queue)
        queue.used_at = trio.current_time()

    async def end_idle_processes(self) -> None:
        while True:
            await trio.sleep(IDLE_SECONDS / 10)
            for queue in self._queues.values():
                if queue.used_at is None or trio.current_time() - queue.used_at >= IDLE_SECONDS:
                    queue.used_at = None
                    await queue.pool.end_idle()

    def close(self) -> None:
        """Call this once the nursery has ended."""
        for queue in self._queues.values():
            queue.pool.close()


async def _work(
    queue: _Queue, order: _Order, job: Callable[[], _T], then: Callable[[_T | None, float], None]
) -> None:
    answer = None
    try:
        answer = await queue.run(order, job)
    except (ProcessLost, JobTooSlow, PoolFull) as error:
        log.warning("a search failed: %r", error)
    except Exception:
        log.exception("a bug in the server spoiled a search")
    try:
        if not order.is_cancelled:
            then(answer, trio.current_time())
    except Exception:
        log.exception("a bug in the server lost the answer of a search")


async def _start_process(queue: _Queue) -> None:
    with suppress(ProcessLost, JobTooSlow, PoolFull):  # The first real job will say why.
        await queue.pool.run(queue.limits.seconds, _build_search_tables)


def _build_search_tables() -> None:
    for rules in ("classic", "modern"):
        BuiltIn(LEVELS[8], 0).choose(Game(rules))
