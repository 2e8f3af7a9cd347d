"""The practice screen: a board between its task and its tools."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Final
from weakref import WeakKeyDictionary

from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.key_names import either_side
from tetris_client.controls.keymap import action_of, keymap_under
from tetris_client.controls.tool_keys import GARBAGE_ROWS, WITH_CTRL, tool_keys
from tetris_client.ui.app import INPUT_LOCK_SECONDS, App, Screen
from tetris_client.ui.boards.key_hints import first_key, key_hints
from tetris_client.ui.boards.party.scene import scene_of
from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.menu import menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.practice import board_marks, task_panel
from tetris_client.ui.practice.queue_dialog import QueueDialog
from tetris_client.ui.practice.tool_panel import ToolPanel
from tetris_core.engine.game import Game
from tetris_core.engine.options import options_of
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup
from tetris_core.practice.bests import Bests
from tetris_core.practice.exercise import Exercise, PracticeError, Remark
from tetris_core.practice.exercises import Exercises
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.fumen import fumen_of, left_out_of
from tetris_core.practice.painting import BRUSHES
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.translation import say, tr
from tetris_core.words.games import rules_title
from tetris_core.words.rooms import dotted

_SEARCH_SECONDS: Final = 0.006
"""The search's share of each frame. A thread would hold up every call to OpenGL instead."""
_TOP: Final = 64
_HEIGHT: Final = 608
_WIDEST: Final = 1240
_RIVALS_HEIGHT: Final = 270

_left_open: Final[WeakKeyDictionary[App, dict[str, Exercises]]] = WeakKeyDictionary()


def open_practice(app: App, rules: str, bests: Bests | None = None) -> None:
    """Practice opens as the player left it, so that a stray Esc loses nothing."""
    kept, random = _left_open.setdefault(app, {}), Random()
    if rules not in kept:
        kept[rules] = Exercises(FreePlay.empty(rules, app.now, random), random, bests)
    app.open(PracticeScreen(app, kept[rules]))


class PracticeScreen(Screen):
    def __init__(self, app: App, start: Exercises | Game) -> None:
        """A game is left as it is: practice plays a copy."""
        super().__init__(app)
        self.menu.always_focused = False
        if isinstance(start, Game):
            random = Random()
            start = Exercises(FreePlay(PracticeBoard.of(start.copy()), app.now, random), random)
        self.exercises = start
        self._keys = AutoRepeat(self.practice, app.settings.handling)
        self._shown: tuple[Exercise, int] | None = None
        self._remark: Remark | None = None
        self._ended_at: float | None = None
        self._steering_modifiers: set[str] = set()
        self._follow(app.now)

    @property
    def practice(self) -> Exercise:
        return self.exercises.current

    @property
    def repeats_keys(self) -> bool:
        return False

    def _match(self) -> tuple[Setup, Sequence[str]]:
        """What the scene is of, and the players' names."""
        game = self.practice.game
        rules, options = game.rules, options_of(game.rules)
        return Setup(rules.name, rules.version, game.mode.name, 1, 1, options=options), [tr("you")]

    def _headings(self) -> tuple[str, str, str]:
        """The title, its detail, and a remark for the other corner."""
        return tr("Practice"), rules_title(self.exercises.rules), self._try()

    def _try(self, remark: str = "") -> str:
        return dotted(tr("try {number}", number=self.practice.tries), remark or tr("not ranked"))

    # Time

    def update(self, now: float) -> None:
        practice = self.practice
        self._keys.poll(now)
        until = time.perf_counter() + _SEARCH_SECONDS
        while practice.searching and time.perf_counter() < until:
            practice.search()
        self._follow(now)
        self.animated = practice.searching or not (practice.paused or practice.game.over)

    def _follow(self, now: float) -> None:
        """Bring the scene, the keys and the sounds up to date with the exercise."""
        practice, board = self.practice, self.practice.practice_board
        if self._shown != (practice, practice.jumps):
            if self._shown and self._shown[0] is not practice:
                self._keys = AutoRepeat(practice, self.app.settings.handling)
            rules, (setup, names) = practice.game.rules, self._match()
            self._keymap = keymap_under(rules, self.app.settings.keymap(rules.style))
            self._tool_keys = tool_keys(self._keymap)
            self._scene = scene_of(setup, names, board.seat.number, live=setup.versus)
            self._shown = practice, practice.jumps
            self._ended_at = now if practice.game.over else None
        if practice.hint:
            practice.hint.update(practice.game)
        sounds = self._scene.update(board.views(), practice.game.tick, now)
        if practice.game.over and self._ended_at is None:
            self._ended_at = now
            sounds.append("win" if practice.game.outcome == "finished" else "lose")
        elif practice.remark is not self._remark and practice.remark:
            sounds += ["garbage"] * (practice.remark.tone == "bad")
        self._remark = practice.remark
        for sound in sounds:
            self.app.sound(sound)

    # Keys

    def key_down(self, key: str, now: float) -> None:
        practice, action = self.practice, action_of(self._keymap, key)
        if action and either_side(key) in ("Ctrl", "Meta"):
            self._steering_modifiers.add(key)
        if key in WITH_CTRL and "Ctrl" in self.app.modifiers and not self._steering_modifiers:
            self._use("redo" if key == "Z" and "Shift" in self.app.modifiers else WITH_CTRL[key])
        elif action is None and (tool := action_of(self._tool_keys, key)):
            self._use(tool)
        elif action in ("new_game", "menu"):
            self._use(action)
        elif self._ended_at is not None:
            pressed = menu_key(key) if now - self._ended_at >= INPUT_LOCK_SECONDS else None
            if pressed == "Enter":
                self._use("new_game" if practice.game.outcome == "finished" else "again")
            elif pressed == "Esc":
                self.back()
        elif action in PLAY_ACTIONS and (practice.waiting or not practice.paused):
            self._keys.key_down(key, action, now)
        elif action in ("pause", "slower", "faster"):
            self._use(action)

    def key_up(self, key: str, now: float) -> None:
        self._steering_modifiers.discard(key)
        self._keys.key_up(key, now)

    def release_keys(self) -> None:
        self._steering_modifiers.clear()
        self._keys.release_all()
        if not self.practice.paused:
            self.practice.wait_for_key()

    def scroll(self, steps: int) -> None:
        play = self.exercises.free_play
        if play is self.practice:
            play.brush = _after(BRUSHES, play.brush, steps)

    # Tools

    def _tools(self) -> dict[str, Callable[[], None]]:
        """The tools of this exercise, by their codes."""
        practice, exercises, now = self.practice, self.exercises, self.app.now
        tools: dict[str, Callable[[], None]] = {
            "undo": practice.undo,
            "redo": practice.redo,
            "hint": practice.toggle_hint,
            "again": practice.try_again,
            "new_game": practice.next_task,
            "gravity": lambda: practice.set_gravity(not practice.gravity),
            "pause": self._toggle_pause,
            "copy": self._copy,
            "paste": lambda: exercises.paste(self.app.clipboard.paste(), now),
            "menu": self.back,
        }
        if not self._scene.setup.versus:
            tools["slower"] = lambda: practice.set_speed(practice.game.speed - 1)
            tools["faster"] = lambda: practice.set_speed(practice.game.speed + 1)
        if not exercises.free_play.taken_over:
            tools["exercise"] = partial(
                exercises.choose, _after(exercises.names, exercises.name), now
            )
            tools["rules"] = partial(
                exercises.change_rules, _after(tuple(RULE_SETS), exercises.rules), now
            )
        if variants := practice.variants:
            tools["variant"] = partial(
                variants.choose, _after(tuple(variants.labels), variants.chosen)
            )
        if isinstance(practice, FreePlay):
            tools["queue"] = lambda: self.app.open(QueueDialog(self.app, practice))
            tools["clear"] = practice.clear
            tools |= {f"garbage {n}": partial(practice.send_garbage, n) for n in GARBAGE_ROWS}
        return tools

    def _use(self, tool: str) -> None:
        if action := self._tools().get(tool):
            self._attempt(action)

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except PracticeError as error:
            self.app.toast(say(error.phrase))
        self._follow(self.app.now)

    def _toggle_pause(self) -> None:
        self.practice.toggle_pause(self.app.now)
        self._keys.release_all()

    def _copy(self) -> None:
        arrangement = self.practice.game.arrangement()
        self.app.clipboard.copy(fumen_of(arrangement))
        done = tr("The board and its pieces are on the clipboard, as a fumen.")
        self.app.toast(say(left_out) if (left_out := left_out_of(arrangement)) else done)

    # Drawing

    def draw(self, ui: Widgets) -> None:
        practice, settings, keymap = self.practice, self.app.settings, self._keymap
        keys = {**keymap, **self._tool_keys}
        whole = ui.canvas.centred(min(_WIDEST, ui.canvas.width - 28), _TOP, _HEIGHT)
        side = 196 + (whole.width - 932) / 5
        left, right = whole._replace(width=side), Rect(whole.right - side, _TOP, side, _HEIGHT)
        ui.header(*self._headings())
        ui.footer([(first_key(keymap, "menu") or "Esc", tr("back")), *key_hints(keymap)])
        rivals = left._replace(height=_RIVALS_HEIGHT * self._scene.setup.versus)
        y = rivals.bottom
        if len(self.exercises.names) > 1:
            y = task_panel.draw_exercises(ui, left, self.exercises, keys, self._choose)
        task = Rect(left.x, y, side, left.bottom - y)
        task_panel.draw_task(ui, task, practice, keys, self._attempt)
        ToolPanel(ui, right, keys, self._tools(), self._attempt).draw(self.exercises)
        position = self._scene.draw_within(ui, settings, left.right, right.x - left.right, rivals)
        board_marks.draw_marks(ui, position, practice, settings.palette, keys)
        if isinstance(practice, FreePlay):
            board_marks.add_painting(ui, position, practice, self._attempt)

    def _choose(self, name: str) -> None:
        self._attempt(partial(self.exercises.choose, name, self.app.now))


def _after(options: Sequence[str], current: str, steps: int = 1) -> str:
    return options[(options.index(current) + steps) % len(options)]
