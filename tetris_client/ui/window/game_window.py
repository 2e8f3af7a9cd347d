"""The pyglet window: it passes events to the app, and draws the app's canvas when that changes."""

import math
import signal
import sys
from collections.abc import Callable
from typing import Final

import pyglet
from pyglet.window import BaseWindow, key, mouse

from tetris_client.controls.keymap import DEFAULT_KEYMAPS
from tetris_client.controls.wheel import Wheel
from tetris_client.net.connection import now
from tetris_client.settings.palette import Palette
from tetris_client.ui.app import App
from tetris_client.ui.kit.canvas import Canvas
from tetris_client.ui.kit.menu import Menu, MouseButton
from tetris_client.ui.window.frame_timer import FrameTimer, automatic_rate
from tetris_client.ui.window.gamepads import Gamepads
from tetris_client.ui.window.keyboard import Keyboard
from tetris_client.ui.window.music import Music
from tetris_client.ui.window.renderer import Renderer
from tetris_client.ui.window.systems import window_system

_SIZE: Final = (1280, 720)

# Frames a second in a menu that is being used, and in one that is left alone.
_IN_USE: Final = 60
_STILL: Final = 10
_STILL_AFTER: Final = 0.6
_FOCUS_SETTLES_AFTER: Final = 0.2
"""The focus leaves for a moment with a volume key, a change of layout or F11."""
_BUTTONS: Final[dict[int, MouseButton]] = {mouse.LEFT: "left", mouse.RIGHT: "right"}
_DOUBLE_CLICK_SECONDS: Final = 0.4
_DOUBLE_CLICK_PIXELS: Final = 6


class GameWindow:
    """The `on_` methods are pyglet's window events."""

    def __init__(self, app: App) -> None:
        self.app = app
        display = pyglet.display.get_display()
        screen = display.get_default_screen()
        # The size is scaled by the screen's density, which macOS has allowed for already.
        density = 1.0 if sys.platform == "darwin" else screen.get_scale()
        width = min(_SIZE[0], int(screen.width / density))
        height = min(_SIZE[1], int(screen.height / density))
        self._vsync = app.settings.vsync
        self.window: BaseWindow = pyglet.window.Window(
            width, height, app.title, resizable=True, vsync=self._vsync, visible=False
        )
        self.window.set_minimum_size(640, 480)
        self._system = window_system(self.window)
        self._system.fit_on_screen()
        self.window.set_visible()
        self.renderer = Renderer(self.window)
        self.gamepads = Gamepads(app, self._on_pad, self._hard_drops)
        app.clipboard = self._system.clipboard
        self._keyboard = Keyboard(app)
        self._music = Music()
        self._timer = FrameTimer(self.frame, self._system.wake_in)
        self._automatic_rate = automatic_rate(display.get_screens())
        self._canvas = self._blank_canvas()
        self._shown: tuple[Canvas, Palette] | None = None
        self._focused = True
        self._report_focus_at = math.inf
        """When to tell the app that the focus has been lost."""
        self._stopping = False
        self._last_activity_at = 0.0
        self._clicked = (-math.inf, 0.0, 0.0)
        self._wheel = Wheel()
        self.window.push_handlers(self)

    def run(self) -> None:
        """Until the app has no screen left, the window is closed, or a signal says stop."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.on_close())
        self.app.now = now()
        self.gamepads.watch()
        self._timer.set_interval(1 / _IN_USE)
        try:
            self._system.run()
        finally:
            self.app.save_settings()
            self.window.close()

    def frame(self) -> None:
        # Read the time before taking in events: a key that is still down was down at that time.
        time = now()
        self._system.take_events()
        self.gamepads.poll(time)
        if time >= self._report_focus_at:
            self._report_focus_at = math.inf
            self.app.lose_focus(max(time, self.app.now))
        if self.app.screens:
            self.app.update(max(time, self.app.now))
        if self._stopping or not self.app.screens:
            pyglet.app.exit()
            return
        rows = self.app.music_rows if self._focused else None
        self._music.play(rows, self.app.settings.music_volume, time)
        self._pace()
        self._apply_settings()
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

    def _pace(self) -> None:
        rate = self.app.settings.frame_cap or self._automatic_rate
        if not self.app.screen.animated:
            rate = min(rate, _IN_USE if now() - self._last_activity_at < _STILL_AFTER else _STILL)
        self._timer.set_interval(1 / rate)

    def _apply_settings(self) -> None:
        settings = self.app.settings
        switches = self.window.fullscreen != settings.full_screen
        if switches:
            self._system.set_full_screen(settings.full_screen)
            self._forget_keys()  # The release of a held key goes to the replaced window.
        if switches or self._vsync != settings.vsync:
            self._vsync = settings.vsync
            self.window.switch_to()
            self.window.set_vsync(self._vsync)

    def _blank_canvas(self) -> Canvas:
        fonts = self.renderer.fonts
        return Canvas(*self.window.get_framebuffer_size(), fonts.measure, fonts.spans)

    def _lay_out(self) -> None:
        self._canvas = self._blank_canvas()
        self.app.draw(self._canvas)
        self._system.set_typing(self.app.is_typing)

    def _handle(self, event: Callable[[], None]) -> bool:
        """Pass on an event. A menu is laid out again, as another may come before the next frame."""
        if self.app.screens:
            event()
        if self.app.screens and self.app.screen.repeats_keys:
            self.app.route()
            self._lay_out()
        self._last_activity_at = now()
        if self.app.screens:
            self._pace()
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
            handler = self.app.key_down if down else self.app.key_up
            self._handle(lambda: handler(name, now(), pad))

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        details = self._system.key_details(symbol)
        return self._handle(lambda: self._keyboard.press(symbol, modifiers, details, now()))

    def on_key_release(self, symbol: int | None, modifiers: int) -> bool:
        details = self._system.key_details(symbol)
        return self._handle(lambda: self._keyboard.release(symbol, modifiers, details, now()))

    def on_text(self, text: str) -> bool:
        return self._handle(lambda: self._keyboard.text(text))

    def on_mouse_motion(self, x: float, y: float, *_: float) -> bool:
        return self._to_menu(Menu.hover, x, y)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        (before, *place), self._clicked = self._clicked, (now(), x, y)
        near = math.dist(place, (x, y)) <= _DOUBLE_CLICK_PIXELS
        double = near and now() - before < _DOUBLE_CLICK_SECONDS
        which, shift = _BUTTONS.get(button), bool(modifiers & key.MOD_SHIFT)
        return not which or self._to_menu(
            lambda menu, x, y: menu.press(x, y, which, shift, double), x, y
        )

    def on_mouse_drag(self, x: float, y: float, *_: float) -> bool:
        return self._to_menu(Menu.drag, x, y)

    def on_mouse_release(self, x: float, y: float, *_: int) -> bool:
        return self._to_menu(lambda menu, x, y: menu.release(), x, y)

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> bool:
        steps = self._wheel.turn(self._system.scrolled_down(up))
        return not steps or self._handle(lambda: self.app.screen.scroll(steps))

    def on_activate(self) -> None:
        self._focused, self._report_focus_at = True, math.inf

    def on_deactivate(self) -> None:
        self._focused = False
        self._report_focus_at = now() + _FOCUS_SETTLES_AFTER
        self._forget_keys()

    def on_hide(self) -> None:
        self._report_focus_at = now()

    def _forget_keys(self) -> None:
        self.app.modifiers = frozenset()
        self.app.release_keys()
        self._system.forget_keys()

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
