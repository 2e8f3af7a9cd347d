"""Working out tournaments' formats away from the ticks.

A small job is done on a thread. A large one would compete with the ticks for the interpreter even
there, so it goes to another process, and travels both ways in pieces with ticks between them.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from math import inf
from typing import Any, Final

import trio
from msgspec import msgpack, structs

from tetris_core.child_process import ProcessLost
from tetris_server.process_pool import ProcessPool
from tetris_server.tournament.formats import FormatJob, work_out
from tetris_server.tournament.log import LateEntry, LogEntry, SetResult
from tetris_server.tournament.results import Format, Pairing, Plan, Progress, Slot
from tetris_server.tournament.runner import Then
from tetris_server.tournament.tournaments import MAX_TOURNAMENTS

JOB_SECONDS: Final = 120

_MOST_ON_A_THREAD: Final[dict[Format, int]] = {
    "knockout": 128,
    "double": 64,
    "round_robin": 16,
    "swiss": 0,  # Even importing its matching library takes many ticks.
    "arena": 256,
    "sprint": 256,
}
"""Entrants. Each of these makes about 128 sets."""
_LONGEST_LOG_ON_A_THREAD: Final = 300
_PIECE: Final = 500
_LONG_PARTS: Final = {"decided": SetResult, "bracket": Slot}

log = logging.getLogger(__name__)


def is_large(job: FormatJob) -> bool:
    if len(job.log) > _LONGEST_LOG_ON_A_THREAD:
        return True
    entrants = job.plan.seeded + sum(isinstance(it, LateEntry) for it in job.log)
    return entrants > _MOST_ON_A_THREAD[job.plan.format]


class FormatWorker:
    def __init__(self) -> None:
        # A tournament has one job at a time, so there are never many.
        self._submitted, self._jobs = trio.open_memory_channel[tuple[FormatJob, Then]](inf)
        # In the replay viewer's pool, a tournament could wait behind long replays.
        self._pool = ProcessPool(waiting=2 * MAX_TOURNAMENTS)

    def submit(self, job: FormatJob, then: Then) -> None:
        """`then` is called on trio's thread whatever happens, with None after a bug."""
        self._submitted.send_nowait((job, then))

    async def run(self, wake: Callable[[], None]) -> None:
        """`wake` is the ticker's, which has the new pairs to seat."""
        with closing(self._pool):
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
            then(progress, trio.current_time())
        except Exception:
            log.exception("a bug in the server kept a tournament from going on")
        wake()

    async def _work_out(self, job: FormatJob) -> Progress:
        if is_large(job):
            try:
                return await self._in_another_process(job)
            except ProcessLost as error:
                log.warning("a tournament is worked out on a thread: its process failed: %s", error)
        return await trio.to_thread.run_sync(job, abandon_on_cancel=True)

    async def _in_another_process(self, job: FormatJob) -> Progress:
        entries = []
        for piece in _encoded(job.log):
            entries.append(piece)
            await trio.lowlevel.checkpoint()
        short, long = await self._pool.run(
            JOB_SECONDS, _work_out_encoded, job.plan, entries, job.begun
        )
        parts: dict[str, Any] = {}
        for (name, kind), pieces in zip(_LONG_PARTS.items(), long, strict=True):
            items = []
            for piece in pieces:
                items += _decoded(piece, kind)
                await trio.lowlevel.checkpoint()
            parts[name] = tuple(items)
        return structs.replace(msgpack.decode(short, type=Progress), **parts)


def _work_out_encoded(
    plan: Plan, entries: list[bytes], begun: Sequence[Pairing]
) -> tuple[bytes, list[list[bytes]]]:
    progress = work_out(plan, [it for piece in entries for it in _decoded(piece, LogEntry)], begun)
    short = structs.replace(progress, decided=(), bracket=())
    return msgpack.encode(short), [list(_encoded(getattr(progress, it))) for it in _LONG_PARTS]


def _encoded(items: Sequence[object]) -> Iterator[bytes]:
    return (msgpack.encode(items[at : at + _PIECE]) for at in range(0, len(items), _PIECE))


def _decoded(piece: bytes, kind: Any) -> list[Any]:
    return msgpack.decode(piece, type=list[kind])
