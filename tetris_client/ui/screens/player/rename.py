"""Changing one's name, which changes nothing else."""

from functools import partial

from tetris_client.net.address import is_link
from tetris_client.ui.app import App, Screen
from tetris_client.ui.client.servers import CurrentServer, typed_name
from tetris_client.ui.kit.canvas import FIGURE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.player.answer_field import AnswerField
from tetris_core.protocol.codes import code_in
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import printable
from tetris_core.translation import say, tr
from tetris_core.words.players import CHANGE_NAME, ITS_ME, NEW_NAME_NEEDS_APPROVAL, RENAME_KEEPS


class RenameScreen(Screen):
    is_dialog = True

    def __init__(self, app: App, server: CurrentServer) -> None:
        super().__init__(app)
        self._server = server
        self._field = AnswerField(self._rename)
        self._asked = False
        self._taken: str | None = None
        """The text whose name is someone else's, who may be this player on another device."""
        self.menu.focus = "answer"

    def update(self, now: float) -> None:
        if self._asked and not self._server.is_renaming:
            self._asked = False
            if refusal := self._server.rename_refusal:
                self._field.problem = printable(say(refusal.phrase))
                self._taken = self._field.text if refusal.code == ErrorCode.NAME_TAKEN else None
            else:
                self.back()

    def _rename(self, text: str) -> None:
        if code_in(text) or is_link(text):
            self._play_as(text)
        else:
            self._server.rename(typed_name(text))
            self._asked = True

    def _play_as(self, text: str) -> None:
        self._server.play_as_typed(text)
        self.back()

    def draw(self, ui: Widgets) -> None:
        area, welcome = ui.dialog(620, 270), self._server.session.welcome
        ui.canvas.text(CHANGE_NAME(), area.x, area.y + 16, FIGURE, bold=True, fit=area.width)
        field = Rect(area.x, area.y + 50, area.width, 46)
        self._field.draw(ui, field, tr("What others see"))
        needs_approval = welcome and welcome.name_policy == "approved"
        note = NEW_NAME_NEEDS_APPROVAL() if needs_approval else RENAME_KEEPS()
        self._field.draw_note(ui, field._replace(y=field.bottom + 8, height=64), note)
        text = self._field.text
        use, *claim, cancel = area.foot(44).columns(3 if self._taken == text else 2)
        ui.button(use, tr("Use it"), self._field.accept, "Enter", id="accept", primary=True)
        if claim:
            ui.button(claim[0], ITS_ME(), partial(self._play_as, text), id="claim")
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")
