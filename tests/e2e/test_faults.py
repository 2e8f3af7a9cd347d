"""A real server that is mistreated, killed, or short of disk or of descriptors."""

import contextlib
import json
import random
import shutil
import sqlite3
import subprocess
import sys

import pytest

from testbed.commands import command, end, run, verify, wait_until
from tests.e2e.players import Person
from tests.e2e.raw_client import Raw
from tests.released.releases import FIRST
from tetris_client.net.connection import now
from tetris_core.protocol import events
from tetris_core.protocol.framing import encode
from tetris_core.protocol.requests import (
    FetchRankings,
    FetchReplay,
    Hello,
    Identify,
    Join,
    Leave,
    Ping,
    Press,
    Ready,
    Solo,
)

needs_prlimit = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has prlimit")


def rows(folder, table):
    with contextlib.closing(sqlite3.connect(folder / "tetris-server.db")) as db:
        return db.execute(f"SELECT * FROM {table}").fetchall()


def stored_names(folder):
    documents = rows(folder, "documents")
    return [json.loads(data)["name"] for key, data in documents if key.startswith("player/")]


def limit(server, name, value):
    import resource

    kind = getattr(resource, name)
    before = resource.prlimit(server.process.pid, kind)
    resource.prlimit(server.process.pid, kind, (value, before[1]))
    return before[0]


@pytest.mark.smoke
def test_a_match_plays_on_and_verifies_among_bad_neighbours(server, tmp_path):
    big = "20300102-030405-classic-00000000"
    (server.folder / "replays" / f"{big}.replay").write_bytes(bytes(70_000))
    with (
        Person(server.port, "Ada") as ada,
        Person(server.port, "Bob") as bob,
        contextlib.ExitStack() as rogues,
    ):

        def rogue(*messages):
            return rogues.enter_context(Raw(server, *messages))

        for person in (ada, bob):
            person.send(Join("club"))
            person.send(Ready())
        rogue()
        rogue(Hello(1), encode(Solo())[:-3])
        deaf, liar = rogue(Hello(1, "deaf")), rogue(Hello(1), Solo())
        ada.until(lambda: deaf.say(FetchReplay(big)) or "deaf left" in server.log.read_text())
        ada.until_playing()
        floods = [Press("left"), Ping(), Solo(), FetchRankings("scores")]
        flooders = [rogue(Hello(1), Solo(), encode(message) * 3000) for message in floods]
        babbler = rogue(random.Random(1).randbytes(50_000))
        liar.say(Press("drop", tick=0), Press("drop", tick=2**53))
        bob.top_out()
        saved = ada.until(lambda: ada.session.match.saved)
        assert ada.session.match.end.result.winners == (ada.session.match.seat,)
        assert liar.wait_for(events.Error).code == "too_early"
        assert {flooder.last_words() for flooder in flooders} == {"too_fast"}
        assert babbler.last_words() == "frame_too_large"
    assert verify(tmp_path, saved.path)[0]["status"] == "ok"
    assert server.stop() == 0 and "a bug" not in server.log.read_text()


def play_until_killed(server, results):
    """Short matches in ten rooms at once. Returns those whose results were told."""
    told = []
    with contextlib.ExitStack() as stack:
        pairs = [
            [stack.enter_context(Raw(server, Hello(1), Join(f"room {n}"), Ready())) for _ in "ab"]
            for n in range(10)
        ]
        for _, stayer in pairs:
            stayer.wait_for(events.Start)
            stayer.say(Press("drop"), Ping())
            stayer.wait_for(events.Pong)
        for leaver, _ in pairs:
            leaver.say(Leave())
        for number, (_, stayer) in enumerate(pairs):
            if number == results:
                server.process.kill()
            if ending := stayer.wait_for(events.End):
                told.append(ending.match)
    server.process.wait()
    return told


def test_after_a_kill_every_result_that_was_told_is_there_with_its_replay(start_server, tmp_path):
    told = [match for results in (0, 1, 4) for match in play_until_killed(start_server(), results)]
    server = start_server()
    with contextlib.closing(sqlite3.connect(server.folder / "tetris-server.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = {match for (match,) in db.execute("SELECT id FROM matches")}
    paths = sorted((server.folder / "replays").iterdir())
    statuses = {
        path.stem: line["status"]
        for path, line in zip(paths, verify(tmp_path, *paths), strict=True)
    }
    assert len(told) >= 5 and set(told) <= stored
    assert stored == {match for match, status in statuses.items() if status == "ok"}
    assert set(statuses.values()) <= {"ok", "incomplete"}


def test_after_a_kill_a_live_match_has_lost_a_second_at_most(start_server, tmp_path):
    server = start_server()
    with Person(server.port, "Ada") as ada:
        ada.send(Solo())
        ada.until_playing()
        match = ada.session.match
        ada.until(lambda: match.press("cw", now()) and match.confirmed(0).status.tick > 100)
        server.process.kill()
        server.process.wait()
    (line,) = verify(tmp_path, *start_server().replays())
    assert line["status"] == "incomplete"
    assert line["ticks"] >= match.confirmed(0).status.tick - 60


@needs_prlimit
def test_with_a_full_disk_matches_go_on_and_everyone_is_told(server, tmp_path):
    with Person(server.port, "Ada") as ada:
        before = limit(server, "RLIMIT_FSIZE", 0)
        ada.send(Solo())
        assert ada.until(lambda: ada.session.refusal).code == "not_recorded"
        ada.top_out()
        saved = ada.until(lambda: ada.session.match.saved)
        assert "store the result" in saved.problem and "save the replay" in saved.problem
        limit(server, "RLIMIT_FSIZE", before)
        ada.until(lambda: rows(server.folder, "matches") and server.replays())
        ada.session.match = None
        ada.send(Solo())
        ada.top_out()
        saved = ada.until(lambda: ada.session.match.saved)
    assert saved.problem is None and verify(tmp_path, saved.path)[0]["status"] == "ok"


@needs_prlimit
def test_a_name_that_was_first_used_on_a_full_disk_stays_its_owners(start_server):
    server = start_server()
    before = limit(server, "RLIMIT_FSIZE", 0)
    with Raw(server, Hello(1, "Ada", identify=True), Identify("the token of Ada")) as ada:
        assert ada.wait_for(events.Welcome).name == "Ada"
        ada.say(FetchRankings("scores"))
        ada.wait_for(events.Rankings)  # A lookup is answered after the writes before it.
    assert not stored_names(server.folder)
    limit(server, "RLIMIT_FSIZE", before)
    wait_until(lambda: stored_names(server.folder), "the name to be stored")
    server.process.kill()
    server.process.wait()
    with Raw(
        start_server(), Hello(1, "Ada", identify=True), Identify("a stranger's token")
    ) as other:
        assert other.wait_for(events.Welcome).name == "Ada 2"


@pytest.mark.slow
@needs_prlimit
@pytest.mark.parametrize("released", [False, True])
def test_a_server_that_starts_on_a_full_disk_catches_up_once_there_is_room(tmp_path, released):
    import resource

    folder = tmp_path / "club"
    if released:
        shutil.copytree(FIRST.server_folder, folder)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    call = [command("tetris-server"), "--host=127.0.0.1", "--port=0", "--dir", folder]
    with subprocess.Popen(
        call,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1])),
    ) as process:
        try:
            with Person(int(process.stdout.readline().rpartition(b":")[2]), "Eve") as eve:
                eve.send(Solo())
                eve.top_out()
                assert "store the result" in eve.until(lambda: eve.session.match.saved).problem
                assert not eve.session.match.end.ranked
                server_id = eve.session.welcome.server
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
        finally:
            end(process)
        log = process.stderr.read().decode()
    assert "being stored again" in log and "Traceback" not in log
    assert rows(folder, "server") == [(server_id,)] and "Eve" in stored_names(folder)
    assert len(rows(folder, "matches")) == 1 + 20 * released


@pytest.mark.skipif(sys.platform == "win32", reason="open files cannot be deleted")
def test_the_replays_and_the_database_can_be_deleted_in_the_middle_of_a_game(server, tmp_path):
    with Person(server.port, "Ada") as ada:
        ada.send(Solo())
        ada.until_playing()
        (server.folder / "replays").rename(tmp_path / "gone")
        (server.folder / "tetris-server.db").unlink()
        ada.top_out()
        saved = ada.until(lambda: ada.session.match.saved)
    wait_until(lambda: "was deleted, and has been written" in server.log.read_text(), "the log")
    server.process.kill()
    assert saved.problem is None and verify(tmp_path, saved.path)[0]["status"] == "ok"
    assert stored_names(server.folder) == ["Ada"] and len(rows(server.folder, "matches")) == 1


def test_an_empty_database_beside_replays_stops_the_start_with_a_sentence(tmp_path):
    (tmp_path / "replays").mkdir()
    (tmp_path / "replays" / "20300102-030405-classic-00000000.replay").touch()
    (tmp_path / "tetris-server.db").touch()
    done = run(tmp_path, "tetris-server", "--host=127.0.0.1", "--port=0")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "tetris-server.db (it is empty" in done.stderr and "--backup" in done.stderr


@needs_prlimit
def test_out_of_descriptors_only_newcomers_are_refused(server, tmp_path):
    with Person(server.port, "Ada") as ada:
        ada.send(Solo())
        limit(server, "RLIMIT_NOFILE", 60)
        with contextlib.ExitStack() as stack:
            crowd = [stack.enter_context(Raw(server, Hello(1))) for _ in range(80)]
            answers = [next(client.events) for client in crowd]
            assert isinstance(answers[0], events.Welcome) and answers[-1].code == "server_full"
            ada.top_out()
            saved = ada.until(lambda: ada.session.match.saved)
    assert saved.problem is None and verify(tmp_path, saved.path)[0]["status"] == "ok"
    assert server.log.read_text().count("cannot take new connections") == 1

    def welcomed():
        with Raw(server, Hello(1)) as client:
            return client.wait_for(events.Welcome)

    wait_until(welcomed, "room for a newcomer")
