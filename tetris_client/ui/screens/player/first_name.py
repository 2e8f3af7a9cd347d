"""The one question that a newcomer is asked. Until it is answered, the window is a visitor."""

from functools import partial

from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import HEADLINE, HUGE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.player.answer_field import AnswerField
from tetris_client.ui.screens.player.wording import needs_class_list, what_a_name_gets
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.players import NAME_OR_CODE


class NameScreen(Screen):
    """An empty answer skips the question, so Enter or a gamepad alone gets past it."""

    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._server = client.server
        self._field = AnswerField(self._answer)
        self.menu.focus = "answer"

    def back(self) -> None:
        server = self._server
        if needs_class_list(server.next_welcome):
            self._field.problem = what_a_name_gets(server.next_welcome)
        else:
            server.play_as(server.connector.identity_at(server.address))

    def _answer(self, text: str) -> None:
        if text.strip():
            self._server.play_as_typed(text)
        else:
            self.back()

    def draw(self, ui: Widgets) -> None:
        canvas, area, server = ui.canvas, ui.canvas.centred(460, 330, 52), self._server
        name, middle = printable(server.connector.name), area.centre_x
        canvas.text(tr("Tetris"), middle, 140, HUGE, bold=True, align="center")
        canvas.text(tr("What is your name?"), middle, 276, HEADLINE, bold=True, align="center")
        ui.badge(self._field.text.strip() or name, area.x + 26, area.centre_y, 52)
        self._field.draw(ui, Rect(area.x + 64, area.y, area.width - 64, 52), NAME_OR_CODE())
        note = what_a_name_gets(server.next_welcome) or tr(
            "Other players will see it. If you skip, you are {name}.", name=isolated(name)
        )
        self._field.draw_note(ui, Rect(area.x, area.bottom + 12, area.width, 64), note, "center")
        go, other = Rect(area.x, area.bottom + 84, area.width, 56).columns(2, 16)
        ui.button(go, tr("Go"), self._field.accept, "Enter", id="go", primary=True)
        if needs_class_list(server.next_welcome):
            here = partial(server.connect, None)
            ui.button(other, tr("Play on this machine"), here, id="here")
        else:
            ui.button(other, tr("Skip"), self.back, "Esc", id="skip")
        if server.turned_away:
            below = Rect(area.x, go.bottom + 24, area.width, 64)
            ui.paragraph(server.turned_away.message, below, colour=palette.WARNING, align="center")
        if self.app.pads:
            ui.footer([("Pad A", tr("go on"))])
