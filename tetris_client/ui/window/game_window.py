"""The pyglet window: it passes events to the app, and draws the app's canvas when that changes."""

import signal
import sys
from collections.abc import Callable
from typing import Final

import pyglet
from pyglet.window import BaseWindow, key, mouse

from tetris_client.controls.keymap import DEFAULT_KEYMAPS
from tetris_client.net.connection import now
from tetris_client.palette import Palette
from tetris_client.ui.app import App
from tetris_client.ui.kit.canvas import Canvas
from tetris_client.ui.kit.menu import Button, Menu
from tetris_client.ui.window.clipboards import system_clipboard
from tetris_client.ui.window.gamepads import Gamepads
from tetris_client.ui.window.keyboard import ignore_modifiers, key_name, modifier_names
from tetris_client.ui.window.renderer import Renderer

_SIZE: Final = (1280, 720)

# Seconds between frames: in play, in a menu that is being used, and in one that is left alone.
_ANIMATED: Final = 1 / 144
_IN_USE: Final = 1 / 60
_STILL: Final = 1 / 10
_STILL_AFTER: Final = 0.6
_BUTTONS: Final[dict[int, Button]] = {mouse.LEFT: "left", mouse.RIGHT: "right"}


class GameWindow:
    """Its `on_` methods are pyglet's window events."""

    def __init__(self, app: App) -> None:
        self.app = app
        screen = pyglet.display.get_display().get_default_screen()
        # The size is scaled by the screen's density, which macOS has allowed for already.
        density = 1.0 if sys.platform == "darwin" else screen.get_scale()
        width = min(_SIZE[0], int(screen.width / density))
        height = min(_SIZE[1], int(screen.height / density))
        self.window: BaseWindow = pyglet.window.Window(width, height, app.title, resizable=True)
        self.window.set_minimum_size(640, 480)
        self.renderer = Renderer(self.window)
        self.gamepads = Gamepads(app, self._on_pad, self._hard_drops)
        app.clipboard = system_clipboard(self.window)
        self._canvas = self._blank_canvas()
        self._shown: tuple[Canvas, Palette] | None = None
        self._focused = True
        self._stopping = False
        self._interval = 0.0
        self._last_activity_at = 0.0
        self._shortcut_used = False
        ignore_modifiers(self.window)
        self.window.push_handlers(self)

    def run(self) -> None:
        """Until the app has no screen left, the window is closed, or a signal says stop."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.on_close())
        self.app.now = now()
        self.gamepads.watch()
        self._set_frame_interval(_IN_USE)
        try:
            pyglet.app.run(None)
        finally:
            self.app.save_settings()
            self.window.close()

    def frame(self, _: float = 0) -> None:
        # Read the time before taking in events: a key that is still down was down at that time.
        time = now()
        if sys.platform == "linux":  # On other systems the event loop has just dispatched them.
            self.window.dispatch_events()
        self.gamepads.poll(time)
        if self.app.screens:
            self.app.update(time)
        if self._stopping or not self.app.screens:
            pyglet.app.exit()
            return
        in_use = time - self._last_activity_at < _STILL_AFTER
        self._set_frame_interval(
            _ANIMATED if self.app.screen.animated else _IN_USE if in_use else _STILL
        )
        if self.window.fullscreen != self.app.settings.full_screen:
            self.window.set_fullscreen(self.app.settings.full_screen)
            self._forget_keys()  # The release of a held key goes to the replaced window.
        if self.window.caption != self.app.title:
            self.window.set_caption(self.app.title)
        self.paint()

    def paint(self) -> None:
        self.window.switch_to()
        self._lay_out()
        canvas, colours = self._canvas, self.app.settings.palette
        if not (self._shown and self._shown[1] is colours and canvas.same_as(self._shown[0])):
            self._shown, self._last_activity_at = (canvas, colours), now()
            self.renderer.draw(canvas, colours)
            self.window.flip()

    def _set_frame_interval(self, interval: float) -> None:
        if interval != self._interval:
            self._interval = interval
            pyglet.clock.unschedule(self.frame)
            pyglet.clock.schedule_interval(self.frame, interval)

    def _blank_canvas(self) -> Canvas:
        return Canvas(*self.window.get_framebuffer_size(), self.renderer.fonts.measure)

    def _lay_out(self) -> None:
        self._canvas = self._blank_canvas()
        self.app.draw(self._canvas)

    def _handle(self, event: Callable[[], None]) -> bool:
        """Pass on an event. A menu is laid out again, as another may come before the next frame."""
        if self.app.screens:
            event()
        if self.app.screens and self.app.screen.repeats_keys:
            self.app.route()
            self._lay_out()
        self._last_activity_at = now()
        self._set_frame_interval(min(self._interval, _IN_USE))
        return True

    def _to_menu(self, event: Callable[[Menu, float, float], None], x: float, y: float) -> bool:
        canvas = self._canvas
        density = canvas.pixels[0] / max(1, self.window.width)  # Pixels to a window point.
        across, down = x * density, canvas.pixels[1] - y * density - canvas.top
        at = across / canvas.scale, down / canvas.scale
        return self._handle(lambda: event(self.app.screen.menu, *at))

    def _hard_drops(self, name: str) -> bool:
        return any(name in self.app.settings.keys(style, "hard_drop") for style in DEFAULT_KEYMAPS)

    def _on_pad(self, pad: int, name: str, down: bool) -> None:
        if self._focused or not down:
            self._on_key(name, down, pad)

    def _on_key(self, name: str | None, down: bool, pad: int | None = None) -> bool:
        handler, time = self.app.key_down if down else self.app.key_up, now()
        return self._handle(lambda: handler(name, time, pad) if name else None)

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        typing, self.app.modifiers = self._is_typing(), modifier_names(modifiers)
        if typing and symbol == key.V and modifiers & key.MOD_ACCEL:
            return self.on_text(self.app.clipboard.paste())
        handled = self._on_key(key_name(symbol), True)
        # A letter that brings the focus to a field is not also typed into it.
        self._shortcut_used = not typing
        return handled

    def on_key_release(self, symbol: int | None, modifiers: int) -> bool:
        return self._on_key(key_name(symbol), False)

    def on_text(self, text: str) -> bool:
        ignored, self._shortcut_used = self._shortcut_used, False
        return ignored or self._handle(lambda: self.app.screen.menu.text(text))

    def _is_typing(self) -> bool:
        focused = self.app.screen.menu.focused if self.app.screens else None
        return bool(focused and focused.type)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> bool:
        return self._to_menu(Menu.hover, x, y)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        which = _BUTTONS.get(button)
        return not which or self._to_menu(lambda menu, x, y: menu.press(x, y, which), x, y)

    def on_mouse_drag(self, x: float, y: float, *_: float) -> bool:
        return self._to_menu(Menu.drag, x, y)

    def on_mouse_release(self, x: float, y: float, *_: int) -> bool:
        return self._to_menu(lambda menu, x, y: menu.release(), x, y)

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> bool:
        return self._handle(lambda: self.app.screen.scroll((up < 0) - (up > 0)))

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self._focused = False
        self._forget_keys()
        self.app.lose_focus(now())

    def on_hide(self) -> None:
        if self._focused:
            self.app.lose_focus(now())

    def _forget_keys(self) -> None:
        self.app.release_keys()
        # Without this, X11 would swallow the next press of each key that was down.
        getattr(self.window, "pressed_keys", set()).clear()

    def on_draw(self) -> None:
        """pyglet flips the window by itself while Windows is dragging it."""
        self.renderer.draw(self._canvas, self.app.settings.palette)

    def on_expose(self) -> None:
        self._shown = None

    def on_resize(self, width: int, height: int) -> None:
        self._shown = None

    def on_close(self) -> bool:
        self._stopping = True
        return True
