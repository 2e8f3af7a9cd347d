"""The system's clipboard. The program that copied a text has to hand it over, and may be stuck."""

import contextlib
import ctypes
import queue
import select
import sys
import threading
import time
from typing import Any, Final

from tetris_client.ui.kit.clipboard import Clipboard

PASTE_SECONDS: Final = 0.5
"""How long a paste waits for the text."""


def system_clipboard(window: Any) -> Clipboard:
    return X11Clipboard(window) if sys.platform == "linux" else ThreadedClipboard(window)


class ThreadedClipboard(Clipboard):
    """On Windows and macOS the read is one blocking call, so a thread makes it."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._reader: threading.Thread | None = None

    def copy(self, text: str) -> None:
        if sys.platform == "win32":
            # pyglet allows two bytes a character, so one that needs four is given as two halves.
            text = "".join(map(chr, memoryview(text.encode("utf-16-le", "replace")).cast("H")))
        self._window.set_clipboard_text(text)

    def paste(self) -> str:
        if self._reader and self._reader.is_alive():
            return ""
        answer: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._reader = threading.Thread(
            target=lambda: answer.put(self._window.get_clipboard_text() or ""), daemon=True
        )
        self._reader.start()
        self._reader.join(PASTE_SECONDS)
        with contextlib.suppress(queue.Empty):
            return answer.get_nowait()
        return ""


class X11Clipboard(Clipboard):
    """pyglet's own waits for ever, and cuts short a copied text that is not ASCII."""

    def __init__(self, window: Any) -> None:
        from pyglet.libs.x11 import xlib

        super().__init__()
        self._window, self._xlib = window, xlib
        answer = window._event_handlers[xlib.SelectionRequest]

        def answer_in_full(event: Any) -> None:
            # pyglet sends as many bytes as this has items.
            window._clipboard_str = _Utf8(self._text.encode("utf-8", "replace"))
            answer(event)

        window._event_handlers[xlib.SelectionRequest] = answer_in_full

    def copy(self, text: str) -> None:
        super().copy(text)
        window, xlib = self._window, self._xlib
        xlib.XSetSelectionOwner(
            window._x_display, window._clipboard_atom, window._window, xlib.CurrentTime
        )

    def paste(self) -> str:
        window, xlib = self._window, self._xlib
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


class _Utf8(bytes):
    def encode(self, encoding: str) -> bytes:
        return self
