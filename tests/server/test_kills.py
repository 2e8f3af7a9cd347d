"""A server that is killed at each point on a round's way to the disk, and starts again."""

import errno
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from testbed.network import Network
from tests.server.results import versus
from tests.tournament.test_running import cup, enter
from tetris_core.protocol.requests import Configure, Join
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify
from tetris_server.organiser.rooms import Rooms
from tetris_server.storage import folder as folders
from tetris_server.storage.folder import DATABASE, JOURNAL, open_folder
from tetris_server.storage.startup import read_startup_state
from tetris_server.storage.worker import StorageWorker


class DiskNetwork(Network):
    """Whatever it saves also goes to a real worker."""

    def __init__(self, worker):
        self._worker = worker
        super().__init__()
        for name in ("append", "finish"):
            setattr(self.archive, name, self._both(name))

    def _both(self, name):
        in_memory, on_disk = getattr(self.archive, name), getattr(self._worker, name)
        return lambda *call: (on_disk(*call[:-1], lambda _: None), in_memory(*call))

    def _write_document(self, key, data):
        super()._write_document(key, data)
        self._worker.save_document(key, data)


def copy_around_each_write(folder, to):
    """Each copy is what a kill would leave."""
    copies, one_at_a_time = [], threading.Lock()

    def copy():
        copies.append(shutil.copytree(folder.path, to / str(len(copies))))

    def watched(write):
        def call(*arguments):
            with one_at_a_time:
                copy()
                answer = write(*arguments)
                copy()
            return answer

        return call

    for owner, names in (
        (folder.journal, ("write", "remove")),
        (folder.database, ("add", "save_documents")),
        (folder.replays, ("append", "_write")),
    ):
        for name in names:
            setattr(owner, name, watched(getattr(owner, name)))
    return copies


def begin_set(network, place, first_to):
    if place == "tournament":
        clients = enter(network, ["Ada", "Bob"], first_to=first_to)
    elif place == "standing room":
        Rooms(network.hub).open("club", Configure(first_to=first_to))
        clients = [network.join("Ada"), network.join("Bob")]
        for client in clients:
            client.ask(Join("club"))
        Rooms(network.hub).start("club", network.now)
    else:
        clients = network.versus(first_to=first_to)
    network.run_until(lambda: all(it.match and it.running for it in clients), most=60)
    clients[0].press("drop", gap=1)
    return clients


def wins_after_a_restart(documents, place):
    network = Network()
    network.documents = documents
    network.crash([])
    network.run(1)
    if place == "tournament" and (sets := cup(network).progress.decided):
        return sum(sets[0].wins)
    if place == "own room":
        network.join("Ada").ask(Join("club"))
    (room,) = network.hub.lobby.rooms.values()
    return sum(room.schedule.series.wins.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "first_to"),
    [("standing room", 2), ("own room", 2), ("tournament", 2), ("tournament", 1)],
)
async def test_a_round_counts_once_as_it_was_played_or_not_at_all(tmp_path, place, first_to):
    with open_folder(tmp_path / "club") as folder, closing(StorageWorker(folder)) as worker:
        network = DiskNetwork(worker)
        ada, bob = begin_set(network, place, first_to)
        worker._tidy_soon = lambda: None
        await worker.catch_up()
        copies = copy_around_each_write(folder, tmp_path)
        bob.top_out()
        await worker.catch_up()
    (match,) = network.archive.finished
    assert match.ranked and not list((folder.path / JOURNAL).iterdir())
    counted = []
    for copy in copies:
        with open_folder(copy) as found:
            db, documents = found.database.connection, read_startup_state(found, None).documents
            seats = db.execute(
                "SELECT player, won, ranked, room FROM standings JOIN matches ON id = match"
            ).fetchall()
            rated = db.execute("SELECT player, games FROM ratings").fetchall()
            replay = Replay.from_bytes(found.replays.path_of(match.id).read_bytes())
        counted.append(wins_after_a_restart(documents, place))
        if counted[-1]:
            won = (name == "Ada" for name in ada.match.start.players)
            assert seats == [(*it, 1, match.room) for it in zip(match.players, won, strict=True)]
            assert sorted(rated) == sorted((player, 1) for player in match.players)
        else:
            assert not seats and not rated
        assert verify(replay).status == ("ok" if counted[-1] else "incomplete")
    # It counts from the end of the first write on: seven more points follow that.
    assert counted == sorted(counted) and counted[0] == 0 and counted[-7:] == [1] * 7


async def killed_with_two_results_waiting(tmp_path):
    def hang(*_):
        raise sqlite3.OperationalError("database is locked")

    matches = [versus("A", "B"), versus("B", "A")][::-1]
    with open_folder(tmp_path / "club") as folder, closing(StorageWorker(folder)) as worker:
        shutil.copytree(folder.path, tmp_path / "backup")
        worker.finish(versus("A", "B"), b"first", print)
        await worker.catch_up()
        folder.database.add = folder.database.save_documents = hang
        worker.save_document("earlier", b"1")
        await worker.catch_up()
        for number, match in enumerate(matches):
            worker.save_document("score", b"%d" % number)
            worker.finish(match, b"replay", print)
        await worker.catch_up()
        return shutil.copytree(folder.path, tmp_path / "killed"), [it.id for it in matches]


def stored_ids(folder):
    return [
        id for (id,) in folder.database.connection.execute("SELECT id FROM matches ORDER BY rowid")
    ]


async def test_results_that_waited_for_the_database_come_back_in_their_order(tmp_path):
    killed, matches = await killed_with_two_results_waiting(tmp_path)
    with open_folder(killed) as folder:
        assert stored_ids(folder)[1:] == matches
        assert folder.database.documents() == {"earlier": b"1", "score": b"1"}
    assert not list((killed / JOURNAL).iterdir())


async def test_they_wait_again_on_a_disk_that_is_still_full(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.ENOSPC, "it is full")

    killed, matches = await killed_with_two_results_waiting(tmp_path)
    monkeypatch.setattr(folders, "FileLock", refuse)
    with open_folder(killed) as folder:
        assert read_startup_state(folder, None).documents == {"earlier": b"1", "score": b"1"}
        with closing(StorageWorker(folder)) as worker:
            worker.save_document("score", b"2")
            await worker.catch_up()
            monkeypatch.undo()
            await worker.maintain()
        assert stored_ids(folder)[1:] == matches
        assert folder.database.documents()["score"] == b"2"
    assert not list((killed / JOURNAL).iterdir())


@pytest.mark.parametrize("harm", ["an entry is cut short", "an older database is put back"])
async def test_nothing_is_taken_from_beyond_a_gap(tmp_path, harm):
    killed, matches = await killed_with_two_results_waiting(tmp_path)
    if harm == "an entry is cut short":
        entry = killed / JOURNAL / f"{matches[0]}.result"
        entry.write_bytes(entry.read_bytes()[:-9])
    else:
        for file in (tmp_path / "backup").glob(f"{DATABASE}*"):
            shutil.copy(file, killed)
    with open_folder(killed) as folder:
        assert not {*stored_ids(folder)} & {*matches} and not folder.database.documents()
    assert not list((killed / JOURNAL).iterdir())
