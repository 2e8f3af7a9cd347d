"""macOS."""

import time
from typing import Any, Final

import pyglet
from pyglet.window import key

from tetris_client.ui.window.systems.base import KeyDetails, WindowSystem

_US_BY_KEY_CODE: Final = {
    code: name
    for code, name in enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `")
    if name != " "
}
_KEY_EVENTS: Final = (10, 11, 12)
"""The types of a key's press, a key's release, and a change of the modifiers."""
_SHIFT_FLAG: Final = 1 << 17
_SPARE_TIMER_SECONDS: Final = 0.1
_TIMER_SLACK: Final = 0.0002
"""A timer that fired a moment before a frame was due would have to fire again for it."""


def _objc_class(name: str) -> Any:
    from pyglet.libs.darwin.cocoapy.runtime import ObjCClass

    return ObjCClass(name)


class Cocoa(WindowSystem):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._loop: Any = pyglet.app.platform_event_loop
        self._unshifted: dict[int, str] = {}
        self._points = window.get_requested_size()

    def run(self) -> None:
        """On Apple silicon a timer drives pyglet, and with no interval given it fires every 0.1 ms.

        It is slowed down, and `wake_in` brings it forward for each frame.
        """
        start = self._loop.nsapp_start
        self._loop.nsapp_start = lambda interval: start(_SPARE_TIMER_SECONDS)
        super().run()

    def wake_in(self, seconds: float) -> None:
        if self._loop._timer:
            date = _objc_class("NSDate").dateWithTimeIntervalSinceNow_(seconds + _TIMER_SLACK)
            self._loop._timer.setFireDate_(date)

    def key_details(self, symbol: int | None) -> KeyDetails:
        event = self._loop.NSApp.currentEvent()
        if not event or event.type() not in _KEY_EVENTS:
            return KeyDetails()
        code, name = event.keyCode(), None
        position = _US_BY_KEY_CODE.get(code)
        if position and symbol and not key.A <= symbol <= key.Z:
            # The symbol is what the key types with Shift, if that is down, as it is for a hold.
            if event.modifierFlags() & _SHIFT_FLAG:
                name = self._unshifted.get(code, position)
            else:
                self._unshifted[code] = chr(symbol)
        return KeyDetails(code, position, name, age=time.monotonic() - event.timestamp())

    def scrolled_down(self, up: float) -> float:
        return up  # pyglet turns the sign over, as it does for the mouse's movement.

    def set_full_screen(self, on: bool) -> None:
        """pyglet notes the window's size in pixels, and would restore that many points."""
        window = self._window
        if on:
            self._points = tuple(round(side / window.scale) for side in window.get_size())
            window.set_fullscreen(True)
        else:
            window.set_fullscreen(False, width=self._points[0], height=self._points[1])
