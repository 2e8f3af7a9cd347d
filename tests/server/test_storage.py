"""The database and the replay folder, on a real disk."""

import dataclasses
import sqlite3

import pytest

from tetris_core.protocol.requests import FetchRankings
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify
from tetris_server.storage.database import Database, DatabaseError
from tetris_server.storage.folder import FolderError, FolderInUse, open_folder
from tetris_server.storage.replay_files import ReplayFiles
from tetris_server.storage.worker import StorageWorker


@pytest.fixture
def played(network):
    """A rated match: its result, and the parts of its replay as they were saved."""
    parts, append = [], network.archive.append
    network.archive.append = lambda *call: (parts.append(call[1]), append(*call))
    _, bob = network.contested()
    bob.press("left drop right drop", gap=0.4)
    bob.top_out()
    return network.archive.finished[0], parts


def status(path):
    return verify(Replay.from_bytes(path.read_bytes())).status


def test_a_result_is_stored_once_or_not_at_all(tmp_path, played):
    database, (match, _) = Database(tmp_path / "db"), played
    with pytest.raises(ValueError):
        database.add(dataclasses.replace(match, counts=match.counts[:1]))
    assert database.rankings(FetchRankings("history", name="Ada")) == ()
    database.add(match)
    with pytest.raises(sqlite3.IntegrityError):
        database.add(match)
    server_id = database.server_id
    database.close()
    again = Database(tmp_path / "db")
    assert [entry.games for entry in again.rankings(FetchRankings("ratings"))] == [1, 1]
    assert again.server_id == server_id


def test_migrations_run_in_order_and_keep_what_was_there(tmp_path, played, monkeypatch):
    from tetris_server.storage import database as module

    old = Database(tmp_path / "db")
    old.add(played[0])
    old.close()
    monkeypatch.setattr(module, "MIGRATIONS", (*module.MIGRATIONS, "ALTER TABLE names ADD since"))
    new = Database(tmp_path / "db")
    assert len(new.rankings(FetchRankings("ratings"))) == 2
    new.close()
    monkeypatch.undo()
    with pytest.raises(DatabaseError, match="newer release"):
        Database(tmp_path / "db")


def test_a_file_that_is_no_database_is_left_as_it_is(tmp_path):
    (tmp_path / "tetris-server.db").write_bytes(b"precious" * 100)
    with pytest.raises(FolderError, match="not a database"), open_folder(tmp_path):
        pass
    assert (tmp_path / "tetris-server.db").read_bytes() == b"precious" * 100


def test_a_folder_serves_one_server_at_a_time(tmp_path):
    with open_folder(tmp_path), pytest.raises(FolderInUse), open_folder(tmp_path):
        pass


@pytest.mark.parametrize(("kept", "expected"), [(-1, "incomplete"), (None, "ok")])
def test_what_a_crash_left_is_repacked_at_the_next_start(tmp_path, played, kept, expected):
    match, parts = played
    replays = ReplayFiles(tmp_path)
    for part in parts[:kept]:
        replays.append(match.id, part)
    with (tmp_path / f"{match.id}.replay.part").open("ab") as file:
        file.write(b"\0" * 100)
    assert replays.read(match.id, 0) is None
    replays.recover(lambda match, replay: None)
    assert [path.name for path in tmp_path.iterdir()] == [f"{match.id}.replay"]
    assert status(tmp_path / f"{match.id}.replay") == expected


def test_only_a_match_id_names_a_file(tmp_path):
    (tmp_path / "secret.replay").write_bytes(b"secret")
    replays = ReplayFiles(tmp_path / "replays")
    replays.folder.mkdir()
    assert replays.read("../secret", 0) is None


async def test_players_hear_when_the_disk_fails_and_the_result_is_still_stored(tmp_path, played):
    (match, parts), answers, reasons = played, [], []
    replays, database = ReplayFiles(tmp_path / "replays"), Database(tmp_path / "db")
    worker = StorageWorker(replays, database)
    worker.append(match.id, parts[0], reasons.append)
    worker.append(match.id, parts[1], reasons.append)
    worker.finish(match, b"".join(parts), answers.append)
    await worker.catch_up()
    worker.close()
    assert len(reasons) == 1
    assert answers[0].path is None and "could not save the replay" in answers[0].problem
    assert len(database.rankings(FetchRankings("ratings"))) == 2
