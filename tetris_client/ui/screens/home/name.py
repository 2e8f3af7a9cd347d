"""The one question that a newcomer is asked."""

from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HEADLINE, HUGE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import BadName, printable
from tetris_core.translation import say, tr


class NameScreen(Screen):
    """An empty answer skips the question, so Enter or a gamepad alone gets past it."""

    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._text = self._problem = ""
        self.menu.focus = "name"

    def back(self) -> None:
        self._client.asks_name = False
        self._client.choices.choose("ask_name", False)
        super().back()

    def _edit(self, text: str) -> None:
        self._text, self._problem = text, ""

    def _accept(self) -> None:
        try:
            if self._text.strip():
                self._client.server.rename(self._text)
        except BadName as error:
            self._problem = say(error.phrase)
        else:
            self.back()

    def draw(self, ui: Widgets) -> None:
        canvas, area = ui.canvas, ui.canvas.centred(460, 330, 52)
        name, middle = printable(self._client.session.name), area.centre_x
        canvas.text(tr("Tetris"), middle, 140, HUGE, bold=True, align="center")
        canvas.text(tr("What is your name?"), middle, 276, HEADLINE, bold=True, align="center")
        ui.badge(self._text.strip() or name, area.x + 26, area.centre_y, 52)
        ui.field(
            Rect(area.x + 64, area.y, area.width - 64, area.height), "name", self._text, self._edit,
            hint=tr("Type it here"), most=MAX_NAME_LENGTH, enter=self._accept,
        )  # fmt: skip
        note = self._problem or tr(
            "Other players will see it. If you skip, you are {name}.", name=isolated(name)
        )
        colour = palette.DANGER if self._problem else palette.MUTED
        ui.paragraph(note, Rect(area.x, area.bottom + 12, area.width, 44), BODY, colour, "center")
        go, skip = Rect(area.x, area.bottom + 72, area.width, 56).columns(2, 16)
        ui.button(go, tr("Go"), self._accept, "Enter", id="go", primary=True)
        ui.button(skip, tr("Skip"), self.back, "Esc", id="skip")
        if self.app.pads:
            ui.footer([("Pad A", tr("go on"))])
