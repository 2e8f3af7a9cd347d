"""Other processes, for work that would delay a tick even from a thread.

They are started when first needed, by spawning, so they share no socket or lock with the server.
Each ends as soon as the server does, however that happens.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final, TypeVar, TypeVarTuple, cast

import trio

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")

_NICENESS: Final = 5


class PoolFull(Exception):
    """As many jobs are waiting as may."""


class JobTooSlow(Exception):
    """The job ran out of time, and its process was ended."""


class ProcessLost(Exception):
    """The job's process could not be started, or ended before it answered."""


class ProcessPool:
    def __init__(self, processes: int = 1, waiting: int = 16) -> None:
        self._turns = trio.CapacityLimiter(processes)
        self._most_jobs = processes + waiting
        self._jobs = 0
        self._idle: list[_Worker] = []

    async def run(
        self, seconds: float, job: Callable[[*_Arguments], _T], *arguments: *_Arguments
    ) -> _T:
        """Wait for a turn, and then return or raise what the job does within `seconds`.

        The job, its arguments and its answer are pickled. Cancelling this ends the job.
        """
        if self._jobs == self._most_jobs:
            raise PoolFull
        self._jobs += 1
        try:
            async with self._turns:
                worker = self._take_worker()
                try:
                    answer, error = await trio.to_thread.run_sync(
                        worker.call, seconds, job, arguments, abandon_on_cancel=True
                    )
                except BaseException:
                    worker.stop()
                    raise
                self._idle.append(worker)
        finally:
            self._jobs -= 1
        if error:
            raise error
        return cast(_T, answer)

    def close(self) -> None:
        """Call it once every `run` has returned or been cancelled."""
        while self._idle:
            self._idle.pop().stop()

    def _take_worker(self) -> "_Worker":
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
        return _Worker()


class _Worker:
    def __init__(self) -> None:
        self._process: multiprocessing.process.BaseProcess | None = None
        self._stopped = False

    @property
    def alive(self) -> bool:
        return self._process is not None and self._process.is_alive()

    def call(
        self, seconds: float, job: Callable[..., object], arguments: tuple[Any, ...]
    ) -> tuple[object, Exception | None]:
        """This blocks, as starting a process does, so it belongs on a thread."""
        try:
            if self._process is None:
                self._start()
            self._pipe.send((job, arguments))
            if not self._pipe.poll(seconds):
                raise JobTooSlow
            return cast(tuple[object, Exception | None], self._pipe.recv())
        except (EOFError, OSError) as error:
            raise ProcessLost(str(error) or "it ended") from None

    def stop(self) -> None:
        self._stopped = True
        if self._process:
            self._process.kill()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
        self._process = process
        if self._stopped:  # The job was cancelled while there was no process to end.
            process.kill()


def _work(pipe: "Connection") -> None:
    # Ctrl+C reaches every process of a terminal, and it is the server that acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(
    job: Callable[..., object], arguments: tuple[Any, ...]
) -> tuple[object, Exception | None]:
    try:
        return job(*arguments), None
    except Exception as error:
        return None, error


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
