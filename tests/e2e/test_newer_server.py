"""`tetris-client --bot` on a real server that has a rule set, a mode and an option of its own."""

import subprocess
from contextlib import closing

import pytest

from testbed.commands import PATIENCE, command, environment, run, wait_until
from testbed.processes import Listening, python
from tetris_client.net.link import Link
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.requests import Configure, Hello, Join

NEWER_SERVER = """
import dataclasses
from msgspec.structs import replace
from tetris_core.engine import modes, options, rules

modern, bricks = rules.RULE_SETS["modern"], rules.RULE_SETS["bricks"]
added = replace(modern, name="chess"), replace(bricks, version=2)
rules._VERSIONS += added
rules.RULE_SETS.update({it.name: it for it in added})
modes.ROOM_MODES["relay"] = replace(modes.ROOM_MODES["race"], name="relay")
options.OPTIONS["wind"] = dataclasses.replace(options.OPTIONS["messiness"], name="wind")

from tetris_server.cli import main
main()
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newer")
    with python("-c", NEWER_SERVER, "--host=127.0.0.1", "--port=0", f"--dir={folder}") as process:
        yield Listening(process).address


def connect(address, name):
    link = Link(address, Hello(VERSION, name), lambda *_: f"the token of {name:>12}")
    link.wait_for_welcome()
    return closing(link)


def wait_for(link, condition):
    wait_until(lambda: link.pump() or condition(link.session), "the server")


def complaint(lacking):
    return f"tetris-client: Upgrade to play: this release lacks {lacking}.\n"


@pytest.mark.slow
def test_a_bot_passes_such_a_room_by_and_says_why_if_it_is_sent_there(address, tmp_path):
    with connect(address, "Ada") as ada, connect(address, "Bob") as bob:
        ada.session.send(Join("board", "chess"))  # Ada reads no more, and so stays.
        wait_for(bob, lambda session: session.lobby.rooms)
        done = run(tmp_path, "tetris-client", address, "--bot", "3", "--room", "board")
        assert (done.returncode, done.stderr) == (1, complaint("the rule set chess"))
        call = [command("tetris-client"), str(address), "--bot", "3", "--until-eof"]
        with subprocess.Popen(call, env=environment(tmp_path), stdin=subprocess.PIPE):
            wait_for(bob, lambda session: "Bots" in [it.name for it in session.lobby.rooms])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "lacking"),
    [
        (Configure(mode="relay"), "the mode relay"),
        (Configure(options={"wind": 30}), "the option wind=30"),
    ],
)
def test_a_bot_leaves_when_the_host_changes_to_it(address, tmp_path, change, lacking):
    room = lacking.split()[1]
    call = [command("tetris-client"), str(address), "--bot", "3", "--room", room, "--until-eof"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with connect(address, f"host of {room}") as host:
        host.session.send(Join(room))
        with subprocess.Popen(call, env=environment(tmp_path), text=True, **pipes) as bot:
            wait_for(host, lambda session: session.room and len(session.room.members) == 2)
            host.session.send(change)
            assert (bot.wait(PATIENCE), bot.stderr.read()) == (1, complaint(lacking))


def test_a_bot_leaves_at_the_start(address, tmp_path):
    done = run(tmp_path, "tetris-client", address, "--bot", "3", "--solo", "--rules", "bricks")
    assert (done.returncode, done.stderr) == (1, complaint("version 2 of the rule set bricks"))
