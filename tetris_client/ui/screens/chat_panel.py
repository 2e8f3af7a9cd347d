"""A room's chat: the latest lines, and the field to type in."""

from functools import partial

from tetris_client import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import SMALL, Rect
from tetris_client.ui.kit.menu import Menu
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.limits import MAX_CHAT_LENGTH
from tetris_core.protocol.names import printable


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
        canvas, app = ui.canvas, self._client.app
        inner = ui.panel(area._replace(height=area.height - 50), "Chat").inset(8, 0)
        bottom = inner.bottom
        for said in reversed(self._client.session.chat):
            lines = canvas.wrap(isolated(printable(said.text[:MAX_CHAT_LENGTH])), inner.width)
            bottom -= 20 * len(lines) + 28
            if bottom < inner.y:
                break
            name = printable(said.name)
            ui.player(name, inner.x, bottom + 16, SMALL, palette.ACCENT, fit=inner.width)
            for number, line in enumerate(lines):
                canvas.text(line, inner.x, bottom + 38 + 20 * number)
        ui.field(
            Rect(area.x, area.bottom - 42, area.width, 42), "chat", app.chat_draft,
            partial(setattr, app, "chat_draft"), hint="Say something", most=MAX_CHAT_LENGTH,
            enter=self._say, shortcut="T",
        )  # fmt: skip
