"""How long a result waits for the disk while the organiser corrects a long history.

    python -m benchmarks.server.correction_delays [--results N]

A rated duel ends every 200 ms, on the real storage threads, during each correction. The history is
the first release's, so the first two corrections have every duel rated again. The exit status is 1
if any result waits for more than a second.
"""

import argparse
import secrets
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import trio

from benchmarks.support.stored_history import REGULAR, REPLAY_BYTES, make_folder, rated_duel
from testbed.processes import load_average
from tetris_server.match.archive import Stored
from tetris_server.match.bests import Bests
from tetris_server.players.audit import AuditLog
from tetris_server.players.documents import Documents
from tetris_server.players.mentions import Mentions
from tetris_server.players.registry import Registry
from tetris_server.storage import forgotten
from tetris_server.storage.folder import Folder, open_folder
from tetris_server.storage.players import ids_named
from tetris_server.storage.result_store import ResultStore
from tetris_server.storage.worker import StorageWorker

MOST_SECONDS = 1.0
DUELS = 15
"""Duels go on for as long as this many take, so a correction that gives way to them can end."""
_SERIAL = count()


async def delays_during(
    correction: Callable[[], Awaitable[object]], worker: StorageWorker, ids: dict[str, str]
) -> tuple[list[float], float]:
    """Returns each result's wait, and how long the correction took."""
    waits: list[float] = []

    def note(since: float, stored: Stored) -> None:
        assert stored.problem is None
        waits.append(time.perf_counter() - since)

    async def play() -> None:
        for _ in range(DUELS):
            await trio.sleep(0.005)
            duel = rated_duel(next(_SERIAL), ids)
            worker.finish(duel, bytes(REPLAY_BYTES), partial(note, time.perf_counter()))
            await trio.sleep(0.195)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(play)
        began = time.perf_counter()
        await correction()
        took = time.perf_counter() - began
    await worker.catch_up()
    return waits, took


async def measure(folder: Folder) -> float:
    db = folder.database.connection
    (oldest,) = db.execute("SELECT match FROM rated_seats ORDER BY number LIMIT 1").fetchone()
    names = [REGULAR, *(f"Player {number}" for number in range(1, 401))]
    ids = dict(zip(names, ids_named(db, names), strict=True))
    with closing(StorageWorker(folder)) as worker:
        documents = Documents(folder.database.documents(), worker.save_document)
        registry = Registry(documents, secrets.randbits, datetime.now)
        results = ResultStore(worker, Bests(), registry, AuditLog(datetime.now))

        async def merge() -> None:
            part, whole = (registry.named(name) for name in ("Player 1", "Player 2"))
            assert part and whole
            registry.merge(part, whole)
            await results.follow_merges()

        async def forget() -> None:
            gone = [ids["Player 3"]]
            await worker.correct(partial(forgotten.anonymise, ids=gone, mentions=Mentions()))
            await worker.purge()

        print(f"{'':<28}{'takes, s':>10}{'median wait, ms':>18}{'longest, ms':>14}")
        longest = 0.0
        for name, correction in (
            ("nothing", trio.lowlevel.checkpoint),
            ("voiding the oldest duel", partial(results.set_voided, oldest, True)),
            ("merging two players", merge),
            ("forgetting a player", forget),
        ):
            waits, took = await delays_during(correction, worker, ids)
            median, longest = statistics.median(waits), max(longest, *waits)
            print(f"{name:<28}{took:>10.1f}{median * 1000:>18.0f}{max(waits) * 1000:>14.0f}")
    return longest


def main() -> int:
    parser = argparse.ArgumentParser(description="Time results during corrections.")
    parser.add_argument("--results", type=int, default=100_000)
    results = parser.parse_args().results
    with TemporaryDirectory(prefix="tetris-bench-") as scratch:
        make_folder(Path(scratch), results, 0, results // 20)
        with open_folder(Path(scratch)) as folder:
            longest = trio.run(measure, folder)
    print(load_average())
    return 0 if longest <= MOST_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
