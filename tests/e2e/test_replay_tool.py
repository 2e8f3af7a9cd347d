"""The installed `tetris-replay`, with and without a display."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from testbed.commands import environment, is_running, run, wait_until
from tests.core.replay.samples import sample, scripted
from tetris_core.engine.setup import Setup


@pytest.fixture
def replay(tmp_path):
    path = tmp_path / "replays" / "duel.replay"
    path.parent.mkdir()
    path.write_bytes(sample("duel").file)
    return path


def test_only_watching_imports_pyglet(replay, tmp_path):
    calls = [["--verify"], ["--info"], ["--text"]]
    calls += [["--export", f"out.{ending}", "--to", "1"] for ending in ("gif", "png", "json")]
    program = (
        "import sys; from tetris_client.cli.replay import main;"
        f"codes = [main([sys.argv[1], *call]) for call in {calls}];"
        "sys.exit(any(codes) or 'pyglet' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, replay],
        cwd=tmp_path,
        env=environment(tmp_path) | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr


def test_watching_with_no_display_is_one_sentence(replay, tmp_path):
    done = run(tmp_path, "tetris-replay", replay)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no display" in done.stderr


@pytest.mark.smoke
def test_browse_watch_and_take_over_with_real_keys(desktop, replay, tmp_path):
    window = desktop.open(tmp_path, "tetris-replay")
    window.wait_for("Ada vs Bo")
    window.press("Return")
    window.wait_for("verified")
    window.press("space", "5", "period")
    window.wait_for("0:07.517")
    window.press("Tab", "t")
    window.wait_for("from Bo at 0:07")
    window.press(*["space"] * 16)
    window.wait_for("Topped out")
    window.press("n")
    window.wait_for("try 2")
    window.press("Escape")
    window.wait_for("0:07.517")
    window.click("‹ Tick")
    window.wait_for("0:07.500")
    window.press("Escape", "Escape")
    wait_until(lambda: window.process.poll() is not None, "the window to close")
    assert (window.process.returncode, window.errors()) == (0, "")
    assert replay.read_bytes() == sample("duel").file


def test_review_and_retry_a_mistake_with_real_keys(desktop, tmp_path):
    path = tmp_path / "careless.replay"
    path.write_bytes(scripted("60 drop 60 drop 60 drop 60", Setup.newest("modern")))
    lines = run(tmp_path, "tetris-replay", path, "--review", "--json").stdout.splitlines()
    first, second = map(json.loads, lines)
    window = desktop.open(tmp_path, "tetris-replay", path)
    window.wait_for("verified")
    window.press("c")
    window.wait_for(f"1 OF 2 · PIECE {first['piece'] + 1}")
    window.press("m")
    window.wait_for(f"2 OF 2 · PIECE {second['piece'] + 1}")
    assert window.shows(second["reason"]) and window.shows("hard drop")
    window.press("t")
    window.wait_for(f"from Ada at 0:0{second['piece']}")
    window.press(*["space"] * 16)
    window.wait_for("Topped out")
    window.press("Escape")
    window.wait_for("2 OF 2")
    window.press("Escape", "Escape")
    wait_until(lambda: window.process.poll() is not None, "the window to close")
    assert (window.process.returncode, window.errors()) == (0, "")


def test_the_coach_ends_when_its_window_is_killed(desktop, tmp_path):
    long = Path(__file__).parents[2] / "replays/regression/modern-sprint1000.replay"
    window = desktop.open(tmp_path, "tetris-replay", long)
    window.press("c")
    window.wait_for("verified")
    wait_until(lambda: window.shows("Reviewing…") and not window.shows("… 0%"), "some progress")
    children = psutil.Process(window.process.pid).children()
    assert children
    window.process.kill()
    wait_until(lambda: not any(map(is_running, children)), "the coach's process to end")
    assert window.errors() == ""
