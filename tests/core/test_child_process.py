import importlib
import os
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from testbed.commands import is_running, wait_until
from tetris_client.bots.runners.bot import Conditions
from tetris_client.bots.runners.spec import PythonSpec
from tetris_client.net import embedded
from tetris_core import Game, child_process
from tetris_core.child_process import ProcessLost, Worker
from tetris_core.search.placements import targets

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
COMMANDS = PROJECT["project"]["scripts"]

FROZEN = """\
#!{python} -P
import pkgutil, sys
sys.frozen, sys.executable = True, sys.argv[0]
sys.exit(pkgutil.resolve_name({entry!r})())
"""
PARENT = """\
import os, time
from tetris_core.child_process import Worker
worker = Worker()
pid = worker.call(os.getpid)
worker.send((time.sleep, [1000]))
print(pid, flush=True)
input()
"""


@pytest.fixture
def freeze(tmp_path, monkeypatch):
    """Make this process look like a frozen command, whose executable has no options of Python's."""
    if sys.platform == "win32":
        pytest.skip("the stand-in is a script with a #! line")

    def freeze(name):
        program = tmp_path / name
        program.write_text(FROZEN.format(python=sys.executable, entry=COMMANDS[name]))
        program.chmod(0o700)
        monkeypatch.setattr(sys, "executable", str(program))
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        return str(program)

    return freeze


@pytest.mark.parametrize("name", COMMANDS)
def test_every_frozen_command_can_be_its_own_worker(freeze, name):
    program = freeze(name)
    with closing(Worker()) as worker:
        assert program in psutil.Process(worker.call(os.getpid)).cmdline()


def test_a_frozen_command_runs_a_python_bot(freeze, tmp_path):
    (bot := tmp_path / "bot.py").write_text("def choose(view):\n    return view.placements[0]\n")
    freeze("tetris-arena")
    game, spec = Game("modern"), PythonSpec(str(bot), "choose")
    with closing(spec.start(0, Conditions(timeout=60, start_timeout=60))) as player:
        assert player.choose(game) in targets(game)


def test_a_frozen_client_runs_a_server(freeze, tmp_path):
    freeze("tetris-client")
    with child_process.start(embedded.command(tmp_path), stdout=subprocess.PIPE) as server:
        try:
            assert embedded.announced_address(server).host == "127.0.0.1"
        finally:
            server.kill()


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    for name in ("tetris_core", "pickle", "here"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with closing(Worker()) as worker, pytest.raises(ModuleNotFoundError):
        worker.call(__import__, "here")


def test_a_job_cannot_disturb_the_pipes_and_a_closed_worker_is_lost(capfd):
    with closing(Worker()) as worker:
        assert worker.call(os.write, 1, b"stray") == 5
        assert worker.call(os.read, 0, 5) == b""
    assert tuple(capfd.readouterr()) == ("", "stray")
    with pytest.raises(ProcessLost):
        worker.call(os.getpid)


def test_a_busy_worker_ends_with_a_killed_parent():
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", PARENT], stdin=pipe, stdout=pipe) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    wait_until(lambda: not is_running(worker), "the worker to end")


def test_a_worker_imports_from_wherever_its_parent_does(tmp_path, monkeypatch):
    (tmp_path / "not_installed.py").write_text("def answer():\n    return 42\n")
    monkeypatch.syspath_prepend(tmp_path)
    with closing(Worker()) as worker:
        assert worker.call(importlib.import_module("not_installed").answer) == 42
