import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from testbed.commands import command, verify, wait_until
from tests.client.bots.arena.local_cluster import ROOT, LocalCluster
from tests.client.bots.sample_bots import is_released, python_bot
from tetris_client.bots.arena import cluster as on_cluster
from tetris_client.bots.arena.arena_match import ArenaMatch, play
from tetris_client.bots.arena.remote_match import packed, play_remote
from tetris_client.bots.runners.spec import parse_spec
from tetris_client.cli.arena import main

pytest.importorskip("distributed")

PATIENCE = 120
STALLS_ONCE = """
import os, pathlib, time, filelock
if pathlib.Path("stall").exists():
    os.remove("stall")
    lock = filelock.FileLock("lock")
    lock.acquire()
    pathlib.Path("worker").write_text(f"{os.getppid()}\\n")
    time.sleep(120)

def choose(view):
    return view.placements[0]
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with closing(LocalCluster(tmp_path_factory.mktemp("cluster"))) as cluster:
        cluster.add_worker()
        yield cluster
        assert cluster.hosts_used() == {"127.0.0.1"}


def start(cluster, folder, *call):
    pipe, env = subprocess.PIPE, cluster.environment
    return subprocess.Popen(
        [*map(str, call)], cwd=folder, env=env, stdout=pipe, stderr=pipe, text=True
    )


def finish(process):
    try:
        out, errors = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    return process.returncode, out, errors


@pytest.mark.slow
def test_a_killed_worker_changes_no_result(cluster, tmp_path):
    python_bot(tmp_path, STALLS_ONCE)
    call = [command("tetris-arena"), "py:mine.py:choose", 1, 1, "--games", 1, "--json"]
    call += ["--timeout", PATIENCE, "--pps", 20]
    cluster.add_worker()
    expected = finish(start(cluster, tmp_path, *call))
    assert sum(json.loads(expected[1])["wins"]) == 3

    (tmp_path / "stall").touch()
    arena = start(cluster, tmp_path, *call, "--cluster", cluster.address, "--replays", "kept")
    note = tmp_path / "worker"
    wait_until(lambda: note.exists() and note.read_text().endswith("\n"), "a stall", PATIENCE)
    (worker,) = [process for process in cluster.processes if process.pid == int(note.read_text())]
    worker.kill()
    assert finish(arena)[:2] == expected[:2]
    assert is_released(tmp_path / "lock")
    assert [replay["status"] for replay in verify(tmp_path, "kept")] == ["ok"] * 3


@pytest.mark.slow
def test_the_simulator_counts_the_same_on_a_cluster(cluster):
    call = [sys.executable, "-m", "testbed.simulation.sweep", "--matches", 1, "--evenings", 0]
    here, there = (
        start(cluster, ROOT, *call),
        start(cluster, ROOT, *call, "--cluster", cluster.address),
    )
    status, out, _ = finish(there)
    assert (status, out) == finish(here)[:2] and out.startswith("1 matches, 0 failed")


@pytest.mark.slow
def test_an_engine_that_a_worker_lacks_is_named(cluster, tmp_path):
    call = [command("tetris-arena"), 1, "tbp:no-such-engine", "--cluster", cluster.address]
    status, _, errors = finish(start(cluster, tmp_path, *call))
    assert status == 2 and "on a worker of the cluster, no-such-engine cannot be started" in errors


@pytest.mark.slow
def test_other_code_on_a_worker_is_refused(cluster, monkeypatch, capsys):
    monkeypatch.setattr(on_cluster, "fingerprint", lambda: "of another release")
    assert main(["1", "1", "--cluster", cluster.address]) == 2
    assert "a worker has another version of this game" in capsys.readouterr().err


def test_another_python_is_refused():
    def machine(python):
        return {"packages": {"python": python, "distributed": "2025.1.0"}}

    versions = {"client": machine("3.11.7.final.0"), "scheduler": machine("3.11.2.final.0")}
    on_cluster._check_versions(versions | {"workers": {}})
    with pytest.raises(on_cluster.ClusterError, match=r"the worker w has Python 3\.13 and"):
        on_cluster._check_versions(versions | {"workers": {"w": machine("3.13.0.final.0")}})


@pytest.mark.slow
def test_a_cluster_with_no_workers_or_no_scheduler_is_given_up(tmp_path, monkeypatch, capsys):
    with closing(LocalCluster(tmp_path)) as empty:
        with monkeypatch.context() as hurried:
            hurried.setattr(on_cluster, "EMPTY_SECONDS", 0)
            assert main(["1", "1", "--cluster", empty.address]) == 2
        assert capsys.readouterr().err.endswith("tetris-arena: the cluster has no workers.\n")

        games = on_cluster.run_all(empty.address, abs, [1], lambda notice: empty.scheduler.kill())
        with pytest.raises(on_cluster.ClusterError, match="scheduler was lost"):
            next(games)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("", "is not an address"),
        ("inproc://here/1/1", "is not an address"),
        ("127.0.0.1:99999", "is not an address"),
        ("127.0.0.1:{closed}", "no Dask scheduler answers at 127.0.0.1:"),
        ("tcp://127.0.0.1:{silent}", "no Dask scheduler answers at tcp://127.0.0.1:"),
    ],
)
def test_a_wrong_address_is_explained(address, said, monkeypatch, capsys):
    monkeypatch.setattr(on_cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as not_listening, socket.create_server(("127.0.0.1", 0)) as silent:
        not_listening.bind(("127.0.0.1", 0))
        address = address.format(
            closed=not_listening.getsockname()[1], silent=silent.getsockname()[1]
        )
        assert main(["1", "1", "--cluster", address]) == 2
    assert said in capsys.readouterr().err


def test_without_the_extra_it_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["1", "1", "--cluster", "127.0.0.1:1"]) == 2
    assert 'pip install ".[cluster]"' in capsys.readouterr().err


@pytest.mark.parametrize("bot", ["py:bots/mine.py:choose", "py:bots.mine:choose"])
def test_a_bot_takes_its_neighbours_to_a_machine_that_lacks_them(tmp_path, monkeypatch, bot):
    package = "" if bot.endswith(".py:choose") else "bots."
    files = {
        "mine.py": f"import random\nfrom {package}parts.pick import choose\n",
        "parts/pick.py": "from . import which\ndef choose(view): return view.placements[which.N]\n",
        "parts/which.py": "N = 3\n",
        "private.py": "",
    }
    home = tmp_path / "home"
    (home / "bots" / "parts").mkdir(parents=True)
    for name, text in files.items():
        (home / "bots" / name).write_text(text)
    monkeypatch.chdir(home)
    match = ArenaMatch((parse_spec(bot), parse_spec("1")), "modern", 1)
    expected, (remote,) = play(match), packed([match])
    assert {Path(path).name for path in remote.sources[0].files} == {
        "mine.py",
        "pick.py",
        "which.py",
    }
    os.chdir(tmp_path)
    shutil.rmtree(home)
    report = play_remote(remote)
    assert (report.result, report.forfeits) == (expected.result, {})
