"""The database and the replay folder, on a real disk."""

import dataclasses
import gzip
import json
import sqlite3

import pytest

from testbed.memory_archive import history_of
from tetris_core.protocol.requests import FetchRankings
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify
from tetris_server.storage.database.database import Database
from tetris_server.storage.faults import FolderError, FolderInUse
from tetris_server.storage.folder import open_folder
from tetris_server.storage.maintenance import back_up, release
from tetris_server.storage.replays.replay_files import ReplayFiles
from tetris_server.storage.reports.result_pages import read_page
from tetris_server.storage.reports.selection import Selection


@pytest.fixture
def played(network):
    """A rated match: its result, and its replay in the parts that an earlier release saved."""
    parts, append = [], network.archive.append
    network.archive.append = lambda *call: (parts.append(call[1]), append(*call))
    _, bob = network.contested()
    bob.press("left drop right drop", gap=0.4)
    bob.top_out()
    (match,) = network.archive.finished
    whole = gzip.decompress(network.archive.files[match.id])
    return match, [*parts, whole.removeprefix(b"".join(parts))]


def status(path):
    return verify(Replay.from_bytes(path.read_bytes())).status


def test_a_result_is_stored_once_or_not_at_all(tmp_path, played):
    database, (match, _) = Database(tmp_path / "db"), played
    with pytest.raises(ValueError):
        database.add(dataclasses.replace(match, counts=match.counts[:1]))
    assert history_of(database, "Ada") == ()
    database.add(match)
    with pytest.raises(sqlite3.IntegrityError):
        database.add(match)
    server_id = database.server_id
    database.close()
    again = Database(tmp_path / "db")
    assert [entry.games for entry in again.rankings(FetchRankings("ratings"))] == [1, 1]
    assert again.server_id == server_id


def test_every_commit_is_synced(tmp_path):
    with open_folder(tmp_path) as folder:
        assert folder.database.connection.execute("PRAGMA synchronous").fetchone() == (2,)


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
    replays = ReplayFiles(tmp_path / "replays")
    for part in parts[:kept]:
        replays.append(match.id, part)
    with (replays.folder / f"{match.id}.replay.part").open("ab") as file:
        file.write(b"\0" * 100)
    (replays.folder / f"{match.id}.tmp").write_bytes(b"half of a replay")
    (replays.folder / "20300102-030405-classic-00000000.tmp").write_bytes(b"half of another")
    (replays.folder / "notes.tmp").write_bytes(b"the host's own")
    assert replays.read(match.id, 0) is None
    with open_folder(tmp_path):
        assert {path.name for path in replays.folder.iterdir()} == {
            f"{match.id}.replay",
            "notes.tmp",
        }
    assert status(replays.path_of(match.id)) == expected


@pytest.mark.parametrize("place", [('Café "1"', "Cup"), None])
def test_a_result_in_an_earlier_releases_parts_has_its_room_and_tournament(tmp_path, played, place):
    match, parts = played
    replays = ReplayFiles(tmp_path / "replays")
    replays.append(match.id, b"".join(parts[:-1]))
    if place:
        comment = b"\x1f\x8b\x08\x10\0\0\0\0\0\xff" + json.dumps(place).encode() + b"\0"
        with (replays.folder / f"{match.id}.replay.part").open("ab") as file:
            file.write(comment + b"\x03" + bytes(9))
    replays.append(match.id, parts[-1])
    assert status(replays.folder / f"{match.id}.replay.part") == "ok"
    with open_folder(tmp_path) as folder:
        (result,) = read_page(folder.database.connection, Selection(), None).results
    assert (result.room, result.tournament) == (place or ("", ""))


def test_only_a_match_id_names_a_file(tmp_path):
    (tmp_path / "secret.replay").write_bytes(b"secret")
    replays = ReplayFiles(tmp_path / "replays")
    replays.folder.mkdir()
    assert replays.read("../secret", 0) is None


def zero_page(file, number):
    with file.open("r+b") as database:
        database.seek((number - 1) * 4096)
        database.write(bytes(4096))


def test_any_zeroed_root_page_gets_a_sentence_that_names_the_file_and_the_backup(tmp_path, played):
    file = tmp_path / "club" / "tetris-server.db"
    with open_folder(file.parent) as folder:
        folder.database.add(played[0])
        query = "SELECT rootpage FROM sqlite_master WHERE rootpage"
        pages = [1, *(page for (page,) in folder.database.connection.execute(query))]
    back_up(file.parent, tmp_path / "copy")
    sound = file.read_bytes()
    assert len(pages) > 20
    for page in pages:
        file.write_bytes(sound)
        zero_page(file, page)
        damaged = file.read_bytes()
        with pytest.raises(FolderError) as caught, open_folder(file.parent):
            pass
        assert f"Cannot open {file} (" in str(caught.value)
        assert str(tmp_path / "copy" / "tetris-server.db") in str(caught.value)
        assert file.read_bytes() == damaged


def test_an_empty_database_is_refused_beside_replays_and_is_a_new_one_otherwise(tmp_path):
    file, log = tmp_path / "tetris-server.db", tmp_path / "tetris-server.db-wal"
    file.touch()
    with open_folder(tmp_path) as folder:
        folder.replays.finish("20300102-030405-classic-00000000", b"a match")
    file.write_bytes(b"")
    log.write_bytes(b"the last results")
    with (
        pytest.raises(FolderError, match=r"server\.db .it is empty.*--backup"),
        open_folder(tmp_path),
    ):
        pass
    assert (file.read_bytes(), log.read_bytes()) == (b"", b"the last results")


def test_a_missing_database_beside_replays_is_a_new_server_that_says_so(tmp_path, caplog):
    ReplayFiles(tmp_path / "replays").finish("20300102-030405-classic-00000000", b"a match")
    (tmp_path / "tetris-server.db-wal").write_bytes(b"the last results")
    with open_folder(tmp_path):
        assert "this is a new server" in caplog.text and "--backup" in caplog.text
    assert (tmp_path / "tetris-server.db-wal.old").read_bytes() == b"the last results"


def test_a_database_from_a_newer_release_is_left_alone(tmp_path):
    with open_folder(tmp_path) as folder:
        folder.database.connection.execute("PRAGMA user_version = 99")
    with pytest.raises(FolderError, match=r"newer release.*upgrade"), open_folder(tmp_path):
        pass
    for task in (lambda: release(tmp_path, "Ada"), lambda: back_up(tmp_path, tmp_path / "copy")):
        with pytest.raises(FolderError, match="newer release"):
            task()
