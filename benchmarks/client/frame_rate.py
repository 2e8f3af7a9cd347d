"""The frames a second that the window reaches under each frame cap, changed while it runs.

Software rendering would be the limit in a window of the usual size, so this one is tiny.
"""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from testbed.desktop import Desktop
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.app import Screen
from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.launch import open_window

CAPS = (30, 60, 144, 240, 360)
SETTLE_SECONDS = 0.5
SECONDS = 2
TOLERANCE = 0.05


class Moving(Screen):
    """No two of its frames are alike, so each is drawn. It goes through the caps, and quits."""

    animated = True

    def __init__(self, app):
        super().__init__(app)
        self.frames = dict.fromkeys(CAPS, 0)
        self._began = None
        self._counting = None

    def update(self, now):
        self._began = self._began or now
        turn, into = divmod(now - self._began, SETTLE_SECONDS + SECONDS)
        if turn >= len(CAPS):
            self.app.quit()
            return
        cap = CAPS[int(turn)]
        if self.app.settings.frame_cap != cap:
            self.app.change_settings({("display", "frame_cap"): cap, ("display", "vsync"): False})
        self._counting = cap if into >= SETTLE_SECONDS else None

    def draw(self, ui):
        ui.canvas.box(Rect(self.app.now * 100 % 900, 300, 50, 50))

    def count(self):
        if self._counting:
            self.frames[self._counting] += 1


def frame_rates(home):
    window = open_window(SettingsFile(home / "settings.toml"))
    screen, flip = Moving(window.app), window.window.flip
    window.window.flip = lambda: (flip(), screen.count())
    window.app.open(screen)
    window.run()
    return {cap: frames / SECONDS for cap, frames in screen.frames.items()}


def main():
    with closing(Desktop("96x72")) as desktop:
        os.environ["DISPLAY"] = desktop.display
        with tempfile.TemporaryDirectory() as home:
            rates = frame_rates(Path(home))
    for cap, rate in rates.items():
        print(f"cap {cap:3}: {rate:5.1f} frames a second, {rate / cap:.1%} of it")
    met = all(abs(rate / cap - 1) <= TOLERANCE for cap, rate in rates.items())
    control = rates[144] / 240
    print(f"the control, a cap of 144 on a 240 Hz screen: {control:.1%}")
    return int(not met or control >= 1 - TOLERANCE)


if __name__ == "__main__":
    raise SystemExit(main())
