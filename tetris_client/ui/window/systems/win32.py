"""Windows."""

import ctypes
import threading
import time
from collections.abc import Callable
from ctypes import wintypes
from functools import partial
from typing import Any, Final

from tetris_client.controls.layouts import US_BY_SCAN_CODE
from tetris_client.ui.window.systems.base import (
    PASTE_SECONDS,
    KeyDetails,
    ThreadedClipboard,
    WindowSystem,
)

_KEY_MESSAGES: Final = (0x100, 0x101, 0x104, 0x105)
"""WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN and WM_SYSKEYUP."""
_VK_CONTROL: Final = 0x11
_VK_MENU: Final = 0x12
_VK_PROCESSKEY: Final = 0xE5
_EXTENDED: Final = 1 << 24
_MAPVK_VK_TO_CHAR: Final = 2
_IACE_DEFAULT: Final = 0x10
_SPI_GETWORKAREA: Final = 0x30
_PM_QS_SENDMESSAGE: Final = 0x40 << 16
_TICK_MS: Final = 16
"""A message's time is no finer than this, so the handler's own is better for a younger one."""


def _library(name: str) -> Any:
    return getattr(ctypes, "WinDLL")(name)  # noqa: B009


class Win32(WindowSystem):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self.clipboard = Win32Clipboard(window)
        self._user, self._kernel = _library("user32"), _library("kernel32")
        self._input_methods = _library("imm32")
        self._details = KeyDetails()
        self._typing = True
        for message in _KEY_MESSAGES:
            handler = window._event_handlers[message]
            window._event_handlers[message] = partial(self._on_key, handler)

    def key_details(self, symbol: int | None) -> KeyDetails:
        waited = (self._kernel.GetTickCount() - self._user.GetMessageTime()) % 2**32
        return self._details._replace(age=max(0, waited - _TICK_MS) / 1000)

    def set_typing(self, typing: bool) -> None:
        if typing != self._typing:
            self._typing, handle = typing, wintypes.HWND(self._window._hwnd)
            self._input_methods.ImmAssociateContextEx(handle, None, _IACE_DEFAULT * typing)

    def fit_on_screen(self) -> None:
        """The work area is the screen less the taskbar. It is in pixels, as the frame is."""
        window, work = self._window, wintypes.RECT()
        if not self._user.SystemParametersInfoW(_SPI_GETWORKAREA, 0, ctypes.byref(work), 0):
            return
        room = work.right - work.left, work.bottom - work.top
        frame = window._client_to_window_size(0, 0, window.dpi)
        width, height = (
            min(wanted, int((most - border) / window.scale))
            for wanted, most, border in zip(window.get_requested_size(), room, frame, strict=True)
        )
        window.set_size(width, height)
        # pyglet has just noted pixels here, and would scale them again on leaving full screen.
        window._requested_width, window._requested_height = width, height
        title_bar = frame[1] - frame[0]
        window.set_location(
            work.left + (room[0] - int(width * window.scale)) // 2,
            work.top + (room[1] - int(height * window.scale) + title_bar) // 2,
        )

    def _on_key(
        self, handler: Callable[..., int | None], message: int, virtual_key: int, flags: int
    ) -> int | None:
        if virtual_key == _VK_PROCESSKEY or self._begins_alt_gr(virtual_key, flags):
            return None
        position = None if flags & _EXTENDED else US_BY_SCAN_CODE.get(flags >> 16 & 0xFF)
        name = None
        if position and position.isdigit():  # Their virtual keys are digits, whatever they type.
            name = chr(self._user.MapVirtualKeyW(virtual_key, _MAPVK_VK_TO_CHAR) & 0xFFFF)
        self._details = KeyDetails(flags >> 16 & 0x1FF or None, position, name)
        try:
            return handler(message, virtual_key, flags)
        finally:
            self._details = KeyDetails()

    def _begins_alt_gr(self, virtual_key: int, flags: int) -> bool:
        """AltGr arrives as the left Ctrl and then the right Alt, and Ctrl turns the piece."""
        following = wintypes.MSG()
        return bool(
            virtual_key == _VK_CONTROL
            and not flags & _EXTENDED
            and self._user.PeekMessageW(
                ctypes.byref(following), None, _KEY_MESSAGES[0], _KEY_MESSAGES[-1], 0
            )
            and following.wParam == _VK_MENU
            and following.lParam & _EXTENDED
            and following.time == self._user.GetMessageTime() % 2**32
        )


class Win32Clipboard(ThreadedClipboard):
    def copy(self, text: str) -> None:
        # pyglet allows two bytes a character, so one that needs four is given as two halves.
        super().copy("".join(map(chr, memoryview(text.encode("utf-16-le", "replace")).cast("H"))))

    def _wait_for(self, reader: threading.Thread) -> None:
        """The read may wait on a message to our window, so those are answered. Keys stay queued."""
        user, message = _library("user32"), wintypes.MSG()
        deadline = time.monotonic() + PASTE_SECONDS
        while reader.is_alive() and time.monotonic() < deadline:
            user.PeekMessageW(ctypes.byref(message), None, 0, 0, _PM_QS_SENDMESSAGE)
            reader.join(0.002)
