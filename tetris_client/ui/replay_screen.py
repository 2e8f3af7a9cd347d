"""Watching a replay."""

from typing import Final

from tetris_client import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.canvas import FIGURE
from tetris_client.ui.results import verdict
from tetris_client.ui.scene import Scene
from tetris_client.ui.speed_panel import draw_speed
from tetris_client.ui.widgets import Widgets
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.names import printable
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay

_SPEEDS: Final = (0.25, 0.5, 1, 2, 4, 8, 16)


class ReplayScreen(Screen):
    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        self.menu.sticky = False
        self._replay = replay
        self._names = [printable(player.name) for player in replay.header.players]
        self._scene = Scene(replay.header.setup, self._names, 0)
        self._speed: float = 1
        self._restart()

    def _restart(self) -> None:
        self._playback = Playback(self._replay)
        self._position, self._playing = 0.0, True
        self._last: float | None = None
        self._scene.forget_effects()

    def _toggle(self) -> None:
        if self._playback.finished:
            self._restart()
        else:
            self._playing = not self._playing

    def key_down(self, key: str, now: float) -> None:
        if key in ("Space", "Pad A"):
            self._toggle()
        elif key in ("Up", "Down", "Pad Up", "Pad Down"):
            at = _SPEEDS.index(self._speed) + (1 if key.endswith("Up") else -1)
            self._speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, at))]
        else:
            super().key_down(key, now)

    def update(self, now: float) -> None:
        playback = self._playback
        if self._playing and self._last is not None:
            self._position += (now - self._last) * TICKS_PER_SECOND * self._speed
        self._last = now
        playback.run_to(int(self._position))
        self.animated = self._playing and not playback.finished
        tick, final = playback.match.tick, playback.finished
        for sound in self._scene.update(playback.views(), tick, now, final=final):
            if self._speed <= 2:
                self.app.sound(sound)

    def draw(self, ui: Widgets) -> None:
        setup, match = self._replay.header.setup, self._playback.match
        times = f"{clock_text(match.tick)} / {clock_text(self._replay.ticks)}  ·  {self._speed:g}×"
        who = "versus" if setup.versus else f"{setup.mode}  ·  {self._names[0]}"
        ui.header("Replay", f"{setup.rules.capitalize()} {who}", times)
        spaces = self._scene.draw(ui, self.app.settings)
        if spaces.slider:
            draw_speed(ui, spaces.slider, setup, match.games[0].status(), None)
        if spaces.buttons:
            rows = spaces.buttons.rows(40)
            ui.button(
                next(rows), "Pause" if self.animated else "Play", self._toggle, "Space", id="go"
            )
            ui.button(next(rows), "Restart", self._restart, "R")
            ui.button(next(rows), "Close", self.back, "Esc")
        ui.footer([("Space", "pause"), ("↑ ↓", "speed"), ("R", "restart"), ("Esc", "close")])
        if self._playback.finished:
            ending = "The recording stops here"
            if match.result:
                ending = verdict(match.result, self._names) if setup.versus else "The end"
            ui.canvas.lift()
            rect = ui.canvas.centred(440, 300, 70)
            ui.canvas.box(rect, border=palette.LINE)
            ui.canvas.text(
                ending, rect.centre_x, rect.centre_y, FIGURE, bold=True, align="center", fit=400
            )
