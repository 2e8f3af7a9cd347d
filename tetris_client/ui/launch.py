"""Opening the window, or saying in one sentence why it cannot open."""

from typing import TYPE_CHECKING, Final

from tetris_client.settings_file import SettingsFile
from tetris_client.ui.app import App
from tetris_client.ui.window.sound import Speaker

if TYPE_CHECKING:
    from tetris_client.ui.window.game_window import GameWindow

_OLD_GL: Final = "The window needs OpenGL 3.3: update the graphics driver, or install Mesa."
_NO_FONT: Final = "No usable font was found: install one, such as fonts-dejavu-core."
# The exceptions are matched by name, because importing their classes can itself fail.
_EXPLANATIONS: Final = {
    "NoSuchDisplayException": (
        "There is no display to open a window on: run this in a desktop session, or set DISPLAY."
    ),
    "NoSuchConfigException": _OLD_GL,
    "ContextException": _OLD_GL,
    "ConfigException": _OLD_GL,
    "ShaderException": _OLD_GL,
    "MissingFunctionException": _OLD_GL,
    "FontException": _NO_FONT,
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
        from tetris_client.ui.window.game_window import GameWindow

        window = GameWindow(app)
        window.renderer.fonts.measure("Tetris", 15, False)
    except ImportError as error:
        raise NoWindow(
            f"A system library is missing ({str(error).rstrip('.')}): install OpenGL, fontconfig "
            "and FreeType (on Debian: libgl1 libfontconfig1 libfreetype6)."
        ) from None
    except Exception as error:
        if explanation := _EXPLANATIONS.get(type(error).__name__):
            raise NoWindow(explanation) from None
        raise
    return window
