"""Rating again a step at a time, held against a history that needed no correction."""

import random
import shutil
import threading
from contextlib import closing
from datetime import datetime
from functools import partial

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from testbed.memory_archive import empty_registry
from tests.server.results import versus
from tetris_server.match.bests import Bests
from tetris_server.players.audit import AuditLog
from tetris_server.players.person import guest_id
from tetris_server.storage import worker as workers
from tetris_server.storage.database import database as databases
from tetris_server.storage.database.database import Database
from tetris_server.storage.folder import open_folder
from tetris_server.storage.rankings import rerating
from tetris_server.storage.rankings.corrections import set_voided
from tetris_server.storage.rankings.merges import Whole, refile
from tetris_server.storage.rankings.rerating import rate_some
from tetris_server.storage.result_store import ResultStore
from tetris_server.storage.worker import StorageWorker

NAMES = "ABCDEFGH"


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    monkeypatch.setattr(rerating, "SEATS_A_STEP", 4)


def stored(matches, merges=None):
    database = Database(None)
    database.write(partial(refile, merges=merges or {}))
    for match in matches:
        database.add(match)
    return database


def ratings(database):
    db = database.connection
    rivals = db.execute("SELECT player, rules, rival FROM rivals")
    return sorted(db.execute("SELECT * FROM ratings")), sorted(rivals)


def finish_rating(database):
    while database.write(rate_some):
        pass


def duels(count):
    chance = random.Random(0)
    return [versus(*chance.sample(NAMES, 2)) for _ in range(count)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_corrections_and_results_in_the_middle_of_the_work_end_with_the_right_ratings(seed):
    chance, matches, voided, merges = random.Random(seed), [], set(), {}
    database = stored([])
    for turn in range(150):
        choice = chance.random() if turn > 20 else 0
        if choice < 0.3:
            players = chance.sample(NAMES[: 4 + turn // 20], chance.choice([2, 2, 3]))
            matches.append(versus(*players))
            database.add(matches[-1])
        elif choice < 0.45:
            match = chance.choice(matches[-chance.choice([3, 99]) :]).id
            voided ^= {match}
            database.write(partial(set_voided, match=match, voided=match in voided))
        elif choice < 0.55:
            part, whole = guest_id(chance.choice("DEFG")), guest_id(chance.choice("AB"))
            if not merges.pop(part, None):
                merges[part] = Whole(whole, "")
            database.write(partial(refile, merges=merges))
        elif choice < 0.93:
            database.write(rate_some)
        else:
            finish_rating(database)
            counted = [it for it in matches if it.id not in voided]
            assert ratings(database) == ratings(stored(counted, merges))


def test_the_boards_keep_the_old_ratings_until_the_new_ones_are_whole():
    database = stored(matches := duels(20))
    before = ratings(database)
    database.write(partial(set_voided, match=matches[0].id, voided=True))
    steps = 0
    while ratings(database) == before:
        more, steps = database.write(rate_some), steps + 1
    assert (steps, more) == (9, False)
    assert ratings(database) == ratings(stored(matches[1:]))


def test_a_crash_after_any_step_ends_with_the_right_ratings(tmp_path):
    matches, crashes = duels(10), []
    with open_folder(tmp_path / "club") as folder:
        for match in matches[:-1]:
            folder.database.add(match)
        folder.database.write(partial(set_voided, match=matches[0].id, voided=True))
        while not crashes or folder.database.write(rate_some):
            crashes.append(shutil.copytree(folder.path, tmp_path / str(len(crashes))))
    assert len(crashes) == 4
    for crash in crashes:
        with open_folder(crash) as folder:
            folder.database.add(matches[-1])
            finish_rating(folder.database)
            assert ratings(folder.database) == ratings(stored(matches[1:]))


async def test_a_result_is_stored_before_the_rating_of_a_long_history_ends(tmp_path):
    *matches, latest = duels(40)
    done = []

    async def void():
        await store.set_voided(matches[0].id, True)
        done.append("voiding")

    with open_folder(tmp_path) as folder, closing(StorageWorker(folder)) as worker:
        store = ResultStore(worker, Bests(), empty_registry(), AuditLog(datetime.now))
        for match in matches:
            folder.database.add(match)
        async with trio.open_nursery() as voiding:
            voiding.start_soon(void)
            await trio.lowlevel.checkpoint()
            await worker.catch_up()
            await worker.catch_up()
            worker.finish(latest, b"", lambda _: done.append("result"))
        assert done == ["result", "voiding"]
        assert ratings(folder.database) == ratings(stored([*matches[1:], latest]))


async def test_purging_gives_way_to_a_result_and_is_done_afterwards(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "PURGE_PATIENCE_SECONDS", -1)
    monkeypatch.setattr(workers, "PURGE_RETRY_SECONDS", 0)
    monkeypatch.setattr(databases, "_INSTRUCTIONS_A_CHECK", 10)
    done, handed_in = [], threading.Event()
    with open_folder(tmp_path) as folder, closing(StorageWorker(folder)) as worker:
        purge = folder.database.purge

        def purge_after_the_result(must_give_way):
            handed_in.wait(10)
            done.append(purge(must_give_way))
            return done[-1]

        folder.database.purge = purge_after_the_result
        async with trio.open_nursery() as purging:
            purging.start_soon(worker.purge)
            await wait_all_tasks_blocked()
            worker.finish(versus("A", "B"), b"", lambda _: done.append("result"))
            handed_in.set()
    assert done[0] is False and sorted(done[1:], key=str) == [True, "result"]
