"""The stack of screens, and what they share. Nothing here knows of pyglet."""

from collections.abc import Callable, Collection, Mapping
from typing import Final

from tetris_client.controls.interrupted_typing import InterruptedTyping
from tetris_client.settings import palette
from tetris_client.settings.file import SettingsError, SettingsFile
from tetris_client.settings.values import Place, Settings, Value
from tetris_client.ui.kit.canvas import BODY, Canvas
from tetris_client.ui.kit.clipboard import Clipboard
from tetris_client.ui.kit.menu import Menu, menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.ambience.vibrations import VIBRATIONS, Vibration
from tetris_core.translation import tr
from tetris_core.words.controls import KEYS_IGNORED

TOAST_SECONDS: Final = 4.0
INPUT_LOCK_SECONDS: Final = 1.0
"""Keys do nothing for this long after play is cut short, so that a late drop presses no button."""
_REPEAT_AFTER: Final = 0.35
_REPEAT_EVERY: Final = 0.04
_REPEATING: Final = ("Left", "Right", "Up", "Down", "Backspace")


class Screen:
    """A screen lays out widgets and forwards intents, and holds no rules and no socket."""

    animated = False
    """Whether the screen wants the highest frame rate."""
    is_dialog = False
    """Whether the nearest full screen under this one still shows."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.menu = Menu()

    @property
    def repeats_keys(self) -> bool:
        """Whether a held arrow or Backspace repeats, as it should in a menu."""
        return True

    def update(self, now: float) -> None:
        """Called once a frame, before `draw`."""

    def draw(self, ui: Widgets) -> None:
        raise NotImplementedError

    def key_down(self, key: str, now: float) -> None:
        if not self.menu.key(key) and menu_key(key) == "Esc":
            self.back()

    def key_up(self, key: str, now: float) -> None:
        """Only screens that are played on need this."""

    def release_keys(self) -> None:
        """The window lost the focus, or another screen covered this one."""

    def on_focus_lost(self) -> None:
        """The window lost the focus or was minimised. The keys have been released already."""

    def on_unplugged(self, pad: int) -> None:
        """The gamepad of this number has gone. Its keys have been released already."""

    def scroll(self, steps: int) -> None:
        """The mouse wheel turned; down is positive."""

    def on_close(self) -> None:
        """The screen has been taken off the stack."""

    def back(self) -> None:
        self.app.close(self)


class App:
    def __init__(self, settings: SettingsFile, play_sound: Callable[[str, float], None]) -> None:
        self.screens: list[Screen] = []
        """The last one shows. With none left, the window closes."""
        self.title = "Tetris"
        self.now = 0.0
        self.updated_at = 0.0
        self.chat_draft = ""
        """The draft is kept here because a match replaces the room's screen."""
        self.clipboard = Clipboard()
        self.modifiers: frozenset[str] = frozenset()
        """Which of Shift, Ctrl and Alt are held. Command on macOS is both Ctrl and Meta."""
        self.pads: list[int] = []
        """The numbers of the gamepads that are plugged in, from 1."""
        self.pad: int | None = None
        """The gamepad whose key is being handled, if the key is a gamepad's."""
        self.motors: dict[int, Callable[[Vibration], None]] = {}
        """By number, for those gamepads that can rumble."""
        self._pad_in_hand: int | None = None
        """The gamepad whose key was pressed last, unless that was the keyboard's."""
        self.music_rows: int | None = None
        """The rows that the music follows. A screen that wants music sets this in each `update`."""
        self.route: Callable[[], None] = lambda: None
        """Called before each frame, to let the router change the screens."""
        self.badges: dict[str, str] = {}
        """By name, those that players have chosen on the server that the window is on."""
        self.settings_file = settings
        self.laid_over: Mapping[Place, Value] | None = None
        """Values that are used in place of the file's, and are not written to it."""
        self._combined: tuple[Settings, Settings] | None = None
        """The file's settings, and those with `laid_over`."""
        self._play_sound = play_sound
        self._toast = ("", 0.0)
        self._repeating: tuple[str, float] | None = None
        self._interrupted = InterruptedTyping()

    @property
    def settings(self) -> Settings:
        stored = self.settings_file.settings
        if self.laid_over is None:
            return stored
        if self._combined is None or self._combined[0] is not stored:
            self._combined = stored, stored.changed(self.laid_over)
        return self._combined[1]

    def lay_over(self, values: Mapping[Place, Value] | None) -> None:
        self.laid_over, self._combined = values, None

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def is_typing(self) -> bool:
        """Whether a text field has the focus."""
        return bool(self.screens and self.screen.menu.editor)

    def open(self, screen: Screen) -> None:
        self.release_keys()
        self.screens.append(screen)

    def close(self, screen: Screen) -> None:
        self.release_keys()
        if screen in self.screens:
            self.screens.remove(screen)
            screen.on_close()

    def show_only(self, screen: Screen) -> None:
        if self.screens and (editor := self.screen.menu.editor) and editor.unfinished:
            self._interrupted = InterruptedTyping(self.now)
        self.release_keys()
        self._close_all()
        self.screens.append(screen)

    def quit(self) -> None:
        self._close_all()

    def _close_all(self) -> None:
        while self.screens:
            self.screens.pop().on_close()

    def sound(self, name: str) -> None:
        self._play_sound(name, self.settings.volume)

    def vibrate(self, sounds: Collection[str]) -> None:
        """Rumble, if one of a frame's sounds is a big moment. A pad on the desk is left alone."""
        moment = next((name for name in VIBRATIONS if name in sounds), None)
        if moment and self._pad_in_hand in self.motors and self.settings.vibrates:
            self.motors[self._pad_in_hand](VIBRATIONS[moment])

    def toast(self, message: str) -> None:
        self._toast = message, self.now + TOAST_SECONDS + len(message) / 40

    def change_settings(self, changes: Mapping[Place, Value]) -> None:
        self.settings_file.change(changes)
        if self.laid_over:
            self.lay_over({at: changes.get(at, value) for at, value in self.laid_over.items()})

    def save_settings(self) -> None:
        try:
            if self.settings_file.unsaved:
                self.settings_file.save()
        except SettingsError as error:
            self.toast(tr("Not saved: {problem}", problem=str(error)))

    def key_down(self, key: str, now: float, pad: int | None = None) -> None:
        self.now, self.pad, self._pad_in_hand = now, pad, pad
        repeats = menu_key(key) in _REPEATING and self.screen.repeats_keys
        self._repeating = (key, now + _REPEAT_AFTER) if repeats else None
        if key == "F11":
            self.change_settings({("look", "full_screen"): not self.settings.full_screen})
        elif self._interrupted.takes(key, now):
            self._repeating = None
            self.toast(KEYS_IGNORED())
        else:
            self._press(key, now)
        self.pad = None

    def _press(self, key: str, now: float) -> None:
        editor = self.screen.menu.editor
        if not (editor and editor.key(key, self.modifiers, self.clipboard)):
            self.screen.key_down(key, now)

    def key_up(self, key: str, now: float, pad: int | None = None) -> None:
        self.pad = pad
        if self._repeating and self._repeating[0] == key:
            self._repeating = None
        self.screen.key_up(key, now)
        self.pad = None

    def plug_in(self, pad: int) -> None:
        self.pads = sorted({*self.pads, pad})
        numbered = tr("Gamepad {number} connected", number=pad)
        self.toast(tr("Gamepad connected") if self.pads == [1] else numbered)

    def unplug(self, pad: int, now: float) -> None:
        self.now = now
        numbered = tr("Gamepad {number} disconnected", number=pad)
        self.toast(tr("Gamepad disconnected") if self.pads == [1] else numbered)
        self.pads = [other for other in self.pads if other != pad]
        if self.screens:
            self.screen.on_unplugged(pad)

    def lose_focus(self, now: float) -> None:
        self.now = now
        self.release_keys()
        if self.screens:
            self.screen.menu.release()
            self.screen.on_focus_lost()

    def stop_repeating(self) -> None:
        self._repeating = None

    def release_keys(self) -> None:
        self.stop_repeating()
        if self.screens:
            self.screen.release_keys()

    def update(self, now: float) -> None:
        self.now = self.updated_at = now
        self.music_rows = None
        self.route()
        if self._repeating and now >= self._repeating[1] and self.screen.repeats_keys:
            self._repeating = self._repeating[0], now + _REPEAT_EVERY
            self._press(self._repeating[0], now)
        if self.screens:
            self.screen.update(now)
        # Save as soon as a change is complete, because a program can be ended without warning.
        if self.screens and not self._repeating and not self.screen.menu.dragging:
            self.save_settings()

    def draw(self, canvas: Canvas) -> None:
        screen = self.screen
        below = self.screens[:-1] if screen.is_dialog else []
        if ground := next((other for other in reversed(below) if not other.is_dialog), None):
            ground.draw(Widgets(canvas, Menu(), self.badges))
        ui = Widgets(canvas, screen.menu, self.badges)
        screen.menu.clear()
        screen.draw(ui)
        screen.menu.restore_focus()
        message, until = self._toast
        if message and self.now < until:
            canvas.new_layer()
            width = min(720, canvas.text_width(message) + 41)
            height = min(3, len(canvas.wrap(message, width - 40))) * BODY * 1.4 + 20.1
            rect = canvas.centred(width, 712 - height, height)
            canvas.box(rect, palette.RAISED, 10, border=palette.ACCENT)
            ui.paragraph(message, rect.inset(20, 10), BODY, palette.TEXT, "center")
