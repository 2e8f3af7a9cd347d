"""From a match's end to the disk, when the disk is slow, full or read-only, or the server dies."""

import dataclasses
import errno
import shutil
import sys
import threading
from contextlib import closing, contextmanager
from functools import partial

import pytest
import trio

from testbed.memory_archive import history_of, store_player, stored_names
from testbed.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.requests import FetchRankings, Join
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import compress
from tetris_core.replay.verify import verify
from tetris_server.match.archive import StorageProblem, Stored
from tetris_server.players.person import guest_id
from tetris_server.storage import folder as folders
from tetris_server.storage import worker as workers
from tetris_server.storage import writer
from tetris_server.storage.database.database import Database
from tetris_server.storage.faults import FolderInUse
from tetris_server.storage.folder import open_folder
from tetris_server.storage.worker import StorageWorker

HISTORY = FetchRankings("history", name="Ada")


@pytest.fixture
def slow_disk(network):
    """Each result waits here until the test calls it."""
    waiting, finish = [], network.archive.finish
    network.archive.finish = lambda *call: waiting.append(partial(finish, *call))
    return waiting


@pytest.fixture
def ended():
    """A match's result, and its whole stream."""
    network, streams = Network(), []
    finish = network.archive.finish
    network.archive.finish = lambda *call: (streams.append(call[1]), finish(*call))
    network.contested()[1].top_out()
    players = guest_id("Ada"), guest_id("Bob")
    return dataclasses.replace(network.archive.finished[0], players=players), streams[0]


def test_a_result_is_told_only_once_it_is_stored(network, slow_disk):
    ada, bob = network.versus()
    bob.top_out()
    network.run(2)
    assert not ada.match.end and ada.session.member.wins == 0
    slow_disk.pop()()
    network.run(0.05)
    assert ada.match.end and ada.match.saved.path and ada.session.member.wins == 1


def test_a_hung_disk_holds_a_result_back_for_five_seconds_at_most(network, slow_disk):
    ada, bob = network.contested()
    bob.top_out()
    network.run(5)
    assert ada.match.end and not ada.match.saved
    assert not ada.match.end.ranked and ada.match.eligibility.phrase.code == "unranked_yet"
    slow_disk.pop()()
    network.run(0.05)
    assert len(ada.received(events.End)) == len(ada.received(events.Saved)) == 1
    assert ada.match.eligibility.ranked and network.archive.finished[0].ranked


@pytest.mark.parametrize(("fate", "code"), [("waiting", "unranked_yet"), ("lost", "unranked_lost")])
def test_a_result_that_the_disk_refuses_is_not_called_ranked(network, fate, code):
    network.archive.finish = lambda match, stream, then: then(Stored(None, None, fate))
    ada, bob = network.contested()
    assert ada.match.eligibility.ranked
    bob.top_out()
    network.run(0.1)
    assert not ada.match.end.ranked and ada.match.eligibility.phrase.code == code


def test_players_and_late_spectators_hear_that_a_match_is_not_recorded(network):
    failures, append = [], network.archive.append
    network.archive.append = lambda *call: (failures.append(call[2]), append(*call))
    ada, bob = network.versus()
    failures[0]("No space left on device")
    cy = network.join("Cy")
    assert cy.ask(Join("club")) == "not_recorded"
    assert [client.match.recorded for client in (ada, bob, cy)] == [False] * 3
    assert ada.session.refusal.message.endswith("recorded: No space left on device.")
    assert ada.running


def test_what_a_bug_stops_is_kept_as_an_incomplete_replay():
    network = Network()
    ada = network.solo()
    ada.press("drop left drop", gap=0.1)
    network.live_match(ada).advance = None
    network.run(1)
    verdict = verify(Replay.from_bytes(compress(network.archive.abandoned[0])))
    assert (verdict.status, verdict.match.games[0].pieces) == ("incomplete", 2)


async def test_the_worker_repacks_an_abandoned_match_at_once(tmp_path, ended):
    match, stream = ended
    with open_folder(tmp_path) as folder:
        worker = StorageWorker(folder)
        worker.append(match.id, stream[:-5], print)
        worker.abandon(match.id)
        await worker.catch_up()
        worker.close()
    assert [path.name for path in folder.replays.folder.iterdir()] == [f"{match.id}.replay"]


async def test_every_job_is_answered_even_if_it_fails_or_its_answer_does(tmp_path, ended, caplog):
    answers, done = [], trio.Event()
    with open_folder(tmp_path) as folder:
        worker = StorageWorker(folder)
        folder.database.add = folder.database.rankings = None
        worker.finish(*ended, answers.append)
        worker.rankings(HISTORY, guest_id("Ada"), (), answers.append)
        worker.read("nothing", 0, lambda chunk: 1 / 0)
        worker.read("nothing", 0, lambda chunk: done.set())
        await done.wait()
        worker.close()
    assert "a bug" in answers[0].problem and answers[1] is None and worker.unstored == 0
    assert "ZeroDivisionError" in caplog.text


async def test_a_slow_query_delays_no_result(tmp_path, ended):
    stuck, answers = threading.Event(), []
    with open_folder(tmp_path) as folder:
        worker = StorageWorker(folder)
        folder.database.rankings = lambda *_: stuck.wait(30)
        worker.rankings(HISTORY, guest_id("Ada"), (), answers.append)
        worker.finish(*ended, answers.append)
        await worker.catch_up()
        assert [answer.problem for answer in answers] == [None]
        stuck.set()
        worker.close()


@pytest.mark.parametrize("stored_before", [False, True])
def test_a_crash_between_the_replay_and_the_database_leaves_them_agreeing(
    tmp_path, ended, stored_before
):
    match, stream = ended
    with open_folder(tmp_path) as folder:
        folder.replays.append(match.id, stream)
        if stored_before:
            folder.database.add(match)
    with open_folder(tmp_path) as folder:
        assert [(row.match, row.won) for row in history_of(folder.database, "Ada")] == [
            (match.id, True)
        ]
        assert folder.replays.read(match.id, 0)


@contextmanager
def working(path):
    with open_folder(path) as folder, closing(StorageWorker(folder)) as worker:
        yield folder, worker


async def store(worker, match, stream):
    answers = []
    worker.finish(match, stream, answers.append)
    await worker.catch_up()
    return answers[0]


def refuse(code):
    def raise_it(*call, **options):
        raise OSError(code, "it is out of order")

    return raise_it


def after_a_kill(path, tmp_path):
    """What a start would find if the server were killed now."""
    return open_folder(shutil.copytree(path, tmp_path / "killed"))


@pytest.mark.parametrize("had_database", [True, False])
async def test_a_server_that_starts_on_a_read_only_disk_stores_everything_once_it_can(
    tmp_path, ended, monkeypatch, caplog, had_database
):
    known = ["Ada"] if had_database else []
    if had_database:
        with open_folder(tmp_path) as folder:
            store_player(folder.database, "Ada")
    monkeypatch.setattr(folders, "FileLock", refuse(errno.EROFS))
    with working(tmp_path) as (folder, worker):
        server_id = folder.database.server_id
        assert stored_names(folder.database) == known
        assert worker.problem is StorageProblem.DISK_UNWRITABLE
        store_player(worker, "Bob")
        assert "could not store the result yet" in (await store(worker, *ended)).problem
        monkeypatch.undo()
        await worker.maintain()
        assert worker.problem is None
    assert caplog.text.count("cannot store results") == 1
    with open_folder(tmp_path) as folder:
        assert folder.database.server_id == server_id
        assert stored_names(folder.database) == [*known, "Bob"]
        assert len(history_of(folder.database, "Ada")) == 1


@pytest.mark.parametrize("shut_down_at_once", [False, True])
async def test_names_results_and_replays_that_a_full_disk_refused_are_written_later(
    tmp_path, ended, monkeypatch, shut_down_at_once
):
    match, stream = ended
    with working(tmp_path) as (folder, worker):
        db = folder.database.connection
        db.execute("PRAGMA max_page_count = 1")
        monkeypatch.setattr("os.fsync", refuse(errno.ENOSPC))
        for number in range(200):  # They fill the room that is left in the table's page.
            store_player(worker, f"Player {number}")
        stored = await store(worker, match, stream)
        assert stored.path is None and "result yet" in stored.problem
        await worker.maintain()
        assert worker.problem is StorageProblem.DISK_FULL and stored.result == "waiting"
        assert worker.warning.code == "warning_disk_full"
        await worker.catch_up()
        db.execute("PRAGMA max_page_count = 1000000")
        monkeypatch.undo()
        if not shut_down_at_once:
            await worker.maintain()
            assert worker.problem is worker.warning is None and folder.replays.read(match.id, 0)
    with open_folder(tmp_path) as folder:
        assert len(stored_names(folder.database)) == 200
        assert [row.games for row in folder.database.rankings(FetchRankings("ratings"))] == [1, 1]
        assert folder.replays.read(match.id, 0).data == compress(stream)


async def test_the_organiser_is_warned_of_a_disk_that_is_nearly_full_or_refuses_replays_or_hangs(
    tmp_path, ended, monkeypatch
):
    match, stream = ended
    with working(tmp_path) as (folder, worker):
        monkeypatch.setattr(writer, "LOW_SPACE_BYTES", 2**62)
        await worker.maintain()
        assert worker.warning.code == "warning_disk_nearly_full"
        monkeypatch.setattr("os.fsync", refuse(errno.ENOSPC))
        await store(worker, match, stream)
        assert worker.warning.code == "warning_disk_full" and not worker.problem
        monkeypatch.undo()
        await worker.maintain()
        assert worker.warning is None
        monkeypatch.setattr(workers, "SLOW_SECONDS", -1)
        warnings = []
        folder.database.add = lambda *_: warnings.append(worker.warning.code)
        await store(worker, match, stream)
        assert (warnings, worker.warning) == (["warning_disk_slow"], None)


async def test_only_so_much_waits_in_memory_and_players_hear_which(tmp_path, ended, monkeypatch):
    match, stream = ended
    monkeypatch.setattr(writer, "MAX_WAITING_RESULTS", 1)
    monkeypatch.setattr(writer, "MAX_WAITING_REPLAY_BYTES", len(stream))
    with working(tmp_path) as (folder, worker):
        monkeypatch.setattr(folder.database, "add", refuse(errno.ENOSPC))
        monkeypatch.setattr("os.fsync", refuse(errno.ENOSPC))
        later = dataclasses.replace(match, id=match.id[:-8] + "00000000")
        problems = [(await store(worker, each, stream)).problem for each in (match, later)]
        assert [(text.count("could not"), text.count(" yet")) for text in problems] == [
            (2, 2),
            (2, 0),
        ]
        monkeypatch.undo()
        await worker.maintain()
        assert [row.match for row in history_of(folder.database, "Ada")] == [match.id]


async def test_a_result_that_can_never_be_stored_holds_up_no_other(tmp_path, ended):
    match, stream = ended
    with working(tmp_path) as (folder, worker):
        broken = dataclasses.replace(match, counts=())
        assert "a bug" in (await store(worker, broken, stream)).problem
        assert (await store(worker, match, stream)).problem is None
        assert len(history_of(folder.database, "Ada")) == 1


async def test_a_part_that_cannot_be_written_is_reported_once(tmp_path, ended, monkeypatch):
    (match, stream), reasons = ended, []
    with working(tmp_path) as (folder, worker):
        monkeypatch.setattr(folder.replays, "append", refuse(errno.ENOSPC))
        for part in (stream[:100], stream[100:]):
            worker.append(match.id, part, reasons.append)
        assert (await store(worker, match, stream)).problem is None
    assert reasons == ["it is out of order"]


needs_unlink = pytest.mark.skipif(sys.platform == "win32", reason="open files cannot be deleted")


@needs_unlink
@pytest.mark.parametrize("pattern", ["replays", "*.db", "*.db-wal", "*.db-shm", "*.db*", "*", "."])
async def test_whatever_is_deleted_under_it_what_it_calls_saved_is_saved(tmp_path, ended, pattern):
    (match, stream), club, reasons = ended, tmp_path / "club", []
    with working(club) as (folder, worker):
        store_player(worker, "Ada")
        await store(worker, dataclasses.replace(match, id=match.id[:-8] + "00000000"), stream)
        worker.append(match.id, stream[:100], reasons.append)
        await worker.catch_up()
        await worker.catch_up()
        for path in [club] if pattern == "." else list(club.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        worker.append(match.id, stream[100:], reasons.append)
        assert (await store(worker, match, stream)).problem is None and not reasons
        assert len(history_of(folder.database, "Ada")) == 2
        with pytest.raises(FolderInUse), open_folder(club):
            pass
        with after_a_kill(club, tmp_path) as found:
            assert found.database.server_id == folder.database.server_id
            assert stored_names(found.database) == ["Ada"]
            assert len(history_of(found.database, "Ada")) == 2
            assert found.replays.read(match.id, 0).data == compress(stream)


@needs_unlink
async def test_a_database_that_is_swapped_under_it_is_left_whole_and_results_are_not_called_saved(
    tmp_path, ended, caplog
):
    club = tmp_path / "club"
    with closing(Database(tmp_path / "other.db")) as other:
        store_player(other, "Cy")
    with working(club) as (_, worker):
        store_player(worker, "Ada")
        await worker.catch_up()
        (tmp_path / "other.db").replace(club / "tetris-server.db")
        assert "could not store the result" in (await store(worker, *ended)).problem
        assert worker.problem and "restart the server" in caplog.text
    assert "never stored: 1 results" in caplog.text
    with open_folder(club) as folder:
        assert stored_names(folder.database) == ["Cy"]


async def test_damage_that_is_found_while_it_runs_names_the_file_and_the_backup(
    tmp_path, ended, caplog
):
    file = tmp_path / "tetris-server.db"
    with working(tmp_path) as (folder, worker):
        db = folder.database.connection
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'matches'").fetchone()
        with file.open("r+b") as database:
            database.seek((page - 1) * 4096)
            database.write(bytes(4096))
        db.execute("PRAGMA shrink_memory")
        assert "could not store the result" in (await store(worker, *ended)).problem
        assert worker.problem is StorageProblem.DATABASE_DAMAGED
    assert str(file) in caplog.text and "--backup" in caplog.text
