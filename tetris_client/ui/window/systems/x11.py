"""X11, and Wayland through it.

pyglet's key handler is replaced. It raises on a key that types two characters, names a key by what
it would type with the modifiers that are held, and drops the event's time.
"""

import ctypes
import select
import time
from typing import Any, Final

from pyglet.libs.x11 import xlib as untyped_xlib
from pyglet.window import key

from tetris_client.controls.layouts import US_BY_SCAN_CODE, has_latin_letters
from tetris_client.ui.kit.clipboard import Clipboard
from tetris_client.ui.window.systems.base import PASTE_SECONDS, KeyDetails, WindowSystem

xlib: Any = untyped_xlib

_FIRST_CODE: Final = 8
"""An X11 key code is a scan code plus this."""
_ALT_GR: Final = 0xFE03
_RIGHT_ALT_CODE: Final = 108
_ATOM: Final = 4
"""The type of a property that lists atoms."""
_MOST_TEXT: Final = 256
"""In bytes. One key, or one sequence of the Compose key, types less."""


class X11(WindowSystem):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self.clipboard = X11Clipboard(window)
        self._down: set[int] = set()
        self._typing = False
        self._details = KeyDetails()
        for handlers in (window._event_handlers, window._view_event_handlers):
            handlers[xlib.KeyPress] = handlers[xlib.KeyRelease] = self._on_key
        # Xlib reads the layout at its first use, and misses a change that comes before its next
        # request. So that first use is now, and not at the first key.
        self._character_at(0)
        xlib.XSync(window._x_display, False)

    def take_events(self) -> None:
        # The window's own `dispatch_events` sorts them by where the mouse was, out of their order.
        self._window.display.select()

    def key_details(self, symbol: int | None) -> KeyDetails:
        return self._details

    def forget_keys(self) -> None:
        self._down.clear()

    def set_typing(self, typing: bool) -> None:
        if self._typing and not typing and self._window._x_ic:
            xlib.Xutf8ResetIC(self._window._x_ic)  # Forget a waiting dead key.
        self._typing = typing

    def set_full_screen(self, on: bool) -> None:
        # pyglet makes a new X window, and would keep the input context of the old one.
        if self._window._x_ic:
            xlib.XDestroyIC(self._window._x_ic)
            self._window._x_ic = None
        super().set_full_screen(on)

    def _on_key(self, event: Any) -> None:
        window, code, pressed = self._window, event.xkey.keycode, event.type == xlib.KeyPress
        modifiers = window._translate_modifiers(event.xkey.state)
        # Code 0 is no key: it carries the text that a dead key and a letter have made.
        if code and not (pressed and code in self._down):
            (self._down.add if pressed else self._down.discard)(code)
            symbol, self._details = self._read_key(event.xkey)
            window.dispatch_event(f"on_key_{'press' if pressed else 'release'}", symbol, modifiers)
            self._details = KeyDetails()
        types = pressed and self._typing and not modifiers & (key.MOD_CTRL | key.MOD_ALT)
        if types and (text := self._text(event)):
            window.dispatch_event("on_text", text)

    def _read_key(self, event: Any) -> tuple[int, KeyDetails]:
        code, symbol = event.keycode, xlib.XLookupKeysym(event, 0)
        name = "Right Alt" if (symbol, code) == (_ALT_GR, _RIGHT_ALT_CODE) else None
        if key.symbol_string(symbol).isdigit():  # pyglet has no name for it.
            symbol = key.user_key(code)
        # The server's time is this machine's monotonic clock, unless the server is on another.
        age = (round(time.monotonic() * 1000) + 1 - event.time) % 2**32 / 1000
        position = US_BY_SCAN_CODE.get(code - _FIRST_CODE)
        latin = position is None or has_latin_letters(self._character_at)
        return symbol, KeyDetails(code, position, name, latin, age)

    def _character_at(self, scan_code: int) -> int:
        return int(xlib.XKeycodeToKeysym(self._window._x_display, scan_code + _FIRST_CODE, 0))

    def _text(self, event: Any) -> str:
        buffer, status = ctypes.create_string_buffer(_MOST_TEXT), ctypes.c_int()
        if not self._window._x_ic:
            size = xlib.XLookupString(event.xkey, buffer, _MOST_TEXT, None, None)
            return buffer.raw[:size].decode("latin-1")
        if xlib.XFilterEvent(event, self._window._window):
            return ""
        size = xlib.Xutf8LookupString(
            self._window._x_ic, event.xkey, buffer, _MOST_TEXT, None, status
        )
        return buffer.raw[:size].decode("utf-8", "ignore") if size <= _MOST_TEXT else ""


class X11Clipboard(Clipboard):
    """pyglet's own waits for ever, and cuts short a copied text that is not ASCII."""

    def __init__(self, window: Any) -> None:
        super().__init__()
        self._window = window
        window._event_handlers[xlib.SelectionRequest] = self._answer

    def copy(self, text: str) -> None:
        super().copy(text)
        window = self._window
        xlib.XSetSelectionOwner(
            window._x_display, window._clipboard_atom, window._window, xlib.CurrentTime
        )

    def paste(self) -> str:
        window = self._window
        display, clipboard, utf8 = window._x_display, window._clipboard_atom, window._utf8_atom
        if xlib.XGetSelectionOwner(display, clipboard) == window._window:
            return self._text
        xlib.XConvertSelection(
            display, clipboard, utf8, clipboard, window._window, xlib.CurrentTime
        )
        reply, deadline = xlib.XEvent(), time.monotonic() + PASTE_SECONDS
        while not xlib.XCheckTypedWindowEvent(display, window._window, xlib.SelectionNotify, reply):
            if (left := deadline - time.monotonic()) <= 0:
                return ""
            select.select([window.display], [], [], left)
        if not reply.xselection.property:
            return ""
        data, size, kind = window.get_single_property(window._window, clipboard, utf8)
        text = ctypes.string_at(data, size) if data and kind == utf8 else b""
        xlib.XFree(data)
        return text.decode("utf-8", "replace")

    def _answer(self, event: Any) -> None:
        window, request, reply = self._window, event.xselectionrequest, xlib.XEvent()
        notice = reply.xselection
        notice.type, notice.requestor = xlib.SelectionNotify, request.requestor
        notice.selection, notice.target = request.selection, request.target
        notice.time, notice.property = request.time, request.property or request.target
        if request.target == window._target_atom:
            self._put(notice, _ATOM, 32, (xlib.Atom * 2)(window._target_atom, window._utf8_atom))
        elif request.target == window._utf8_atom:
            text = self._text.encode("utf-8", "replace")
            self._put(notice, request.target, 8, (ctypes.c_ubyte * len(text))(*text))
        else:
            notice.property = 0
        xlib.XSendEvent(window._x_display, request.requestor, False, 0, reply)

    def _put(self, notice: Any, kind: int, bits: int, items: Any) -> None:
        xlib.XChangeProperty(
            self._window._x_display, notice.requestor, notice.property, kind, bits,
            xlib.PropModeReplace, ctypes.cast(items, ctypes.POINTER(ctypes.c_ubyte)), len(items),
        )  # fmt: skip
