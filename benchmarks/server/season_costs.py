"""Whether a crowd that asks for the season's table delays a tick or a result.

    python -m benchmarks.server.season_costs [--results N] [--phones N]

The real hub, storage threads and season worker run on a folder of N results, spread over ten rooms
and an evening for every 200 results, all in one season. Each phone asks every five seconds, and a
result is stored every half second, so every reading of the table finds something new. Near the end
a voiding has everything read again. A task that wakes 60 times a second stands for the ticks. The
control is the same with nobody asking.
"""

import argparse
import gc
import sqlite3
import statistics
import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import trio

from benchmarks.support.stored_history import make_folder
from testbed.network import Network
from testbed.processes import load_average
from tetris_core.engine.result import Result, Standing
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts
from tetris_core.replay.records import Header, Participant
from tetris_server.match.archive import FinishedMatch
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.season_worker import SeasonWorker
from tetris_server.storage.folder import DATABASE, Folder, open_folder
from tetris_server.storage.rankings.corrections import set_voided
from tetris_server.storage.reports.points import Wanted
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.season_store import SeasonStore
from tetris_server.storage.worker import StorageWorker

SECONDS, ASK_EVERY, TICK = 10, 5, 1 / 60
_SPREAD = """
    UPDATE matches SET room = 'room ' || rowid % 10, room_key = 'room ' || rowid % 10,
    date = strftime('%Y-%m-%dT%H:%M:%S+00:00', 1.5e9 + rowid / 200 * 86400 + rowid % 200 * 30,
                    'unixepoch')
"""
_SERIAL = count()


class Phone:
    """A transport that notes how long each answer took."""

    backlog = 0

    def __init__(self, waits: list[float]) -> None:
        self.asked, self._waits = 0.0, waits

    def send(self, data: bytes) -> None:
        self._waits.append(time.perf_counter() - self.asked)

    def close(self) -> None:
        pass


def duel(ids: tuple[str, ...]) -> FinishedMatch:
    now, players = datetime.now(UTC), (Participant("A"), Participant("B"))
    header = Header.of(Setup.newest("classic", seats=2), 1, players, now.isoformat("T", "seconds"))
    result = Result(600, (0,), tuple(Standing(n, "topped_out", 0, 0, 9, 600) for n in (1, 2)))
    id = f"20300101-{next(_SERIAL):06}-classic-00000000"
    return FinishedMatch(id, header, result, (Counts(), Counts()), True, False, ids, room="Club")


def show(name: str, seconds: list[float]) -> None:
    if seconds:
        figures = (
            statistics.median(seconds),
            sorted(seconds)[len(seconds) * 99 // 100],
            max(seconds),
        )
        print(f"  {name:<28}{len(seconds):>7}", *(f"{1000 * it:>9.1f}" for it in figures))


async def measure(folder: Folder, phones: int) -> None:
    hub, rows = Network().hub, folder.database.connection.execute("SELECT player FROM ratings")
    ids = [id for (id,) in rows]
    late, stored, waits = list[float](), list[float](), list[float]()

    async def tick() -> None:
        while True:
            due = trio.current_time() + TICK
            await trio.sleep_until(due)
            late.append(trio.current_time() - due)

    async def store_results() -> None:
        while True:
            began = time.perf_counter()
            worker.finish(
                duel(tuple(ids[:2])), b"",
                lambda _, began=began: stored.append(time.perf_counter() - began),
            )  # fmt: skip
            await trio.sleep(0.5)

    async def ask(number: int) -> None:
        player = Player.absent(Person(ids[number % len(ids)], "Phone"), bot=False)
        player.transport = phone = Phone(waits)
        while True:
            phone.asked = time.perf_counter()
            hub.season_askers.add(player)
            await trio.sleep(ASK_EVERY)

    gc.freeze()
    with closing(StorageWorker(folder)) as worker:
        store = SeasonStore(worker, hub.seasons, hub.final_places)
        async with trio.open_nursery() as running:
            running.start_soon(tick)
            running.start_soon(store_results)
            if phones:
                began = time.perf_counter()
                table = await store.table(Wanted(Selection(), 1))
                show("the first reading", [time.perf_counter() - began])
                print(f"  ({len(table.totals):,} players in {len(table.events):,} events)")
                del table
                running.start_soon(SeasonWorker(hub, store).run)
            began = trio.current_time()
            for number in range(phones):
                running.start_soon(ask, number)
                await trio.sleep_until(began + ASK_EVERY * number / phones)
            await trio.sleep(SECONDS)
            query = "SELECT max(id) FROM matches"
            (match,) = await worker.look_up(lambda db: db.execute(query).fetchone())
            await worker.correct(lambda db: set_voided(db, match, True))
            await trio.sleep(ASK_EVERY)
            running.cancel_scope.cancel()
        await worker.catch_up()
    show("a tick is late by", late)
    show("a result is stored in", stored)
    show("a phone is answered in", waits)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time ticks while a crowd asks for the points.")
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--phones", type=int, default=1000)
    arguments = parser.parse_args()
    with TemporaryDirectory(prefix="tetris-bench-") as scratch:
        path = Path(scratch)
        make_folder(path, arguments.results, 0, arguments.results // 20)
        with open_folder(path), closing(sqlite3.connect(path / DATABASE)) as db, db:
            db.execute(_SPREAD)
        print(f"{'milliseconds':<30}{'count':>7}{'median':>10}{'99%':>10}{'worst':>10}")
        for phones in (0, arguments.phones):
            print(f"{phones:,} phones")
            with open_folder(path) as folder:
                trio.run(measure, folder, phones)
    print(load_average())


if __name__ == "__main__":
    main()
