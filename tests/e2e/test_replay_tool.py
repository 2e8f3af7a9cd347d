"""The installed `tetris-replay`, with and without a display."""

import subprocess
import sys

import pytest

from tests.core.replay.samples import sample
from tests.e2e.commands import environment, run, wait_until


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
