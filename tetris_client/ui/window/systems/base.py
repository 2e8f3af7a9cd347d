"""What the window asks of the system that it runs on."""

import contextlib
import queue
import threading
from typing import Any, Final, NamedTuple

import pyglet

from tetris_client.ui.kit.clipboard import Clipboard

PASTE_SECONDS: Final = 0.5
"""How long a paste waits. The program that copied a text has to hand it over, and may be stuck."""


class KeyDetails(NamedTuple):
    """What the system knows of a key event, and pyglet does not pass on."""

    code: int | None = None
    """The same for a key's press and its release, whatever happens in between."""
    position: str | None = None
    """What a US keyboard has in its place, if it is a letter, a digit or punctuation there."""
    name: str | None = None
    """Its name on this layout, where the symbol does not give that."""
    latin: bool = True
    """Whether the layout has Latin letters."""
    age: float | None = None
    """The seconds since it happened."""


class WindowSystem:
    def __init__(self, window: Any) -> None:
        self._window = window
        self.clipboard: Clipboard = ThreadedClipboard(window)

    def run(self) -> None:
        """The event loop, which draws nothing by itself."""
        pyglet.app.run(None)

    def wake_in(self, seconds: float) -> None:
        """Something is scheduled for then."""

    def take_events(self) -> None:
        """Dispatch those that are waiting, if the event loop may not just have done so."""

    def key_details(self, symbol: int | None) -> KeyDetails:
        """Of the key event that is being dispatched."""
        return KeyDetails()

    def forget_keys(self) -> None:
        """The releases of the keys that are down will not arrive."""

    def set_typing(self, typing: bool) -> None:
        """Dead keys and input methods are for text fields. Elsewhere they would take keys away."""

    def scrolled_down(self, up: float) -> float:
        """The steps of the wheel in one of pyglet's events."""
        return -up

    def fit_on_screen(self) -> None:
        """Called before the window is first shown, for systems that would not do this."""

    def set_full_screen(self, on: bool) -> None:
        self._window.set_fullscreen(on)


class ThreadedClipboard(Clipboard):
    """On Windows and macOS the read is one blocking call, so a thread makes it."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._reader: threading.Thread | None = None

    def copy(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def paste(self) -> str:
        if self._reader and self._reader.is_alive():
            return ""
        answer: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._reader = threading.Thread(
            target=lambda: answer.put(self._window.get_clipboard_text() or ""), daemon=True
        )
        self._reader.start()
        self._wait_for(self._reader)
        with contextlib.suppress(queue.Empty):
            return answer.get_nowait()
        return ""

    def _wait_for(self, reader: threading.Thread) -> None:
        reader.join(PASTE_SECONDS)
