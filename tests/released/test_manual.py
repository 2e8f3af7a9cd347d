"""The programs and commands in the second release's manual run unchanged.

A command gets the address of the test's server, and may get further flags that shorten its run.
"""

import doctest
import importlib
import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from testbed.commands import Server, command, end, environment, verify, wait_until
from tests.client.bots.sample_bots import stand_in
from tests.released.manual import FOLDER, blocks, page, program, shown
from tests.released.releases import SECOND
from tests.released.wire import Api, PingingClient, PlainClient
from tetris_client.settings.file import SettingsFile

PATIENCE = 180
"""Bots play whole games in this time, even on a busy machine."""
PAGES = sorted(path.name for path in FOLDER.iterdir())
LONG_DUEL = Path(__file__).parents[2] / "replays" / "regression" / "custom-league-long.replay"
SHORT_DUEL = LONG_DUEL.with_name("league-versus.replay")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("manual") / "server")
    yield server
    assert server.stop() == 0


@pytest.fixture
def api(server):
    return Api(server.port, (server.folder / "admin.key").read_text(encoding="ascii"))


@pytest.fixture
def home(tmp_path):
    """A folder that holds the two bots of the manual, under the names that it gives them."""
    for name, function in ("tidy.py", "def choose"), ("ahead.py", "def look"):
        (tmp_path / name).write_text(program("bots.md", function), encoding="utf-8")
    return tmp_path


def start(home, line, *more):
    words = [word.replace("~", str(home)) for word in shlex.split(line)]
    words[0] = sys.executable if words[0] == "python" else command(words[0])
    return subprocess.Popen(
        [*words, *map(str, more)],
        cwd=home,
        env=environment(home),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def run(home, line, *more):
    """What a command prints. The command must succeed, and no bot of its may forfeit."""
    with start(home, line, *more) as process:
        try:
            out, err = process.communicate(timeout=PATIENCE)
        finally:
            end(process)
    assert process.returncode == 0 and not re.search("Traceback|forfeit", err), err
    return out


def run_program(home, source, *arguments):
    (home / "program.py").write_text(source, encoding="utf-8")
    return run(home, "python program.py", *arguments)


# Python


@pytest.mark.parametrize("name", ["python.md", "rules.md"])
def test_the_sessions_print_what_they_show(name):
    results = doctest.testfile(str(FOLDER / name), module_relative=False, encoding="utf-8")
    assert results.attempted > 5 and not results.failed


def test_every_public_name_can_be_imported():
    rows = re.findall(r"^\| `(tetris_[\w.]+)` \| (.*?) \|", page("python.md"), re.MULTILINE)
    assert len(rows) == 4
    for module, names in rows:
        assert set(re.findall(r"\w+", names)) <= set(dir(importlib.import_module(module)))


def test_a_bot_is_tried_on_a_board(capsys):
    exec(program("bots.md", "def choose") + program("bots.md", "View.of"), {})
    assert capsys.readouterr().out == "('cw', 'right_wall', 'drop') 4\n"


def test_an_episode_is_played_to_its_end():
    names = {}
    exec(program("learning.md", "SoloEnv()"), names)
    assert names["terminated"] and not names["info"]["illegal"]


@pytest.mark.slow
def test_two_environments_step_in_processes_of_their_own(home):
    source = program("learning.md", "AsyncVectorEnv") + "    print(rewards.shape)\n"
    assert run_program(home, source) == "(2,)\n"


def test_a_replay_is_read_and_played_back(tmp_path, monkeypatch, capsys):
    shutil.copy(SHORT_DUEL, tmp_path / "game.replay")
    monkeypatch.chdir(tmp_path)
    exec(program("replays.md", "Playback"), {})
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["ok", "0 0 0"] and lines[-1].startswith("1251 5624 ")


def test_the_small_client_plays_a_game(server, home):
    out = run_program(home, program("protocol.md", "msgpack"), "127.0.0.1", server.port)

    def verdicts():
        found = verify(home, server.folder / "replays")
        return [it for it in found if it["status"] == "ok" and it["players"][0]["name"] == "small"]

    (verdict,) = wait_until(verdicts, "the replay")
    assert out.endswith(f"\nscore {verdict['players'][0]['score']}\n")


@pytest.mark.parametrize("name", ["settings.md", "competitive.md"])
def test_the_settings_are_read(name, tmp_path):
    (text,) = blocks(name, "toml")
    (tmp_path / "settings.toml").write_text(text, encoding="utf-8")
    assert SettingsFile(tmp_path / "settings.toml").settings["handling", "das"] == 100


# Commands


@pytest.mark.parametrize(
    "name", ["tetris-arena", "tetris-client", "tetris-replay", "tetris-server"]
)
def test_a_command_still_has_every_flag_that_is_shown_with_it(name, home):
    """Commands that need a window, a certificate or a cluster are checked only by this test."""
    manual = "".join(map(page, PAGES)).replace("\\\n", "").replace("]\n  ", "]")
    flags = set(re.findall(r"--[a-z-]+", " ".join(re.findall(rf"{name} [^`#\n]*", manual))))
    assert len(flags) >= 5
    assert flags <= set(re.findall(r"--[a-z-]+", run(home, name, "--help")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "line", "games"),
    [
        ("arena.md", "tetris-arena 7 6 --games 20", 1),
        ("arena.md", "tetris-arena 1 3 --sprt --pps 3", 1),
        ("arena.md", "tetris-arena 1 2 2 3 --games 4 --pps 3", 6),
        ("bots.md", "tetris-arena py:tidy.py:choose 4", 1),
        pytest.param(
            "bots.md", "tetris-arena py:ahead.py:look py:tidy.py:choose", 1, marks=pytest.mark.slow
        ),
        pytest.param(
            "bots.md", 'tetris-arena "tbp:./cold-clear-2" 10 --think 0.1', 1, marks=pytest.mark.slow
        ),
    ],
)
def test_the_arena_plays(home, name, line, games):
    engine = home / "cold-clear-2"
    engine.write_text(f"#!/bin/sh\nexec {stand_in(home / 'log').removeprefix('tbp:')}\n")
    engine.chmod(0o755)
    shorter = "--games", 1, "--option", "time_limit=30", "--think", 0.001, "--timeout", 60
    result = json.loads(run(home, shown(name, line), *shorter, "--json"))
    assert sum(result["wins"]) + result["draws"] == games and all(result["pieces"])


@pytest.mark.slow
def test_a_bot_finishes_a_sprint(server, home):
    line = "tetris-client HOST:PORT --bot 10 --solo --rules modern --mode sprint --games 1"
    line = shown("bots.md", line).replace("HOST:PORT", server.address)
    result = json.loads(run(home, line, "--pps", 30, "--json"))
    assert result.keys() >= json.loads(*blocks("bots.md", "json")).keys()
    assert result["place"] == 1 and result["pieces"] >= 100


def test_bots_join_a_room_and_whoever_waits(server, api, home):
    def bots_in(room):
        return [it for it in api.get("overview")["players"] if it["bot"] and it["room"] == room]

    def send(line, room, count, *more):
        line = re.sub("HOST:PORT|localhost", server.address, shown("bots.md", line))
        bots = stack.enter_context(start(home, line, *more))
        stack.callback(end, bots)
        wait_until(lambda: len(bots_in(room)) == count, line, PATIENCE)

    with ExitStack() as stack:
        api.send("POST", "rooms", name="club", rules="modern", hold_start=True)
        send(
            "tetris-client localhost --bot py:tidy.py:choose --room club --rules modern", "club", 1
        )
        send("tetris-client HOST:PORT --bot 5", "club", 2)
        api.send("POST", "rooms", name="big", hold_start=True)
        send("tetris-client HOST:PORT --bot 2 --count 100 --room big", "big", 3, "--count", 3)
        api.send("POST", "rooms", "club", "start")
        assert [it["activity"] for it in bots_in("club")] == ["playing"] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("tetris-replay game.replay --review --seat 0", "Ada (seat 0): "),
        ("tetris-replay FILE --text", "Bob"),
        ("tetris-replay --info PATH...", "Bob"),
        ("tetris-replay --verify replays/", "ok: replays/game.replay (league, "),
    ],
)
def test_the_replay_tool_reports(home, line, printed):
    (home / "replays").mkdir()
    for folder in (home, home / "replays"):
        shutil.copy(SHORT_DUEL, folder / "game.replay")
    assert printed in run(home, re.sub(r"FILE|PATH\.+", "game.replay", shown("replays.md", line)))


def test_the_replay_tool_exports_a_page(home):
    shutil.copy(SHORT_DUEL, home / "game.replay")
    run(home, shown("replays.md", "tetris-replay game.replay --export game.html --hide-names"))
    assert (home / "game.html").read_text(encoding="utf-8").lower().startswith("<!doctype html>")


def test_the_replay_tool_exports_a_clip(home):
    shutil.copy(LONG_DUEL, home / "game.replay")
    line = "tetris-replay game.replay --export clip.gif --from 1:05 --to 1:20 --seat 1"
    run(home, shown("replays.md", line), "--to", "1:06")
    assert (home / "clip.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.slow
def test_a_folder_is_backed_up_and_a_name_released(home):
    club = shutil.copytree(SECOND.server_folder, home / "club")
    line = shown("hosting.md", "tetris-server --dir /var/lib/tetris --backup /backup/tetris")
    run(home, line.replace("/var/lib/tetris", "club").replace("/backup/tetris", "backup"))
    run(home, shown("hosting.md", "tetris-server --dir ~/club --release Ada"))
    for folder, given in (club, "Ada"), (home / "backup", "Ada 3"):
        server = Server(folder)
        try:
            key = (folder / "admin.key").read_text(encoding="ascii")
            Api(server.port, key).send("PATCH", "door", closed=False)
            with PlainClient(server.port, "Ada", lambda _: "a newcomer's token") as client:
                assert client.welcome["name"] == given
        finally:
            server.stop()


# The API


@pytest.mark.skipif(not shutil.which("curl"), reason="it needs the curl command")
def test_curl_opens_a_tournament(server, api):
    (line,) = blocks("api.md", "sh")
    subprocess.run(
        ["sh", "-c", line.replace("localhost:7420", server.address)],
        cwd=server.folder,
        env=environment(server.folder) | {"no_proxy": "*"},
        capture_output=True,
        check=True,
        timeout=PATIENCE,
    )
    cup = api.get("tournaments", "Cup")
    assert (cup["format"], cup["settings"]["first_to"]) == ("swiss", 2)


CALLS = [
    ("POST /api/tournaments", {"name": "Duel", "format": "swiss", "no_show_seconds": 600}),
    ("PATCH /api/tournaments/NAME", {"held": True, "format": "round_robin", "first_to": 2}),
    "they join",
    ("POST /api/tournaments/NAME/start", {"seeding": ["Bo", "Ada"]}),
    ("POST /api/tournaments/NAME/sets/KEY/score", {"wins": [2, 1]}),
    ("POST /api/tournaments/NAME/sets/KEY/replay", {}),
    ("POST /api/tournaments/NAME/withdrawals", {"player": "Bo"}),
    ("DELETE /api/tournaments/NAME/withdrawals/PLAYER", {}),
    ("GET /api/tournaments/NAME", {}),
    ("DELETE /api/tournaments/NAME", {}),
    ("POST /api/rooms", {"name": "Duel", "rules": "modern", "hold_start": True}),
    ("PATCH /api/rooms/NAME", {"first_to": 3, "options": {"previews": 3}}),
    "they join",
    ("POST /api/rooms/NAME/assign", {"player": "Bo", "handicap": {"sent": 50}}),
    ("POST /api/rooms/NAME/score", {"wins": {"Bo": 1}}),
    ("POST /api/rooms/NAME/start", {"everyone": True}),
    ("POST /api/rooms/NAME/pause", {}),
    ("POST /api/rooms/NAME/resume", {}),
    ("POST /api/rooms/NAME/end", {}),
    "the match ends",
    ("POST /api/rooms/NAME/start", {}),
    ("POST /api/rooms/NAME/replay", {}),
    ("POST /api/rooms/NAME/removals", {"player": "Bo"}),
    ("DELETE /api/rooms/NAME/removals/PLAYER", {}),
    ("GET /api/rooms/NAME", {}),
    ("DELETE /api/rooms/NAME", {}),
    ("POST /api/mutes", {"player": "Bo"}),
    ("DELETE /api/mutes/PLAYER", {}),
    ("POST /api/renamings", {"player": "Bo", "name": "BO"}),
    ("DELETE /api/renamings/PLAYER", {}),
    ("POST /api/seat-codes", {"player": "Bo"}),
    ("PATCH /api/door", {"closed": True}),
    ("POST /api/admissions", {"player": "Cy"}),
    ("PATCH /api/chat", {"on": False, "projector": True}),
    ("DELETE /api/chat", {}),
    ("POST /api/announcements", {"text": "Finals at nine"}),
    ("POST /api/qr", {"text": "http://club.example"}),
    "they leave",
    ("POST /api/bans", {"player": "Bo", "by_address": False}),
    ("DELETE /api/bans/PLAYER", {}),
    ("GET /api/overview", {}),
    ("POST /api/voided-matches", {"match": "MATCH"}),
    ("DELETE /api/voided-matches/MATCH", {}),
    ("POST /api/hidden-names", {"player": "Bo"}),
    ("GET /api/hidden-names", {}),
    ("DELETE /api/hidden-names/PLAYER", {}),
    ("GET /api/results", {}),
    ("GET /api/results.csv", {}),
    ("GET /api/points", {}),
    ("GET /api/points.csv", {}),
]
"""An evening in which every call succeeds. A text alone is something that its two players do."""


@pytest.mark.smoke
def test_every_call_of_the_api_succeeds(start_server):
    listed = re.findall(r"`((?:GET|POST|PATCH|DELETE) /api/[^`]*)`", page("api.md"))
    assert {call[0] for call in CALLS if isinstance(call, tuple)} == set(listed)
    server = start_server()
    api = Api(server.port, (server.folder / "admin.key").read_text(encoding="ascii"))
    values = {"NAME": "Duel", "PLAYER": "Bo"}

    def filled(text):
        if "KEY" in text and "KEY" not in values:
            values["KEY"] = api.get("tournaments", "Duel")["playing"][0]["key"]
        return re.sub("NAME|PLAYER|KEY|MATCH", lambda found: values[found[0]], text)

    with ExitStack() as stack:
        players = [
            stack.enter_context(PingingClient(server.port, name, lambda _, name=name: name * 8))
            for name in ("Ada", "Bo")
        ]
        for call in CALLS:
            match call:
                case "they join":
                    for player in players:
                        player.send(type="join", room="Duel")
                    wait_until(
                        lambda: (
                            [it["room"] for it in api.get("overview")["players"]] == ["Duel"] * 2
                        ),
                        "both to join",
                    )
                case "the match ends":
                    wait_until(lambda: api.get("rooms", "Duel")["room"]["state"] == "held", call)
                    (result,) = wait_until(lambda: api.get("results")["results"], "the result")
                    values["MATCH"] = result["match"]
                case "they leave":
                    stack.close()
                case (request, body):
                    method, path = filled(request).split(" /api/")
                    api.fetch(method, path, filled(json.dumps(body)) if body else None)
