"""`tetris-server --backup` and `--release`, beside a real server."""

import contextlib
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.commands import Server, run, verify, wait_until
from tests.e2e.players import Person
from tests.e2e.raw_client import Raw
from tests.server.results import solo
from tetris_core.protocol import events
from tetris_core.protocol.requests import FetchRankings, Hello, Identify, Leave, Press, Solo
from tetris_server.storage.faults import FolderError
from tetris_server.storage.folder import open_folder
from tetris_server.storage.maintenance import back_up


def name_given(server, name, token):
    with Raw(server, Hello(1, name, identify=True), Identify(token.ljust(16))) as client:
        return client.wait_for(events.Welcome).name


def results(folder):
    with contextlib.closing(sqlite3.connect(folder / "tetris-server.db")) as db:
        return {match for (match,) in db.execute("SELECT id FROM matches")}


def keep_playing(server, stop):
    while not stop.is_set():
        with Raw(server, Hello(1), Solo()) as client:
            client.wait_for(events.Start)
            client.say(Press("drop"), Solo(), Press("drop"), Leave(), FetchRankings("scores"))
            client.wait_for(events.Rankings)


def test_a_backup_of_a_busy_server_is_a_folder_that_a_server_runs_on(server, tmp_path):
    with Person(server.port, "Ada") as ada:
        ada.send(Solo())
        ada.top_out()
        best = ada.until(lambda: ada.session.match.saved).match
        server_id = ada.session.welcome.server
    copy, stop = tmp_path / "safe" / "copy", threading.Event()
    with ThreadPoolExecutor() as pool:
        players = [pool.submit(keep_playing, server, stop) for _ in range(2)]
        try:
            for _ in range(2):
                wait_until(lambda: len(results(server.folder)) > 10, "some results")
                before = results(server.folder)
                done = run(tmp_path, "tetris-server", "--dir", server.folder, "--backup", copy)
                assert done.returncode == 0 and done.stdout.startswith("Backed up")
                assert before <= results(copy) and before < results(server.folder)
        finally:
            stop.set()
    assert [player.result() for player in players] == [None, None]
    assert server.stop() == 0 and "could not" not in server.log.read_text()
    restored = Server(copy)
    try:
        assert name_given(restored, "Ada", "a stranger") == "Ada 2"
        with Person(restored.port, "Ada") as ada:
            ada.send(FetchRankings("scores"))
            assert ada.until(lambda: ada.session.rankings).entries[0].match == best
            assert (ada.session.welcome.server, ada.session.name) == (server_id, "Ada")
        wait_until(lambda: not list(copy.glob("replays/*.part")), "the parts to be recovered")
    finally:
        restored.stop()
    files = [copy / "replays" / f"{match}.replay" for match in results(copy)]
    assert [line["status"] for line in verify(tmp_path, *files)] == ["ok"] * len(files)


def test_a_name_is_released_while_the_server_runs(server, tmp_path):
    assert name_given(server, "Ada", "her token") == "Ada"
    assert name_given(server, "Ada", "a new token") == "Ada 2"
    call = [tmp_path, "tetris-server", "--dir", server.folder, "--release"]
    wait_until(lambda: run(*call, "ADA").returncode == 0, "the name to be stored")
    wait_until(lambda: name_given(server, "Ada", "a new token") == "Ada", "the name to be free")
    assert "Nobody owns" in run(*call, "Nobody").stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--backup", "copy"], "check --dir"),
        (["--dir", "club", "--backup", "club"], "the server's own folder"),
        (["--dir", "club", "--backup", "club/replays/copy"], "the server's own folder"),
        (["--dir", "club", "--backup", "club/tetris-server.db"], "Cannot back up to"),
        (["--dir", "club", "--backup", ""], "give a folder"),
        (["--dir", "club", "--backup", "copy", "--release", "Ada"], "not allowed with"),
    ],
)
def test_a_wrong_backup_is_explained(tmp_path, options, advice):
    with open_folder(tmp_path / "club"):
        pass
    done = run(tmp_path, "tetris-server", *options)
    assert done.returncode and advice in done.stderr and "Traceback" not in done.stderr


def test_a_backup_never_replaces_what_the_server_does_not_have(tmp_path):
    club, copy, other = (tmp_path / name for name in ("club", "copy", "other"))
    with open_folder(club) as folder, open_folder(other):
        back_up(club, copy)
        folder.database.add(solo("Ada"))
        with pytest.raises(FolderError, match="A server or another backup is using"):
            back_up(club, other)
    for source, to in ((club, other), (copy, club)):
        with pytest.raises(FolderError, match="holds names or results that this server does not"):
            back_up(source, to)
    assert len(results(club)) == 1


def test_a_backup_that_runs_out_of_room_leaves_the_earlier_one_as_it_was(tmp_path, monkeypatch):
    def copy_half(source, to):
        to.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    club, copy, match = tmp_path / "club", tmp_path / "copy", solo("Ada")
    with open_folder(club) as folder:
        back_up(club, copy)
        folder.database.add(match)
        folder.replays.finish(match.id, b"whole")
    monkeypatch.setattr("shutil.copyfile", copy_half)
    with pytest.raises(FolderError, match=r"No space left on device.*make room"):
        back_up(club, copy)
    assert not results(copy) and not [*copy.glob("replays/*"), *copy.glob("*.tmp")]


def test_a_later_backup_copies_only_new_replays_and_keeps_those_that_have_gone(tmp_path):
    club, copy = tmp_path / "club", tmp_path / "copy"
    old, kept, live = (solo("Ada").id for _ in range(3))
    with open_folder(club) as folder:
        for match in (old, kept):
            folder.replays.finish(match, b"whole")
        folder.replays.append(live, b"a part")
        assert "2 replays (2 new)" in back_up(club, copy)
        folder.replays.path_of(old).unlink()
        folder.replays.finish(live, b"whole")
        assert "3 replays (1 new)" in back_up(club, copy)
    assert sorted(path.name for path in copy.glob("replays/*")) == [
        f"{match}.replay" for match in (old, kept, live)
    ]
