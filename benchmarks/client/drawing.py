"""What drawing costs: a frame with 100 boards against one with 2, and a still menu.

It opens real windows on a virtual screen of its own, so it needs Linux and Xvfb.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from testbed.desktop import Desktop
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.app import Screen
from tetris_client.ui.boards.scene import Scene
from tetris_client.ui.kit.canvas import Canvas
from tetris_client.ui.launch import open_window
from tetris_core import Match
from tetris_core.engine.view import BoardView

FRAMES = 600
TURN = 30
MENU_SECONDS = 10
START_SECONDS = 20
"""On a busy machine the client and its server can take this long to start."""


def frames_of(seats, changing):
    """A match of random keys. On each frame, the first board and `changing` others are new."""
    chance, frames = random.Random(1), []
    keys = ["left", "right", "cw", "ccw", "left_wall", "right_wall"] * 3 + ["drop"]
    while len(frames) < FRAMES:
        match = Match("modern", len(frames), seats=seats)
        views = [BoardView.of(seat) for seat in match.seats]
        while len(frames) < FRAMES and not match.games[0].over and not match.over:
            moved = [0, *chance.sample(range(1, seats), changing)]
            for seat in moved:
                match.press(seat, chance.choice(keys))
            match.advance(1)
            for seat in moved:
                views[seat] = BoardView.of(match.seats[seat])
            frames.append((list(views), match.tick))
    return match.setup, frames


class Boards(Screen):
    def __init__(self, app, setup):
        super().__init__(app)
        self.scene = Scene(setup, [f"Player {n}" for n in range(setup.seats)], 0, live=True)

    def draw(self, ui):
        self.scene.draw(ui, self.app.settings)


def frame_costs(window, cases):
    """Mean CPU milliseconds of this thread, from new views to the last GL call, and of all threads.

    The latter include a software renderer's filling of the pixels, which a graphics card would do.

    The cases take turns, so that a change in the machine's speed falls on all alike.
    """
    from pyglet import gl

    matches = [frames_of(*case) for case in cases]
    runs = [(Boards(window.app, setup), frames, []) for setup, frames in matches]
    for first in range(0, FRAMES, TURN):
        for screen, frames, costs in runs:
            window.app.show_only(screen)
            for number in range(first, first + TURN):
                began, all_began = time.thread_time(), time.process_time()
                screen.scene.update(*frames[number], number / 60)
                size = window.window.get_framebuffer_size()
                canvas = Canvas(*size, window.renderer.fonts.measure)
                window.app.draw(canvas)
                window.renderer.draw(canvas, window.app.settings.palette)
                own = time.thread_time() - began
                gl.glFinish()
                if first and number > first:  # Not while fonts load, or all the labels change.
                    costs.append((own, time.process_time() - all_began))
    return [
        [statistics.mean(kind) * 1000 for kind in zip(*costs, strict=True)] for *_, costs in runs
    ]


def menu_share(home):
    """The share of a core that the whole client uses while its start screen stands still."""

    def used():
        fields = Path(f"/proc/{client.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    folders = {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
    client = subprocess.Popen(
        [sys.executable, "-m", "tetris_client", "--name", "Ada"], env=os.environ | folders
    )
    try:
        time.sleep(START_SECONDS)
        before = used()
        time.sleep(MENU_SECONDS)
        assert client.poll() is None
        return (used() - before) / MENU_SECONDS
    finally:
        client.terminate()
        client.wait()
        time.sleep(1)  # For its server to go, before their folder does.


def main():
    with closing(Desktop("1280x720")) as desktop:
        os.environ["DISPLAY"] = desktop.display
        with tempfile.TemporaryDirectory() as home:
            share = menu_share(home)
            window = open_window(SettingsFile(Path(home) / "none.toml"))
            (two, filled), (live, _), (worst, _) = frame_costs(
                window, [(2, 1), (100, 2), (100, 99)]
            )
            window.window.close()
    print(f"2 boards, both changing:                     {two:.2f} ms a frame")
    print(
        f"100 boards, as often as a server sends them: {live:.2f} ms, {live / two:.2f} times that"
    )
    print(
        f"100 boards, all changing:                    {worst:.2f} ms, {worst / two:.2f} times that"
    )
    print(f"2 boards, with the software renderer's work: {filled:.2f} ms")
    print(f"a still menu:                                {share:.1%} of a core")
    return int(worst > 2 * two or share >= 0.05)


if __name__ == "__main__":
    raise SystemExit(main())
