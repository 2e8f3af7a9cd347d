"""The released commands, against today's server, client and replays.

Installing the release needs git history and a package index, so this file's name keeps it out of
`make test`. `.ci/run` runs it, as `pytest tests/released/check_commands.py`.
"""

import http.client
import json
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from testbed.commands import PATIENCE, Server, end, wait_until
from tests.e2e.players import Cable, Person
from tests.released.installation import TODAY, install_first_release
from tests.released.releases import FIRST
from tests.released.wire import PlainClient
from tetris_client.settings.file import open_settings
from tetris_client.settings.presets import Preset
from tetris_core.protocol import requests
from tetris_core.replay import Replay


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return install_first_release(tmp_path_factory.mktemp("release"))


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "server")
    yield server
    assert server.stop() == 0
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def json_lines(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def play(installation, home, server, name, *arguments):
    """Have a bot play one game, and return what it prints of it."""
    common = [server.address, "--name", name, "--games", 1, "--json", "--pps", 25]
    (record,) = json_lines(installation.run(home, "tetris-client", *common, *arguments))
    return record


def verified_players(released, home, server):
    """The players of the server's one replay, on which both releases must agree."""
    (replay,) = wait_until(server.replays, "the replay")
    (then,), (now,) = (
        json_lines(installation.run(home, "tetris-replay", "--verify", "--json", replay))
        for installation in (released, TODAY)
    )
    assert then["status"] == now["status"] == "ok"
    assert then["ticks"] == now["ticks"]
    for old, new in zip(then["players"], now["players"], strict=True):
        assert old.items() <= new.items()
    return {player["name"]: player for player in then["players"]}


def test_the_release_runs_its_own_code(released, tmp_path):
    done = released.run(tmp_path, "python", "-c", "import tetris_client as c; print(c.__file__)")
    assert done.stdout.startswith(str(released.bin_folder.parent))


def test_a_released_bot_finishes_a_sprint(released, server, tmp_path):
    sprint = ["--solo", "--rules", "modern", "--mode", "sprint"]
    record = play(released, tmp_path, server, "Old", "--bot", 4, *sprint)
    player = verified_players(released, tmp_path, server)["Old"]
    assert player["lines"] >= 40
    assert player["pieces"] == record["pieces"]


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_a_released_bot_plays_todays_in_a_room(released, server, tmp_path, rules):
    room = ["--room", "club", "--rules", rules]
    with ThreadPoolExecutor() as pool:
        old = pool.submit(play, released, tmp_path, server, "Old", "--bot", 4, *room)
        new = pool.submit(play, TODAY, tmp_path, server, "New", "--bot", 1, *room)
    records = [old.result(), new.result()]
    players = verified_players(released, tmp_path, server)
    assert set(players) == {"Old", "New"}
    assert min(record["place"] for record in records) == 1
    for record in records:
        assert players[record["name"]]["pieces"] == record["pieces"] > 5


def test_todays_backup_and_release_leave_a_running_released_server_as_it_is(released, tmp_path):
    club = shutil.copytree(FIRST.server_folder, tmp_path / "club")
    call = [released.bin_folder / "tetris-server", "--host=127.0.0.1", "--port=0", "--dir", club]
    old = subprocess.Popen(call, cwd=tmp_path, stdout=subprocess.PIPE, text=True)

    def today(*options):
        return TODAY.run(tmp_path, "tetris-server", "--dir", club, *options).returncode

    def name_given():
        with PlainClient(port, "Zoë", lambda _: "the token of a newcomer") as client:
            return client.welcome["name"]

    try:
        with old.stdout:
            port = int(old.stdout.readline().rpartition(":")[2])
        assert name_given() == "Zoë 2"
        assert today("--backup", "copy") == today("--release", "Zoë") == 0
        assert today("--host=127.0.0.1", "--port=0") == 3
        wait_until(lambda: name_given() == "Zoë", "the name to be free")
    finally:
        assert end(old) == 0
    for folder in (club, tmp_path / "copy"):
        with closing(sqlite3.connect(folder / "tetris-server.db")) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (1,)
            assert db.execute("SELECT count(*) FROM matches").fetchone() == (20,)


def test_the_released_reader_verifies_version_1_and_calls_version_2_too_new(released, tmp_path):
    files = sorted((Path(__file__).parents[2] / "replays" / "regression").glob("*.replay"))
    done = released.run(tmp_path, "tetris-replay", "--verify", "--json", *files)
    said = set()
    for file, report in zip(files, map(json.loads, done.stdout.splitlines()), strict=True):
        version = Replay.from_bytes(file.read_bytes()).header.version
        said.add((version, report["status"], report.get("reason")))
    too_new = "it has format version 2, and this release reads up to 1: upgrade"
    assert said == {(1, "ok", None), (2, "unreadable", too_new)}


@pytest.mark.parametrize("terms", [{"rules": "league"}, {"options": {"garbage_cap": 4}}])
def test_the_released_client_is_told_to_upgrade_for_a_newer_room(released, server, tmp_path, terms):
    with PlainClient(server.port, "Ada", lambda _: "the token of the host") as host:
        host.send(type="join", room="club")
        host.send(type="configure", **terms)
        while not terms.items() <= host.receive("room").items():
            pass
        done = released.run(tmp_path, "tetris-client", server.address, "--bot", 1, "--room", "club")
    assert done.returncode == 1
    assert (
        done.stderr
        == "tetris-client: That room's rules are newer than your game: upgrade it to join.\n"
    )


def test_todays_player_and_bot_play_and_reconnect_on_the_released_server(
    released, tmp_path, monkeypatch
):
    monkeypatch.setattr("testbed.commands.command", lambda name: released.bin_folder / name)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    server = Server(tmp_path / "server")
    try:
        with Cable(server.port) as cable, Person(cable.port, "Ada") as ada:
            ada.send(requests.Join("den", "modern"))
            ada.send(requests.Ready())
            ada.until(lambda: ada.session.room)
            with ThreadPoolExecutor() as pool:
                bot = pool.submit(play, TODAY, tmp_path, server, "Bot", "--bot=3", "--room=den")
                ada.until_playing()
                cable.cut()
                ada.until(lambda: ada.session.welcome.resumed)
                ada.top_out()
                assert bot.result()["place"] in (1, 2)
            ada.until(lambda: ada.session.match.end)
            assert (ada.session.match.eligibility, ada.session.notice) == (None, None)

            server.process.kill()
            server.process.wait()
            server = Server(tmp_path / "server", "--port", server.port)
            assert "did not keep your seat" in ada.until(lambda: ada.session.notice)
    finally:
        server.stop()


def test_the_release_opens_todays_settings_until_they_hold_a_preset(released, tmp_path):
    file = open_settings(tmp_path / "settings.toml")

    def complaint():
        return released.run(tmp_path, "tetris-client", "--config", file.path)

    # Good settings get it as far as opening a window.
    assert "no display" in complaint().stderr
    file.save_preset("Friday", Preset.parse({"rules": "league"}))
    saved = file.path.read_bytes()
    assert "has version 2, from a newer release: upgrade" in complaint().stderr
    assert file.path.read_bytes() == saved


def test_released_bots_play_a_tournament(released, server, tmp_path):
    key = (server.folder / "admin.key").read_text().strip()

    def api(path, body=None):
        with closing(http.client.HTTPConnection(server.address, timeout=PATIENCE)) as web:
            headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
            web.request("GET" if body is None else "POST", path, body, headers)
            return json.load(web.getresponse())

    terms = {"name": "Cup", "format": "knockout", "rules": "classic", "first_to": 1}
    api("/api/tournaments", json.dumps(terms))
    with ThreadPoolExecutor() as pool:
        bots = [
            pool.submit(play, released, tmp_path, server, name, "--bot", level, "--room", "Cup")
            for name, level in (("One", 1), ("Four", 4))
        ]
        wait_until(lambda: len(api("/api/tournaments/Cup")["entrants"]) == 2, "two entrants")
        api("/api/tournaments/Cup/start", "{}")
        records = [bot.result() for bot in bots]
    assert min(record["place"] for record in records) == 1
    if max(record["place"] for record in records) == 2:  # After a draw they have both left.
        wait_until(lambda: api("/api/tournaments/Cup")["state"] == "finished", "its end")
        standings = api("/api/tournaments/Cup")["standings"]
        assert {(it["name"], it["place"]) for it in standings} == {
            (record["name"], record["place"]) for record in records
        }
