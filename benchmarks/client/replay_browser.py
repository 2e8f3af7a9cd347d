"""Whether the replay browser's frames cost more with 100,000 files than with 1,000.

A script scrolls, sorts and searches, while the files are read and afterwards. The figure is the CPU
time of the window's thread in its slowest hundredth of frames, without OpenGL. The control keeps
the index in that thread, and must miss the target.
"""

import argparse
import itertools
import os
import statistics
import tempfile
import threading
import time
from pathlib import Path
from unittest import mock

from tetris_client.settings.file import SettingsFile
from tetris_client.ui.app import App
from tetris_client.ui.kit.canvas import Canvas
from tetris_client.ui.replays import browser
from tetris_client.ui.replays.index import BrowserIndex
from tetris_client.ui.replays.replay_list import ReplayList

FEW = 1000
MOST_RATIO = 2
LEAST_FRAMES = 900
SAMPLES = Path(__file__).parents[2] / "replays" / "regression"
SCRIPT = [*["Down"] * 10, "Page Down", "End", "Right", "Tab", "modern", "Down", "Esc"]
FRAMES_A_STEP = 6


class IndexInTheWindow:
    """The control. It has the methods of `ReplayList`, and sorts in the caller's thread."""

    problem = None

    def __init__(self, folders):
        self._index, self._page = BrowserIndex(), None
        threading.Thread(target=self._index.read, args=[folders], daemon=True).start()

    def ask(self, query):
        self._page = self._index.page(query)

    def take_page(self):
        page, self._page = self._page, None
        return page

    def close(self):
        pass


def fill(folder, count):
    """Hard links to the smaller regression replays, so that the files take no room."""
    folder.mkdir()
    samples = sorted(SAMPLES.glob("*.replay"), key=lambda path: path.stat().st_size)[:10]
    for number in range(count):
        path = folder / f"{number}.replay"
        if number < len(samples):
            path.write_bytes(samples[number].read_bytes())
        else:
            os.link(folder / f"{number % len(samples)}.replay", path)
    return folder


def slow_frames(folder, count, replay_list):
    """The mean milliseconds of the slowest hundredth of frames, and the seconds spent reading."""
    app = App(SettingsFile(folder / "none.toml"), lambda name, volume: None)
    with mock.patch.object(browser, "ReplayList", replay_list):
        screen = browser.BrowserScreen(app, [folder])
    app.open(screen)
    script, costs = itertools.cycle(SCRIPT), []
    opened, read_in, frames_after = time.monotonic(), 0.0, 0
    while frames_after < LEAST_FRAMES:
        began = time.thread_time()
        # While files are read the script is slower, or the control would hardly get to read any.
        if costs and len(costs) % (FRAMES_A_STEP * (10 if screen.page.reading else 1)) == 0:
            if (step := next(script)).islower():
                screen.menu.text(step)
            else:
                app.key_down(step, app.now)
                app.key_up(step, app.now)
        app.update(time.monotonic())
        app.draw(Canvas(1280, 720, lambda text, size, bold: len(text) * size * 0.55))
        costs.append(time.thread_time() - began)
        if screen.page.reading:
            read_in = time.monotonic() - opened
        else:
            frames_after += 1
        time.sleep(1 / 60)
    assert screen.page.files_read == count
    app.quit()
    return statistics.mean(sorted(costs)[-len(costs) // 100 :]) * 1000, read_in


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=100_000)
    many = parser.parse_args().files
    with tempfile.TemporaryDirectory() as home:
        small, large = (fill(Path(home) / name, n) for name, n in (("few", FEW), ("many", many)))
        few, _ = slow_frames(small, FEW, ReplayList)
        shipped, read_in = slow_frames(large, many, ReplayList)
        control, _ = slow_frames(large, many, IndexInTheWindow)
    print(f"{FEW:,} files: {few:.2f} ms a slow frame")
    print(
        f"{many:,} files: {shipped:.2f} ms, {shipped / few:.2f} times that; read in {read_in:.0f} s"
    )
    print(f"control, sorted by the window: {control:.2f} ms, {control / few:.2f} times that")
    return int(shipped > MOST_RATIO * few or control <= MOST_RATIO * few)


if __name__ == "__main__":
    raise SystemExit(main())
