"""The commands without a window: starting, stopping, and saying what is wrong."""

import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from testbed.commands import PATIENCE, run, verify, wait_until
from tests.e2e.players import Person
from tests.sweeps import sweep
from tetris_core.protocol.requests import Solo

ROOT = Path(__file__).parents[2]


@pytest.fixture
def server(installed_server):
    return installed_server


def one_sentence(done):
    assert done.returncode != 0 and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


@pytest.mark.smoke
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_tells_the_clients_finishes_the_replays_and_exits_0(server, tmp_path, stop):
    assert re.fullmatch(r"listening on 127\.0\.0\.1:\d+\n", server.first_line)
    with Person(server.port, "Ada") as ada:
        ada.send(Solo())
        ada.until(lambda: ada.session.match)
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE) == 0
        ada.until(lambda: ada.session.interrupted)
    assert ada.session.match.end and "host stopped" in ada.session.interrupted
    assert [report["status"] for report in verify(tmp_path, server.folder / "replays")] == ["ok"]
    assert len(list((server.folder / "replays").iterdir())) == 1
    assert re.search("Ada joined from 127.0.0.1\n.*Ada scored 0", server.log.read_text())


def test_the_small_client_in_the_protocol_page_plays_a_game(server, tmp_path):
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    program = re.search("```python\n(.*?)```", page, re.DOTALL)[1]
    command = [sys.executable, "-c", program, "127.0.0.1", str(server.port)]
    said = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=True)
    (report,) = verify(tmp_path, *wait_until(server.replays, "the replay"))
    assert said.stdout.endswith(f"\nscore {report['players'][0]['score']}\n")
    assert report["players"][0]["pieces"] > 8


def test_the_host_can_release_a_name_while_the_server_runs(server, tmp_path):
    def name_given(token):
        with Person(server.port, "Ada", token) as person:
            return person.session.name

    assert name_given("first token, lost") == "Ada"
    wait_until(lambda: "Ada left" in server.log.read_text(), "Ada to leave")
    assert name_given("second token, new") == "Ada 2"
    assert (
        run(tmp_path, "tetris-server", "--dir", server.folder, "--release", "ada").returncode == 0
    )
    wait_until(lambda: name_given("second token, new") == "Ada", "the release")
    done = run(tmp_path, "tetris-server", "--dir", server.folder, "--release", "Bob")
    assert "Nobody owns" in one_sentence(done)


def test_a_port_or_a_folder_in_use(server, tmp_path):
    start = [tmp_path, "tetris-server", "--host", "127.0.0.1", "--port"]
    assert f"Port {server.port} is in use" in one_sentence(run(*start, server.port))
    assert "Another server" in one_sentence(run(*start, 0, "--dir", server.folder))


def test_a_refused_connection(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        done = run(tmp_path, "tetris-client", f"127.0.0.1:{unheard.getsockname()[1]}")
    assert "was refused: start tetris-server" in one_sentence(done)


def test_an_unknown_host(tmp_path):
    # With an empty label it cannot be a host's name, so no name server is asked.
    assert "Cannot find the host" in one_sentence(run(tmp_path, "tetris-client", "no..where"))


def test_a_missing_display(server, tmp_path):
    assert "no display" in one_sentence(run(tmp_path, "tetris-client", server.address))


def test_a_wrong_setting(tmp_path):
    (tmp_path / "mine.toml").write_text("[handling]\narr = 'fast'\n")
    done = run(tmp_path, "tetris-client", "--config", "mine.toml")
    assert one_sentence(done).startswith("mine.toml sets handling.arr to 'fast': it must be")


def test_the_server_never_imports_pyglet():
    probe = "import sys, tetris_server.cli; sys.exit('pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0


@pytest.mark.parametrize("name", sweep(["server", "client", "replay", "arena"], quick=["server"]))
def test_each_command_has_a_version_and_help_with_examples(tmp_path, name):
    assert re.fullmatch(
        rf"tetris-{name} [\d.]+\n", run(tmp_path, f"tetris-{name}", "--version").stdout
    )
    assert f"examples:\n  tetris-{name}" in run(tmp_path, f"tetris-{name}", "--help").stdout
