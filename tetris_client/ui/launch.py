"""Opening the window, or saying in one sentence why it cannot open."""

import contextlib
import locale
import sys
from typing import TYPE_CHECKING, Final

from tetris_client.settings.file import SettingsFile
from tetris_client.ui.app import App
from tetris_client.ui.window.sound import Speaker
from tetris_core.words.grammar import ordinal

if TYPE_CHECKING:
    from tetris_client.ui.window.game_window import GameWindow

# untranslated: the command prints this
_OLD_GL: Final = "The window needs OpenGL 3.3: update the graphics driver, or install Mesa."
# The exceptions are matched by name, because importing their classes can itself fail.
_EXPLANATIONS: Final = {  # untranslated: the command prints these
    "NoSuchDisplayException": (
        "There is no display to open a window on: run this in a desktop session, or set DISPLAY."
    ),
    "NoSuchConfigException": _OLD_GL,
    "ContextException": _OLD_GL,
    "ConfigException": _OLD_GL,
    "ShaderException": _OLD_GL,
    "MissingFunctionException": _OLD_GL,
}


class NoWindow(Exception):
    """A sentence that says what to do."""


def open_window(settings: SettingsFile, title: str = "Tetris") -> "GameWindow":
    """Open a screen on its `app`, and then `run` it."""
    import pyglet

    # These must be set before any other part of pyglet is imported.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "scaled"
    app = App(settings, Speaker().play)
    app.title = title
    try:
        if sys.platform == "linux":
            _use_locale_with_dead_keys()
        from tetris_client.ui.window.game_window import GameWindow

        window = GameWindow(app)
    except ImportError as error:
        raise NoWindow(  # untranslated: the command prints this
            f"A system library is missing ({str(error).rstrip('.')}): install OpenGL "
            "(on Debian: libgl1)."
        ) from None
    except Exception as error:
        if explanation := _EXPLANATIONS.get(type(error).__name__):
            raise NoWindow(explanation) from None
        raise
    ordinal(1)  # Babel loads its data at the first use, which at a knock-out would drop frames.
    return window


def _use_locale_with_dead_keys() -> None:
    """pyglet makes an input context only in a UTF-8 locale, and Xlib only in one that it knows."""
    from pyglet.libs.x11 import xlib

    with contextlib.suppress(ValueError):  # Python may not know the locale's name either.
        if locale.getlocale()[1] == "UTF-8" and xlib.XSupportsLocale():
            return
    with contextlib.suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
