"""The link to a server that has been opened to the network, and its QR code."""

from collections.abc import Callable
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import BODY, HEADLINE
from tetris_client.ui.kit.qr_code import QrCode
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.names import printable
from tetris_core.translation import tr

_SIDE: Final = 420


class InviteScreen(Screen):
    is_dialog = True

    def __init__(self, app: App, link: str, open_console: Callable[[], None]) -> None:
        super().__init__(app)
        self._open_console = open_console
        self._link = printable(link)
        self._qr_code = QrCode(link)

    def draw(self, ui: Widgets) -> None:
        area, canvas = ui.dialog(640, 640), ui.canvas
        self._qr_code.draw(canvas, area.centre_x, area.y, _SIDE)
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
