"""From the released database to today's, when all goes well and when the server is killed."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest

from testbed.memory_archive import history_of
from tests.released.releases import FIRST, SECOND
from tests.server.results import solo, versus
from tetris_core.protocol.names import name_key
from tetris_core.protocol.requests import FetchRankings
from tetris_server.match.voidings import Voiding, Voidings
from tetris_server.players.documents import Documents
from tetris_server.players.person import guest_id
from tetris_server.storage.database import schema
from tetris_server.storage.database.database import Database
from tetris_server.storage.folder import open_folder
from tetris_server.storage.maintenance import back_up, release
from tetris_server.storage.rankings.corrections import void_causes
from tetris_server.tournament.record import SavedSet

DATABASE, COPY = "tetris-server.db", "tetris-server.v1.db"
TABLES = ("server", "matches", "standings", "ratings", "released")

# It kills its own process after so many steps of SQLite's, or else prints how many there were.
KILLED_START = """
import os, signal, sqlite3, sys
from pathlib import Path
from tetris_server.storage.database import database_file
from tetris_server.match.voidings import Voiding, Voidings
from tetris_server.players.documents import Documents
from tetris_server.storage.rankings.corrections import void_causes
from tetris_server.storage.folder import open_folder

def step():
    global steps
    steps += 1
    if steps == fatal:
        os.kill(os.getpid(), signal.SIGKILL)

def connect(*call, real=sqlite3.connect, **options):
    db = real(*call, **options)
    db.set_progress_handler(step, 10)
    return db

sqlite3.connect = connect
database_file.UPGRADE_CACHE_KIB = 1  # Unfinished work then reaches the disk.
for fatal, folder in zip(map(int, sys.argv[1::2]), sys.argv[2::2]):
    steps = 0
    if not (child := os.fork()):
        with open_folder(Path(folder)):
            print(steps, flush=True)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == (signal.SIGKILL if fatal else 0)
"""


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(FIRST.server_folder, tmp_path / "club")


def contents(file, tables=TABLES):
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
        return schema.version_of(db), rows


def test_every_released_row_is_kept_and_so_is_a_copy_of_the_whole(released, tmp_path):
    _, before = contents(shutil.copytree(FIRST.server_folder, tmp_path / "untouched") / DATABASE)
    with open_folder(released) as folder:
        history = history_of(folder.database, "Zoë")
        names = {
            it["id"]: it["name"] for it in map(json.loads, folder.database.documents().values())
        }
    assert [(entry.outcome, entry.seats) for entry in history if entry.abandoned] == [("left", 1)]
    assert contents(released / COPY) == (1, before) and len(before["matches"]) == 20
    version, after = contents(released / DATABASE)
    assert version == schema.newest_version()
    for table, rows in before.items():
        by_key = [
            tuple(name_key(names[it]) if it in names else it for it in row) for row in after[table]
        ]
        assert [new[: len(old)] for new, old in zip(by_key, rows, strict=True)] == rows


@pytest.mark.parametrize("has_replay", [True, False])
def test_a_released_sprint_gets_its_splits_from_its_replay(released, has_replay):
    if not has_replay:
        (released / "replays" / "20261225-131341-modern-ed29dff6.replay").unlink()
    with open_folder(released) as folder:
        (best,) = (best for _, mode, _, best in folder.database.records(None) if mode == "sprint")
    assert best.ticks == 781 and sorted(set(best.splits)) == list(best.splits)
    assert (len(best.splits), best.splits[-1:]) == ((4, (781,)) if has_replay else (0, ()))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
@pytest.mark.parametrize(("release", "version"), [(FIRST, 1), (SECOND, 2)], ids=str)
def test_a_kill_at_any_point_of_the_migration_loses_nothing(tmp_path, release, version):
    def start(*pairs):
        call = [sys.executable, "-c", KILLED_START, *(str(part) for pair in pairs for part in pair)]
        return subprocess.run(call, capture_output=True, check=True, timeout=120).stdout

    def migrated(folder):
        """A password's hash has a new salt each time."""
        _, rows = contents(folder / DATABASE, (*TABLES, "bests", "rivals", "rated_seats", "hidden"))
        documents = contents(folder / DATABASE, ["documents"])[1]["documents"]
        return rows, {key: re.sub(rb'"password": ?"[^"]+"', b"", data) for key, data in documents}

    whole, copy = shutil.copytree(release.server_folder, tmp_path / "whole"), f"*.v{version}.db"
    steps = int(start((0, whole)))
    kills = [
        (n, shutil.copytree(release.server_folder, tmp_path / str(n)))
        for n in range(1, steps, steps // 40)
    ]
    start(*kills)
    stages = set()
    for _, folder in kills:
        seen = shutil.copytree(folder, tmp_path / "seen" / folder.name)
        stages.add((contents(seen / DATABASE)[0], any(seen.glob(copy))))
        with open_folder(folder):
            pass
        assert migrated(folder) == migrated(whole)
        assert contents(*folder.glob(copy)) == contents(*whole.glob(copy))
        assert not list(folder.rglob("*.tmp*"))
    assert stages == {(version, False), (version, True), (schema.newest_version(), True)}


def test_with_no_room_for_the_copy_nothing_is_migrated_and_the_server_still_runs(
    released, monkeypatch
):
    def refuse(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", refuse)
    with open_folder(released) as folder:
        assert len(folder.database.rankings(FetchRankings("scores"))) == 4
        assert not folder.database.writable and not (released / COPY).exists()
        with closing(sqlite3.connect(released / DATABASE)) as db:
            assert schema.version_of(db) == 1
        monkeypatch.undo()
        folder.repair()
    assert contents(released / DATABASE)[0] == schema.newest_version()
    assert contents(released / COPY)[0] == 1


def test_release_and_backup_leave_a_released_database_at_its_version(released, tmp_path):
    release(released, "Zoë")
    back_up(released, tmp_path / "copy")
    version, rows = contents(released / DATABASE)
    assert (version, rows["released"]) == (1, [("zoë",)]) and not (released / COPY).exists()
    assert contents(tmp_path / "copy" / DATABASE) == (version, rows)


def test_bests_and_rivals_are_worked_out_as_if_they_had_always_been_kept():
    database = Database(None)
    owners = {"A": b"a", "B": b"b", "B2": b"b", "C": b"c", "A2": b"a"}
    database.connection.execute("CREATE TABLE names (player, owner)")
    for name, owner in owners.items():
        database.connection.execute("INSERT INTO names VALUES (?, ?)", (guest_id(name), owner))
    matches = [versus("A", rival) for rival in ("B", "B2", "A2", "C", "C")]
    matches += [versus("A", "D", "C", "B", places=(1, 1, 2, 2), teams=(0, 0, 1, 1))]
    matches += [versus("A", "E", ranked=False), versus("C", "D", places=(1, 1))]
    matches += [
        versus("C", "E"),
        solo("A", 5),
        solo("B", 7),
        solo("A", 7),
        solo("A", 9, ranked=False),
    ]
    for match in matches:
        origins = tuple(owners.get(it.name, b"").hex() for it in match.header.players)
        database.add(replace(match, origins=origins))

    def boards():
        return [database.rankings(FetchRankings(board)) for board in ("scores", "ratings")]

    db, kept = database.connection, boards()
    assert [entry.name for entry in kept[1] if not entry.provisional] == ["C"]
    db.executescript("DELETE FROM bests; DELETE FROM rivals; UPDATE ratings SET provisional = 1")
    assert boards() != kept
    schema.fill_bests(db)
    schema.fill_rivals(db)
    assert boards() == kept


def test_each_stage_that_was_stored_as_english_becomes_a_code_that_says_the_same(tmp_path):
    folder = shutil.copytree(SECOND.server_folder, tmp_path / "club")
    with closing(sqlite3.connect(folder / DATABASE)) as db, db:
        db.execute("INSERT INTO documents VALUES ('set/00/damaged', ?)", (b'{"pairing": 1',))
    before = dict(contents(folder / DATABASE, ["documents"])[1]["documents"])
    with open_folder(folder):
        pass
    after = dict(contents(folder / DATABASE, ["documents"])[1]["documents"])
    assert after.keys() > {key for key in before if not key.startswith("voiding/")}
    assert (folder / "tetris-server.v2.db").exists()
    kinds = set()
    for key in (key for key in before if key.startswith("set/") and after[key] != before[key]):
        stage = msgspec.json.decode(after[key], type=SavedSet).pairing.stage
        kinds.add(stage.kind)
        pairing = json.loads(after[key])["pairing"] | {"stage": stage.phrase.text}
        assert pairing == json.loads(before[key])["pairing"]
    assert len(kinds) == 11 and after["set/00/damaged"] == b'{"pairing": 1'


def test_each_voiding_gets_a_cause(tmp_path):
    folder = shutil.copytree(SECOND.server_folder, tmp_path / "club")
    with closing(sqlite3.connect(folder / DATABASE)) as db, db:
        query = "SELECT id FROM matches WHERE NOT voided LIMIT 3"
        by_hand, obsolete, coming_back = matches = [match for (match,) in db.execute(query)]
        db.executemany("UPDATE matches SET voided = 1 WHERE id = ?", [(it,) for it in matches])
        db.execute(
            "UPDATE documents SET data = CAST(json_set(CAST(data AS TEXT), '$.obsolete_matches',"
            " json_array(?)) AS BLOB) WHERE key GLOB 'tournament/*'",
            (obsolete,),
        )
        pending = json.dumps({"match": coming_back, "voided": False}).encode()
        db.execute("INSERT INTO documents VALUES (?, ?)", (f"voiding/{coming_back}", pending))
    with open_folder(folder) as opened:
        causes = {match: void_causes(opened.database.connection, match) for match in matches}
        documents = opened.database.documents()
    assert causes == {by_hand: ("hand",), obsolete: ("tournament",), coming_back: ("tournament",)}
    pending = Voidings(Documents(dict(documents))).pending
    assert Voiding(coming_back, "tournament", False) in pending.values()
    assert pending.keys() == {key for key in documents if key.startswith("voiding/")}
