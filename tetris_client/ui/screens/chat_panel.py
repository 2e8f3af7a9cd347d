"""A room's chat: the latest lines, and the field to type in."""

from functools import partial

from tetris_client import palette
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import SMALL, Rect
from tetris_client.ui.kit.menu import Menu
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.limits import MAX_CHAT_LENGTH
from tetris_core.protocol.names import printable


class ChatPanel:
    def __init__(self, client: Client, menu: Menu) -> None:
        self._client, self._menu = client, menu
        self._draft = ""

    @property
    def focused(self) -> bool:
        return self._menu.focus == "chat"

    def _say(self) -> None:
        if self._draft.strip():
            self._client.rooms.say(self._draft)
        else:
            self._menu.focus = None
        self._draft = ""

    def draw(self, ui: Widgets, area: Rect) -> None:
        canvas, x, width = ui.canvas, area.x + 16, area.width - 32
        canvas.box(area._replace(height=area.height - 50), palette.WELL, border=palette.LINE)
        ui.caption("Chat", x, area.y + 22, width)
        bottom = area.bottom - 58
        for said in reversed(self._client.session.chat):
            lines = canvas.wrap(printable(said.text[:MAX_CHAT_LENGTH]), width)
            bottom -= 20 * len(lines) + 24
            if bottom < area.y + 36:
                break
            canvas.text(
                printable(said.name), x, bottom + 12, SMALL, palette.ACCENT, bold=True, fit=width
            )
            for number, line in enumerate(lines):
                canvas.text(line, x, bottom + 30 + 20 * number)
        ui.field(
            Rect(area.x, area.bottom - 42, area.width, 42), "chat", self._draft,
            partial(setattr, self, "_draft"), hint="Say something", most=MAX_CHAT_LENGTH,
            enter=self._say, shortcut="T",
        )  # fmt: skip
