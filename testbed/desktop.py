"""Real windows on a virtual screen, driven with real key presses."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from testbed.commands import end, environment, wait_until

_MODULES = {"tetris-client": "client", "tetris-replay": "replay"}


class Desktop:
    def __init__(self, size="1920x1080"):
        reader, writer = os.pipe()
        options = ["-displayfd", str(writer), "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
        self._xvfb = subprocess.Popen(
            ["Xvfb", *options, "-noreset"], pass_fds=[writer], stderr=subprocess.DEVNULL
        )
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.display = ":" + pipe.readline().strip()
        self._windows = []
        self._shaders = TemporaryDirectory(prefix="tetris-shaders-")
        self.xdotool("mousemove", 5000, 5000)

    def environment(self, home):
        """Windows share Mesa's compiled shaders, which take almost half of a first start."""
        return environment(home, self.display) | {"MESA_SHADER_CACHE_DIR": self._shaders.name}

    def xdotool(self, *arguments):
        return subprocess.run(
            ["xdotool", *map(str, arguments)],
            env=os.environ | {"DISPLAY": self.display},
            capture_output=True,
            text=True,
        ).stdout

    def open(self, home, name, *arguments, host=None):
        """With a `host` from `namespaces.py`, the window's program runs there."""
        before = set(self.window_ids())
        window = Window(self, home, home / f"window-{len(self._windows)}", name, arguments, host)
        self._windows.append(window)
        window.wait_for("")
        (window.id,) = wait_until(lambda: set(self.window_ids()) - before, "the window")
        return window

    def window_ids(self):
        return self.xdotool("search", "--onlyvisible", "--name", "Tetris").split()

    def close_windows(self):
        while self._windows:
            end(self._windows.pop().process)

    def close(self):
        self.close_windows()
        end(self._xvfb)
        self._shaders.cleanup()


class Window:
    def __init__(self, desktop, home, stem, name, arguments, host=None):
        self.id = None
        self._desktop = desktop
        self._drawn, self._errors = stem.with_suffix(".json"), stem.with_suffix(".err")
        self._drawn.unlink(missing_ok=True)
        spy = [sys.executable, Path(__file__).with_name("spy.py"), self._drawn]
        spy = host.command(*spy) if host else spy
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*spy, f"tetris_client.cli.{_MODULES[name]}", *map(str, arguments)],
                env=desktop.environment(home),
                cwd=home,
                stderr=errors,
            )

    def errors(self):
        return self._errors.read_text()

    def _placed(self):
        return json.loads(self._drawn.read_text()) if self._drawn.exists() else []

    def texts(self):
        return [text for text, *_ in self._placed()]

    def shows(self, part):
        return any(part in text for text in self.texts())

    def under(self, caption):
        """The text drawn straight after a caption: its figure."""
        texts = self.texts()
        return texts[texts.index(caption) + 1]

    def wait_for(self, part):
        wait_until(
            lambda: self.shows(part) or self.process.poll() is not None,
            lambda: f"{part!r} among {self.texts()}\n{self.errors()}",
        )
        assert self.process.poll() is None, self.errors()

    def wait_for_play(self):
        """Until the countdown is over."""
        self.wait_for("NEXT")
        wait_until(lambda: self._largest_text() not in ("1", "2", "3"), "the countdown")

    def _largest_text(self):
        return max(self._placed(), key=lambda placed: placed[-1])[0]

    def act(self, *chain):
        """Run a chain of xdotool commands with this window in front."""
        self._desktop.xdotool("windowraise", self.id, "windowfocus", "--sync", self.id, *chain)

    def press(self, *keys):
        self.act("key", "--delay", 20, *keys)

    def click(self, text, across=4, down=-4):
        places = wait_until(lambda: [at for shown, *at in self._placed() if shown == text], text)
        x, y, _ = places[-1]
        self.act("mousemove", "--window", self.id, x + across, y + down, "click", 1)

    def resize(self, width, height):
        before = self._placed()
        self.act("windowsize", "--sync", self.id, width, height)
        wait_until(lambda: self._placed() != before, "the new layout")
