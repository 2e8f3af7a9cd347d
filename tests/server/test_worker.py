"""From a match's end to the disk, when the disk is slow, full or read-only, or the server dies."""

import errno
import threading
from functools import partial

import pytest
import trio

from tests.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.requests import FetchRankings, Join
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import compress
from tetris_core.replay.verify import verify
from tetris_server.storage import folder as folders
from tetris_server.storage.folder import open_folder
from tetris_server.storage.replay_cap import ReplayCap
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
    network.versus()[1].top_out()
    return network.archive.finished[0], streams[0]


def test_a_result_is_told_only_once_it_is_stored(network, slow_disk):
    ada, bob = network.versus()
    bob.top_out()
    network.run(2)
    assert not ada.match.end and ada.session.member.wins == 0
    slow_disk.pop()()
    network.run(0.05)
    assert ada.match.end and ada.match.saved.path and ada.session.member.wins == 1


def test_a_hung_disk_holds_a_result_back_for_five_seconds_at_most(network, slow_disk):
    ada, bob = network.versus()
    bob.top_out()
    network.run(5)
    assert ada.match.end and not ada.match.saved
    slow_disk.pop()()
    network.run(0.05)
    assert len(ada.received(events.End)) == len(ada.received(events.Saved)) == 1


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
        worker = StorageWorker(folder.replays, folder.database)
        worker.append(match.id, stream[:-5], print)
        worker.abandon(match.id)
        await worker.catch_up()
        worker.close()
    assert [path.name for path in folder.replays.folder.iterdir()] == [f"{match.id}.replay"]


async def test_every_job_is_answered_even_if_it_fails_or_its_answer_does(tmp_path, ended, caplog):
    answers, done = [], trio.Event()
    with open_folder(tmp_path) as folder:
        worker = StorageWorker(folder.replays, folder.database)
        folder.database.add = folder.database.rankings = None
        worker.finish(*ended, answers.append)
        worker.rankings(HISTORY, answers.append)
        worker.read("nothing", 0, lambda chunk: 1 / 0)
        worker.read("nothing", 0, lambda chunk: done.set())
        await done.wait()
        worker.close()
    assert "a bug" in answers[0].problem and answers[1] is None and worker.unstored == 0
    assert "ZeroDivisionError" in caplog.text


async def test_a_slow_query_delays_no_result(tmp_path, ended):
    stuck, answers = threading.Event(), []
    with open_folder(tmp_path) as folder:
        worker = StorageWorker(folder.replays, folder.database)
        folder.database.rankings = lambda query: stuck.wait(30)
        worker.rankings(HISTORY, answers.append)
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
        assert [(row.match, row.won) for row in folder.database.rankings(HISTORY)] == [
            (match.id, True)
        ]
        assert folder.replays.read(match.id, 0)


async def test_on_a_read_only_disk_the_server_starts_with_what_it_had(
    tmp_path, ended, monkeypatch, caplog
):
    def refuse(*call, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    (match, stream), answers = ended, []
    with open_folder(tmp_path) as folder:
        folder.database.claim("Ada", b"hers")
        server_id = folder.database.server_id
    monkeypatch.setattr(folders, "FileLock", refuse)
    with open_folder(tmp_path) as folder:
        assert (folder.database.server_id, folder.database.owners()) == (
            server_id,
            {"ada": b"hers"},
        )
        worker = StorageWorker(folder.replays, folder.database)
        worker.finish(match, stream, answers.append)
        await worker.catch_up()
        worker.close()
    assert "could not store the result" in answers[0].problem
    assert "results are not recorded" in caplog.text


def test_the_cap_removes_the_oldest_but_none_on_a_board_and_nothing_of_anyone_elses(tmp_path):
    def replay(day):
        path = tmp_path / f"203001{day:02}-000000-classic-00000000.replay"
        path.write_bytes(bytes(100))
        return path

    paths = [replay(day) for day in (4, 3, 2, 1)][::-1]
    (tmp_path / "my favourite.replay").write_bytes(bytes(1000))
    cap = ReplayCap(tmp_path, 430, lambda: {paths[0].stem})
    cap.enforce()
    assert all(path.exists() for path in paths)
    paths.append(replay(5))
    cap.add(paths[-1])
    assert [path.exists() for path in paths] == [True, False, True, True, True]
    ReplayCap(tmp_path, 1, lambda: {paths[0].stem}).enforce()
    assert {path.stem for path in tmp_path.iterdir()} == {paths[0].stem, "my favourite"}


def test_the_matches_on_boards_are_each_players_best_and_latest_rated(network):
    for keys in ("drop drop", "drop"):
        alone = network.solo(name="Cy")
        alone.press(keys)
        alone.session.leave()
        alone.wire.hang_up()
        network.run(0.1)
    pair = network.room("Ada", "Bob")
    for _ in range(2):
        network.start(pair)[0].press("down")
        pair[1].top_out()
    best, _, _, latest = (match.id for match in network.archive.finished)
    assert network.archive.database.matches_on_boards() == {best, latest}
