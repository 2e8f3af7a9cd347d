"""The link to a server that has been opened to the network, and its QR code."""

from collections.abc import Callable
from itertools import groupby
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import BODY, HEADLINE, Canvas, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.names import printable
from tetris_core.translation import tr

_SIDE: Final = 420
_LIGHT: Final = (255, 255, 255)
_DARK: Final = (0, 0, 0)


class InviteScreen(Screen):
    is_dialog = True

    def __init__(self, app: App, link: str, open_console: Callable[[], None]) -> None:
        import segno  # segno is slow to import, and most games never open this screen.

        super().__init__(app)
        self._open_console = open_console
        self._link = printable(link)
        self._squares = [tuple(map(bool, row)) for row in segno.make_qr(link).matrix_iter()]

    def draw(self, ui: Widgets) -> None:
        area, canvas = ui.dialog(640, 640), ui.canvas
        self._draw_code(canvas, area.centre_x, area.y)
        canvas.text(
            self._link, area.centre_x, area.y + _SIDE + 40, HEADLINE,
            bold=True, align="center", fit=area.width, shrink=True,
        )  # fmt: skip
        hint = tr("On the same network, scan the code or open the link in a browser.")
        y = area.y + _SIDE + 86
        canvas.text(
            hint,
            area.centre_x,
            y,
            BODY,
            palette.MUTED,
            align="center",
            fit=area.width + 40,
            shrink=True,
        )
        done, console = area.foot(44).columns(2)
        ui.button(done, tr("Done"), self.back, "Esc", id="done")
        ui.button(console, tr("Organiser's console"), self._open_console, "C", id="console")

    def _draw_code(self, canvas: Canvas, centre_x: float, top: float) -> None:
        # Edges fall on whole pixels, or seams would show between the rows.
        square = canvas.whole_pixels(_SIDE / len(self._squares))
        side = square * len(self._squares)
        left, top = canvas.whole_pixels(centre_x - side / 2), canvas.whole_pixels(top)
        canvas.box(Rect(left, top, side, side), _LIGHT)
        for number, row in enumerate(self._squares):
            x = left
            for dark, run in groupby(row):
                width = square * len(list(run))
                if dark:
                    canvas.box(Rect(x, top + number * square, width, square), _DARK, 0)
                x += width
