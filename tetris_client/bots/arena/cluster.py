"""Running many independent calls on a Dask cluster. It needs the `cluster` extra.

Calls and their results travel as bytes, so the scheduler needs none of this project, and a worker
that lacks it can say so.
"""

import asyncio
import hashlib
import importlib.util
import logging
import pickle
import queue
import re
import time
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Final, TypeVar

from tetris_client.bots.arena.sources import PACKAGES
from tetris_client.bots.runners.bot import CannotStart, quoted

CONNECT_SECONDS: Final = 5
EMPTY_SECONDS: Final = 20
"""How long a cluster may be without workers, as one is that starts or replaces them."""

_POLL_SECONDS: Final = 0.5
_ANSWER_SECONDS: Final = 30
_SPARE_CALLS: Final = 32
"""So many wait on the scheduler, so that a worker that joins has work and none goes idle."""
_TRIES: Final = 3
"""The scheduler itself gives up on a call after it has lost a few workers."""
_ADDRESS: Final = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\da-fA-F:.]+\]):(?P<port>\d{1,5})")

_T = TypeVar("_T")
_R = TypeVar("_R")


class ClusterError(Exception):
    """The text is a whole sentence, and safe to print."""


def run_all(
    address: str,
    function: Callable[[_T], _R],
    items: Iterable[_T],
    on_notice: Callable[[str], None],
    jobs: int | None = None,
) -> Generator[tuple[int, _R], None, None]:
    """Yield each item's index and result as it ends. Raises `ClusterError` and `CannotStart`.

    A call whose worker is lost is made again on another, and still yields once. Closing the
    iterator cancels the calls that have not begun.
    """
    with _connected(address) as client:
        import cloudpickle  # type: ignore[import-untyped]
        from distributed import KilledWorker

        entry, code, monitor = _entry(), fingerprint(), _WorkerMonitor(client, on_notice)
        ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        running: dict[str, tuple[Any, int, _T]] = {}
        waiting, tries = enumerate(items), Counter[int]()

        def submit(index: int, item: _T) -> None:
            call = cloudpickle.dumps((function, item))
            future = client.submit(entry, code, call, pure=False, priority=-index)
            running[future.key] = future, index, item
            future.add_done_callback(ended.put)

        while True:
            room = (jobs or 2 * monitor.threads + _SPARE_CALLS) - len(running)
            for index, item in islice(waiting, max(0, room)):
                submit(index, item)
            if not running:
                return
            future, index, item = running.pop(monitor.next_of(ended).key)
            try:
                outcome = future.result(timeout=_ANSWER_SECONDS)
            except (KilledWorker, TimeoutError):  # A result can be lost with its worker.
                tries[index] += 1
                if tries[index] == _TRIES:
                    raise ClusterError("the cluster keeps losing its workers.") from None
                submit(index, item)
            except Exception:
                monitor.check()  # A lost scheduler shows only as a cancelled call.
                raise
            else:
                yield index, _unpack(outcome)


@cache
def fingerprint() -> str:
    """Of this project's code. Two checkouts can have one version number and play differently."""
    digest = hashlib.sha256()
    for package in PACKAGES:
        spec = importlib.util.find_spec(package)
        assert spec and spec.origin
        for path in sorted(Path(spec.origin).parent.rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


def _entry() -> Callable[[str, bytes], bytes | str]:
    """What a worker runs. Being local, it is sent whole, and runs whatever the worker has."""

    def tetris(code: str, call: bytes) -> bytes | str:
        try:
            from tetris_client.bots.arena.cluster import fingerprint, serve
        except ImportError:
            return "lacks this game, or has an older release of it"
        return serve(call) if fingerprint() == code else "has another version of this game"

    return tetris


def serve(call: bytes) -> bytes:
    function, item = pickle.loads(call)
    try:
        return pickle.dumps(function(item))
    except CannotStart as error:
        return pickle.dumps(CannotStart(f"on a worker of the cluster, {error}"))


def _unpack(outcome: bytes | str) -> Any:
    if isinstance(outcome, str):
        raise ClusterError(f"a worker {quoted(outcome)}: install the same one on every machine.")
    result = pickle.loads(outcome)
    if isinstance(result, CannotStart):
        raise result
    return result


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    # Given no address, or an `inproc` one, Dask would start or look for a cluster in this process,
    # and learn the machine's address by aiming a socket at a public one.
    form = _ADDRESS.fullmatch(address)
    if not form or not 0 < int(form["port"]) < 1 << 16:
        raise ClusterError(f'"{quoted(address)}" is not an address: give tcp://HOST:PORT.')
    try:
        import distributed
    except ImportError:
        raise ClusterError('a cluster needs Dask: run pip install ".[cluster]".') from None
    for logger in ("distributed", "distributed.client"):  # What matters is raised as well.
        logging.getLogger(logger).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="distributed")
    try:
        with ThreadPoolExecutor(1) as thread:  # The caller's thread may have an event loop.
            thread.submit(asyncio.run, asyncio.wait_for(_greet(address), CONNECT_SECONDS)).result()
        client: Any = distributed.Client(  # type: ignore[no-untyped-call]
            address, timeout=2 * CONNECT_SECONDS, set_as_default=False
        )
    except Exception as error:
        reason = "" if isinstance(error, OSError) else f" ({quoted(repr(error))})"
        raise ClusterError(f"no Dask scheduler answers at {address}{reason}.") from None
    try:
        _check_versions(client.get_versions())
        yield client
    except (ClusterError, CannotStart):
        raise
    except Exception as error:
        reason = quoted(f"{type(error).__name__}: {error}")
        raise ClusterError(f"the cluster failed: {reason}") from None
    finally:
        client.close(timeout=CONNECT_SECONDS)


async def _greet(address: str) -> None:
    """Dask's client would wait for ever on some other server that accepts it and says nothing."""
    from distributed import Security
    from distributed.comm.core import connect

    security: Any = Security()  # type: ignore[no-untyped-call]
    options = security.get_connection_args("client")
    link = await connect(address, **options)  # type: ignore[no-untyped-call]
    await link.close()


def _check_versions(versions: dict[str, Any]) -> None:
    """Dask sends code as Python's own bytecode, and its protocol changes between releases."""

    def describe(machine: dict[str, Any]) -> str:
        packages = machine["packages"]
        python = ".".join(packages["python"].split(".")[:2])
        return quoted(f"Python {python} and distributed {packages['distributed']}")

    ours = describe(versions["client"])
    others = {"the scheduler": versions["scheduler"]}
    others |= {f"the worker {quoted(name)}": it for name, it in versions["workers"].items()}
    for name, machine in others.items():
        if "packages" in machine and describe(machine) != ours:
            raise ClusterError(f"{name} has {describe(machine)}, and this machine has {ours}.")


class _WorkerMonitor:
    """Dask would wait for ever on a cluster that has no workers."""

    def __init__(self, client: Any, on_notice: Callable[[str], None]) -> None:
        self._client = client
        self._on_notice = on_notice
        self._empty_since: float | None = None
        self._checked_at = time.monotonic()
        self.threads = 0
        """How many calls the workers can make at once."""

    def next_of(self, ended: queue.SimpleQueue[_T]) -> _T:
        while True:
            if time.monotonic() - self._checked_at >= _POLL_SECONDS:
                self.check()
            with suppress(queue.Empty):
                return ended.get(timeout=_POLL_SECONDS)

    def check(self) -> None:
        try:
            workers = self._client.nthreads(callback_timeout=_ANSWER_SECONDS)
        except Exception:
            raise ClusterError("the connection to the cluster's scheduler was lost.") from None
        self.threads, self._checked_at = sum(workers.values()), time.monotonic()
        if workers:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = time.monotonic()
            self._on_notice(f"The cluster has no workers. Waiting {EMPTY_SECONDS} seconds for one.")
        elif time.monotonic() - self._empty_since > EMPTY_SECONDS:
            raise ClusterError("the cluster has no workers.")
