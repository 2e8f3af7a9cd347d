"""Practice from a position: a game that was set up, or a board taken over from a replay."""

from collections.abc import Callable, Sequence

from tetris_client import palette
from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.keymap import Keymap, action_of, keymap_under
from tetris_client.practice import Practice
from tetris_client.ui.app import INPUT_LOCK_SECONDS, App, Screen
from tetris_client.ui.boards.key_hints import first_key, key_hints
from tetris_client.ui.boards.scene import Scene
from tetris_client.ui.boards.speed_panel import draw_speed
from tetris_client.ui.kit.canvas import BODY, FIGURE, Rect
from tetris_client.ui.kit.menu import menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.game import Game
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.options import options_of
from tetris_core.engine.setup import Setup
from tetris_core.replay.take_over import PracticeBoard


class PracticeBoardScreen(Screen):
    """Each try stands still until the first key, so that there is time to look."""

    def __init__(
        self, app: App, start: Callable[[], PracticeBoard], setup: Setup, names: Sequence[str]
    ) -> None:
        super().__init__(app)
        self.menu.always_focused = False
        self._start, self._setup, self._names = start, setup, names
        self._tries = 0
        self._try_again()

    def _try_again(self) -> None:
        self.practice = Practice(self._start(), self.app.now)
        self.practice.pause()
        self._first = self.practice.view()
        self._keys = AutoRepeat(self.practice, self.app.settings.handling)
        seat = self.practice.practice_board.seat.number
        self._scene = Scene(self._setup, self._names, seat, live=self._setup.versus)
        self._scene.update(
            self.practice.practice_board.views(), self.practice.game.tick, self.app.now
        )
        self._tries += 1
        self._begun = False
        self._ended_at: float | None = None

    @property
    def _keymap(self) -> Keymap:
        rules = self._setup.rule_set
        return keymap_under(rules, self.app.settings.keymap(rules.style))

    @property
    def repeats_keys(self) -> bool:
        return False

    def _headings(self) -> tuple[str, str, str]:
        """The title, its detail, and a remark for the other corner."""
        raise NotImplementedError

    # Keys and time

    def update(self, now: float) -> None:
        practice, game = self.practice, self.practice.game
        self._keys.poll(now)
        for sound in self._scene.update(practice.practice_board.views(), game.tick, now):
            self.app.sound(sound)
        if game.over and self._ended_at is None:
            self._ended_at = now
            self.app.sound("win" if game.outcome == "finished" else "lose")
        self.animated = not (practice.paused or game.over)

    def key_down(self, key: str, now: float) -> None:
        action = action_of(self._keymap, key)
        if action == "new_game" or (action is None and key in ("R", "T")):
            self._try_again()
        elif action == "menu":
            self.back()
        elif self._ended_at is not None:
            pressed = menu_key(key) if now - self._ended_at >= INPUT_LOCK_SECONDS else None
            if pressed == "Enter":
                self._try_again()
            elif pressed == "Esc":
                self.back()
        elif action in PLAY_ACTIONS:
            if not self._begun:
                self._toggle_pause()
            if not self.practice.paused:
                self._keys.key_down(key, action, now)
        elif action == "pause":
            self._toggle_pause()
        elif action in ("slower", "faster") and not self._setup.versus:
            self._set_speed(self.practice.game.speed + (1 if action == "faster" else -1))

    def key_up(self, key: str, now: float) -> None:
        self._keys.key_up(key, now)

    def release_keys(self) -> None:
        self._keys.release_all()

    def _toggle_pause(self) -> None:
        self._begun = True
        if self.practice.paused:
            self.practice.resume(self.app.now)
        else:
            self.practice.pause()
            self._keys.release_all()

    def _set_speed(self, speed: int) -> None:
        self.practice.game.speed = max(MIN_SPEED, min(MAX_SPEED, speed))

    # Drawing

    def draw(self, ui: Widgets) -> None:
        game = self.practice.game
        ui.header(*self._headings())
        areas = self._scene.draw(ui, self.app.settings)
        if areas.slider:
            draw_speed(ui, areas.slider, self._setup, game.status(), self._set_speed)
        if areas.buttons:
            self._draw_buttons(ui, areas.buttons)
        again, back = first_key(self._keymap, "new_game") or "R", first_key(self._keymap, "menu")
        ui.footer([(again, "try again"), (back or "Esc", "back"), *key_hints(self._keymap)])
        if game.over:
            title = "Finished" if game.outcome == "finished" else "Topped out"
            self._draw_notice(ui, areas.well, title, [*self._summary(), f"{again} to try again"])
        elif not self._begun:
            self._draw_notice(ui, areas.well, "Your turn", ["Any game key starts"])
        elif self.practice.paused:
            self._draw_notice(
                ui, areas.well, "Paused", [f"{first_key(self._keymap, 'pause')} to resume"]
            )

    def _draw_buttons(self, ui: Widgets, area: Rect) -> None:
        paused = "Resume" if self._begun else "Start"
        buttons = (
            ("pause", paused if self.practice.paused else "Pause", self._toggle_pause),
            ("new_game", "Try again", self._try_again),
            ("menu", "Back", self.back),
        )
        rows = area.rows((area.height - 20) / 3)
        for action, label, activate in buttons:
            usable = action != "pause" or not self.practice.game.over
            key = first_key(self._keymap, action)
            ui.button(next(rows), label, activate if usable else None, key, id=action)

    def _draw_notice(self, ui: Widgets, well: Rect, title: str, lines: Sequence[str]) -> None:
        """Clear of the piece and of the stack's surface, which the player is reading."""
        game, height = self.practice.game, 54 + 22 * len(lines)
        if game.well.height >= 7 and not game.over:
            y = well.bottom - height - 16
        else:
            y = well.y + (16 if game.piece.cells[0][0] >= 5 else well.height * 0.42)
        canvas, rect = ui.canvas, Rect(well.centre_x - 105, y, 210, height)
        canvas.new_layer()
        canvas.box(rect, palette.RAISED, border=palette.ACCENT)
        canvas.text(title, rect.centre_x, y + 26, FIGURE, bold=True, align="center")
        for number, line in enumerate(lines):
            canvas.text(line, rect.centre_x, y + 54 + 22 * number, BODY, align="center", fit=194)

    def _summary(self) -> list[str]:
        """Of this try alone."""
        first, last = self._first, self.practice.view()
        pieces = last.status.pieces - first.status.pieces
        rows = last.status.lines - first.status.lines
        return [
            f"after {clock_text(last.status.tick - first.status.tick)}",
            f"{pieces} piece{'s' * (pieces != 1)}, {rows} row{'s' * (rows != 1)}",
        ]


class PracticeScreen(PracticeBoardScreen):
    """The game itself is left as it is: each try plays a copy."""

    def __init__(self, app: App, game: Game) -> None:
        setup = Setup(
            game.rules.name,
            game.rules.version,
            game.mode.name,
            game.speed,
            1,
            options=options_of(game.rules),
        )
        super().__init__(app, lambda: PracticeBoard.of(game.copy()), setup, ["you"])

    def _headings(self) -> tuple[str, str, str]:
        return "Practice", self._setup.rules.capitalize(), f"try {self._tries}  ·  not ranked"


def open_practice(app: App, rules: str) -> None:
    app.open(PracticeScreen(app, Game(rules, mode="zen")))
