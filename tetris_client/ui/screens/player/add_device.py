"""The code with which another device becomes this player, and its QR code."""

import math
from functools import partial
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.client.own_player import link_with_code
from tetris_client.ui.kit.canvas import BODY, FIGURE, TITLE, Rect
from tetris_client.ui.kit.qr_code import QrCode
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.requests import AddDevice, Share
from tetris_core.translation import tr
from tetris_core.words.players import (
    ADD_DEVICE,
    ADD_DEVICE_HELP,
    CODE_EXPIRED,
    CODE_IS_SECRET,
    NEW_CODE,
    TYPE_THE_CODE,
)

_SIDE: Final = 280


class AddDeviceScreen(Screen):
    is_dialog = True

    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._qr_code: QrCode | None = None
        self._asked_at = -math.inf
        self.menu.focus = "done"
        self._ask()

    @property
    def _is_closed(self) -> bool:
        """The window's own server has no pages until it is shared, even for this machine."""
        session = self._client.session
        return bool(session.welcome and session.welcome.can_share and not session.shared)

    def _ask(self) -> None:
        self._client.session.device_code, self._asked_at = None, self.app.now
        self._client.session.send(AddDevice())

    def _open_in_browser(self, code: str) -> None:
        server = self._client.server
        advice = tr(
            "No browser was found. Open {link}, and type the code there.",
            link=server.link.address.page,
        )
        server.open_in_browser(link_with_code(server.link.address, code), advice)

    def draw(self, ui: Widgets) -> None:
        session, area = self._client.session, ui.dialog(760, 470)
        ui.canvas.text(ADD_DEVICE(), area.x, area.y + 16, FIGURE, bold=True, fit=area.width)
        issued, body = session.device_code, Rect(area.x, area.y + 56, area.width, _SIDE)
        is_old = issued is not None and self.app.now > self._asked_at + issued.seconds
        code = issued.code if issued and not is_old else ""
        if code:
            self._draw_code(ui, body, code)
        else:
            ui.nothing_here(body, CODE_EXPIRED() if is_old else tr("Please wait"))
        done, browser, again = area.foot(44).columns(3)
        ui.button(done, tr("Done"), self.back, "Esc", id="done")
        here = partial(self._open_in_browser, code) if code and not self._is_closed else None
        ui.button(browser, tr("Open in a browser"), here, "B", id="browser")
        ui.button(again, NEW_CODE(), self._ask, "N", id="again")

    def _draw_code(self, ui: Widgets, body: Rect, code: str) -> None:
        square = body._replace(width=_SIDE)
        words = Rect(square.right + 28, body.y, body.width - _SIDE - 28, 90)
        if link := self._client.player.link_for_others(code):
            if self._qr_code is None or self._qr_code.link != link:
                self._qr_code = QrCode(link)
            self._qr_code.draw(ui.canvas, square.centre_x, square.y, _SIDE)
            how = ADD_DEVICE_HELP()
        else:
            self._draw_no_link(ui, square)
            how = TYPE_THE_CODE()
        ui.paragraph(how, words, BODY, palette.TEXT)
        ui.canvas.text(
            code, words.x, body.centre_y, TITLE, palette.GOLD, bold=True, fit=words.width,
            shrink=True,
        )  # fmt: skip
        ui.paragraph(CODE_IS_SECRET(), words._replace(y=body.bottom - 90))

    def _draw_no_link(self, ui: Widgets, square: Rect) -> None:
        session, inner = self._client.session, square.inset(18)
        ui.canvas.box(square, None, 14, border=palette.LINE, dashed=True)
        if self._is_closed:
            why = tr("Browsers and other devices cannot reach this machine's server yet.")
            share = partial(session.send, Share())
            ui.button(inner.foot(44), tr("Open to the network"), share, "O", id="share")
        else:
            why = tr("The window knows no link to this server that works on other devices.")
        ui.paragraph(why, Rect(inner.x, inner.y + 50, inner.width, 130), align="center")
