"""A room's chat: the latest lines, and the field to type in."""

from functools import partial
from typing import Final

from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, Rect
from tetris_client.ui.kit.menu import Menu
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.limits import MAX_CHAT_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.translation import tr

_LINE: Final = 22
_GAP: Final = 5
_WIDE: Final = 320


class ChatPanel:
    def __init__(self, client: Client, menu: Menu) -> None:
        self._client, self._menu = client, menu

    @property
    def focused(self) -> bool:
        return self._menu.focus == "chat"

    def _say(self) -> None:
        draft, self._client.app.chat_draft = self._client.app.chat_draft, ""
        if draft.strip():
            self._client.rooms.say(draft)
        else:
            self._menu.focus = None

    def draw(self, ui: Widgets, area: Rect) -> None:
        app, panel = self._client.app, area._replace(height=area.height - 50)
        if self._client.session.chat:
            ui.canvas.box(panel, palette.DARK_GLASS, 16)
            self._draw_lines(ui, panel.inset(16, 6))
        else:
            ui.panel(panel, tr("Chat"))
        ui.field(
            area.foot(42), "chat", app.chat_draft,
            partial(setattr, app, "chat_draft"), hint=tr("Say something"),
            most=MAX_CHAT_LENGTH, enter=self._say, shortcut="T",
        )  # fmt: skip

    def _draw_lines(self, ui: Widgets, area: Rect) -> None:
        """From the bottom up. A name is beside its words if there is room, and else above them."""
        canvas, beside = ui.canvas, area.width > _WIDE
        name_width = area.width * (0.35 if beside else 1)
        bottom = area.bottom
        for said in reversed(self._client.session.chat):
            name = tr("the organiser") if said.announcement else printable(said.name)
            text = isolated(printable(said.text[:MAX_CHAT_LENGTH]))
            indent = beside * min(name_width + 10, canvas.text_width(name, bold=True) + 42)
            lines = [""] * (not beside) + canvas.wrap(text, area.width - indent)
            room = int((bottom - area.y - _GAP) / _LINE)
            if len(lines) > room:
                if bottom < area.bottom or room < 1:
                    break
                # The newest always shows, if only its beginning.
                lines[room - 1 :] = [lines[room - 1] + " …"]
            bottom -= _LINE * len(lines) + _GAP
            y = bottom + (_GAP + _LINE) / 2
            ui.player(name, area.x, y, BODY, palette.ACCENT, fit=name_width)
            for number, line in enumerate(lines):
                canvas.text(line, area.x + indent, y + _LINE * number, fit=area.width - indent)
