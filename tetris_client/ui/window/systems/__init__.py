"""What X11, Windows and macOS each need beyond pyglet. Only this package uses its private parts."""

import sys
from typing import Any

from tetris_client.ui.window.systems.base import WindowSystem


def window_system(window: Any) -> WindowSystem:
    """Each module loads its own system's libraries, so only one can be imported."""
    platform: str = sys.platform
    if platform == "win32":
        from tetris_client.ui.window.systems.win32 import Win32

        return Win32(window)
    if platform == "darwin":
        from tetris_client.ui.window.systems.cocoa import Cocoa

        return Cocoa(window)
    from tetris_client.ui.window.systems.x11 import X11

    return X11(window)
