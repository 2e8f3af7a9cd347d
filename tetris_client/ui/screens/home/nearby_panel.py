"""The servers that the window hears on its network, each with a way in."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tetris_client.net.nearby import NearbyServer
from tetris_client.settings import palette
from tetris_client.ui.client.servers import CurrentServer
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.discovery import lasting_label
from tetris_core.translation import tr

_A_PAGE: Final = 3
_ROW: Final = 64
_GAP: Final = 9
_MARGINS: Final = 52
_MORE: Final = 36


class NearbyPanel:
    def __init__(self, server: CurrentServer) -> None:
        self._server = server
        self._first = 0

    def listen(self) -> None:
        if nearby := self._server.connector.nearby:
            nearby.listen()

    def stop(self) -> None:
        if nearby := self._server.connector.nearby:
            nearby.stop()

    def draw(self, ui: Widgets, area: Rect) -> Rect:
        """Draws at the top of the area, if any server is heard. Returns the part that is left."""
        servers = self._others()
        if not servers:
            return area
        has_more = len(servers) > _A_PAGE
        height = _MARGINS + min(len(servers), _A_PAGE) * (_ROW + _GAP) + has_more * (_MORE + _GAP)
        body = ui.panel(area._replace(height=height), tr("Servers on your network"))
        first = self._first if self._first < len(servers) and has_more else 0
        for rect, server in zip(body.rows(_ROW, gap=_GAP), servers[first:][:_A_PAGE], strict=False):
            self._draw_server(ui, rect, server)
        if has_more:
            turn = partial(setattr, self, "_first", first + _A_PAGE)
            ui.button(body.foot(_MORE), tr("More servers"), turn, id="more servers")
        return area._replace(y=area.y + height + 14, height=area.height - height - 14)

    def _others(self) -> Sequence[NearbyServer]:
        nearby, welcome = self._server.connector.nearby, self._server.session.welcome
        here = lasting_label(welcome.server) if welcome else None
        return [it for it in nearby.servers if it.label != here] if nearby else []

    def _draw_server(self, ui: Widgets, rect: Rect, server: NearbyServer) -> None:
        join = partial(self._server.connect, server.address)
        ui.frame(Control(f"server {server.label} {server.address}", rect, join))
        canvas, fit = ui.canvas, rect.width - 156
        ui.badge(server.label, rect.x + 31, rect.centre_y, 38)
        canvas.text(server.label, rect.x + 62, rect.y + 23, BODY, bold=True, fit=fit)
        canvas.text(str(server.address), rect.x + 62, rect.y + 43, SMALL, palette.MUTED, fit=fit)
        canvas.text(tr("Join"), rect.right - 16, rect.centre_y, BODY, palette.ACCENT, align="right")
