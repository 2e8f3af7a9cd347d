"""The lesson's screen: a well with an outline, a task, and the player's own keys."""

from collections.abc import Callable
from typing import Final

from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.key_labels import key_symbol
from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import Keymap, action_of
from tetris_client.settings import palette
from tetris_client.ui.app import INPUT_LOCK_SECONDS, App, Screen
from tetris_client.ui.boards.attacks import ATTACK_SECONDS, draw_attack
from tetris_client.ui.boards.board import WellPosition, draw_meter, draw_well
from tetris_client.ui.boards.effects import Effects
from tetris_client.ui.boards.suggestion import KEYSTROKE_ACTIONS, draw_suggestion
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, TITLE, Rect
from tetris_client.ui.kit.menu import menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.confetti import CONFETTI_SECONDS, draw_confetti
from tetris_core.engine.keys import Key
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.practice.lesson import STEPS, Lesson, Stage
from tetris_core.translation import LazyText, say, tr
from tetris_core.words.games import rules_title
from tetris_core.words.practice import LESSON_ENDING, LESSON_STEP, PRESS_THE_LIT_KEY, YOU_CAN_PLAY

_TURNS: Final[tuple[Key, ...]] = ("ccw", "cw")
_KEY_ROWS: Final[dict[tuple[Key, ...], LazyText]] = {
    ("left", "right"): LazyText("Move"),
    _TURNS: LazyText.in_context("rotating a piece", "Turn"),
    ("drop",): LazyText("Drop"),
}


class LessonScreen(Screen):
    """`play` starts a real game."""

    def __init__(
        self, app: App, rules: RuleSet, play: Callable[[], None], on_finish: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.lesson = Lesson(rules, app.now)
        self.menu.always_focused = False
        self._play, self._on_finish = play, on_finish
        self._keys = AutoRepeat(self.lesson, app.settings.handling)
        self._on_pad = app.pad is not None
        self._game, self._effects = self.lesson.game, Effects(False)
        self._sent_at: float | None = None
        self._finished_at: float | None = None

    @property
    def repeats_keys(self) -> bool:
        return False

    @property
    def _keymap(self) -> Keymap:
        return self.app.settings.keymap(self.lesson.rules.style)

    def _key_for(self, action: str) -> str:
        """On the device that was last used, if the action has a key there."""
        keys = self._keymap[action]
        return min(keys, key=lambda key: is_gamepad(key) != self._on_pad, default="")

    # Keys and time

    def update(self, now: float) -> None:
        lesson = self.lesson
        self._keys.poll(now)
        if lesson.game is not self._game:
            self._game, self._effects = lesson.game, Effects(False)
            self._keys.release_all()
        for sound in self._effects.update(lesson.view(), now):
            self.app.sound(sound)
        if lesson.game.rows_sent and self._sent_at is None:
            self._sent_at = now
        if lesson.stage is Stage.FINISHED and self._finished_at is None:
            self._finished_at, self.menu.focus, self.menu.always_focused = now, "play", True
            self.app.sound("win")
            self._on_finish()
        self.animated = self._finished_at is None or now - self._finished_at < CONFETTI_SECONDS

    def key_down(self, key: str, now: float) -> None:
        action, self._on_pad = action_of(self._keymap, key), is_gamepad(key)
        if action == "menu":
            self.back()
        elif self._finished_at is not None:
            if now - self._finished_at >= INPUT_LOCK_SECONDS:
                super().key_down(key, now)
        elif action in PLAY_ACTIONS:
            self._keys.key_down(key, action, now)
        elif action == "new_game" or (action is None and menu_key(key) == "Enter"):
            self._show()
        elif action == "pause":
            self.lesson.pause()
        else:
            self.lesson.start(now)

    def key_up(self, key: str, now: float) -> None:
        self._keys.key_up(key, now)

    def release_keys(self) -> None:
        self._keys.release_all()
        self.lesson.pause()

    def _show(self) -> None:
        self.lesson.show(self.app.now)

    # Drawing

    def draw(self, ui: Widgets) -> None:
        area = ui.canvas.centred(880, 100, 560)
        rules = tr("{rules} rules", rules=rules_title(self.lesson.rules.name))
        ui.header(tr("Learn to play"), "", rules)
        cell = ui.canvas.whole_pixels(28)
        position = WellPosition(area.x + 150, area.bottom - cell * VISIBLE_ROWS, cell)
        self._draw_board(ui, position)
        if self.lesson.shows_rival:
            self._draw_rival(ui, area, position.rim)
        words = Rect(area.x + 480, area.y, area.width - 480, area.height)
        for number, rect in enumerate(words._replace(height=8).columns(len(STEPS), 8)):
            done = number < self.lesson.number or self.lesson.stage in (Stage.HIT, Stage.FINISHED)
            colour = palette.GOOD if done else palette.ACCENT
            ui.bar(rect, number <= self.lesson.number, colour)
        if self._finished_at is None:
            self._draw_task(ui, words)
        else:
            if not self.app.settings.reduced_motion:
                draw_confetti(ui.canvas, self.app.now - self._finished_at)
                ui.canvas.new_layer()
            self._draw_ending(ui, words)

    def _draw_board(self, ui: Widgets, position: WellPosition) -> None:
        canvas, lesson, settings = ui.canvas, self.lesson, self.app.settings
        view = lesson.view()
        draw_well(canvas, position, view, ghost=True)
        if lesson.shows_rival:
            draw_meter(canvas, position, view, lesson.game.tick)
        canvas.new_layer()
        if lesson.shows_outline:
            colour = settings.palette.cells[lesson.step.kind]
            draw_suggestion(canvas, position, lesson.step.outline, colour)
        if not settings.reduced_motion:
            self._effects.draw(canvas, position, settings.palette, self.app.now)

    def _draw_rival(self, ui: Widgets, area: Rect, own_well: Rect) -> None:
        cell = ui.canvas.whole_pixels(10)
        position = WellPosition(area.x, area.bottom - cell * VISIBLE_ROWS, cell)
        draw_well(ui.canvas, position, self.lesson.rival_view())
        ui.canvas.text(
            tr("Other player"), area.x + cell * COLUMNS / 2, position.y - 24, SMALL, palette.MUTED,
            bold=True, align="center",
        )  # fmt: skip
        if self._sent_at is not None and not self.app.settings.reduced_motion:
            age, rows = self.app.now - self._sent_at, self.lesson.game.rows_sent
            if age < ATTACK_SECONDS:
                draw_attack(ui.canvas, own_well, position.rim, rows, age)

    def _draw_task(self, ui: Widgets, area: Rect) -> None:
        canvas, lesson = ui.canvas, self.lesson
        step = LESSON_STEP(number=lesson.number + 1, total=len(STEPS))
        ui.caption(step, area.x, area.y + 32, area.width)
        canvas.text(say(lesson.step.title), area.x, area.y + 74, TITLE, bold=True, fit=area.width)
        task = Rect(area.x, area.y + 112, area.width, 104)
        ui.paragraph(say(lesson.step.task), task, LARGE, palette.TEXT)
        rows = Rect(area.x, area.y + 236, area.width, 0).rows(52, gap=12)
        for keystrokes, label in _KEY_ROWS.items():
            if keystrokes != _TURNS or lesson.number or lesson.next_key in keystrokes:
                self._draw_keys(ui, next(rows), label(), keystrokes)
        remark, colour = self._remark()
        canvas.text(
            remark, area.x, area.y + 464, FIGURE, colour, bold=True, fit=area.width, shrink=True
        )
        show, skip = area.foot(46).columns(2)
        ui.button(show, tr("Show me"), self._show, self._key_for("new_game"), id="show")
        ui.button(skip, tr("Skip lesson"), self.back, self._key_for("menu") or "Esc", id="skip")

    def _remark(self) -> tuple[str, palette.Colour]:
        if remark := self.lesson.remark:
            return say(remark.phrase), palette.GOOD if remark.tone == "good" else palette.GOLD
        return PRESS_THE_LIT_KEY() * bool(self.lesson.next_key), palette.MUTED

    def _draw_keys(self, ui: Widgets, row: Rect, label: str, keystrokes: tuple[Key, ...]) -> None:
        canvas, x = ui.canvas, row.x + 96
        canvas.text(label, row.x, row.centre_y, FIGURE, bold=True, fit=92, shrink=True)
        for keystroke in keystrokes:
            name = key_symbol(self._key_for(KEYSTROKE_ACTIONS[keystroke])) or tr("no key")
            width = min(146, max(row.height, canvas.text_width(name, FIGURE, True) + 28))
            cap, lit = Rect(x, row.y, width, row.height), keystroke == self.lesson.next_key
            if lit:
                canvas.box(cap, palette.ACCENT, alpha=0.5, blur=12)
            canvas.box(cap, palette.ACCENT if lit else palette.RAISED_GLASS)
            canvas.text(
                name, cap.centre_x, cap.centre_y, FIGURE, palette.GROUND if lit else palette.TEXT,
                bold=True, align="center", fit=width - 16, shrink=True,
            )  # fmt: skip
            x += width + 12

    def _draw_ending(self, ui: Widgets, area: Rect) -> None:
        canvas = ui.canvas
        canvas.text(YOU_CAN_PLAY(), area.x, area.y + 74, TITLE, bold=True, fit=area.width)
        words = LESSON_ENDING()
        ui.paragraph(words, Rect(area.x, area.y + 112, area.width, 104), LARGE, palette.TEXT)
        rows = Rect(area.x, area.y + 236, area.width, 0).rows(60, gap=16)
        go, back = ("Pad A", "Pad B") if self._on_pad else ("Enter", "Esc")
        ui.button(next(rows), tr("Play"), self._play, go, id="play", primary=True)
        ui.button(next(rows)._replace(height=46), tr("Back"), self.back, back, id="back")
        again = tr("You can take this lesson again from the first screen.")
        ui.paragraph(again, next(rows), BODY)
