"""That the player is looking for a match, over the game that they play meanwhile."""

from collections.abc import Callable

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.events import Search
from tetris_core.words.search import LOOKING, STOP_LOOKING, describe_others


def draw_search(ui: Widgets, search: Search, stop: Callable[[], None]) -> None:
    """On either side of the well, above which a new piece shows."""
    canvas, x = ui.canvas, ui.canvas.width / 2 - 168
    canvas.text(
        LOOKING(), x, 21, LARGE, palette.ACCENT, bold=True, align="right", fit=200, shrink=True
    )
    canvas.text(describe_others(search.others), x, 43, SMALL, palette.MUTED, align="right", fit=200)
    ui.button(Rect(canvas.width / 2 + 168, 12, 132, 38), STOP_LOOKING(), stop, id="stop looking")
