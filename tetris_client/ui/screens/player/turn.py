"""Choosing who plays: one of the device's players, or someone with a new name or a code."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.client.servers import CurrentServer
from tetris_client.ui.kit.canvas import BODY, FIGURE, LARGE, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.player.answer_field import AnswerField
from tetris_client.ui.screens.player.wording import what_a_name_gets
from tetris_core.protocol.events import DevicePlayer
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.players import CHANGE_NAME, NAME_OR_CODE, TURN_ENDS_SET, WHO_IS_PLAYING

_ROW: Final = 46
_GAP: Final = 6
_MOST_ROWS: Final = 5


class TurnScreen(Screen):
    is_dialog = True

    def __init__(
        self, app: App, server: CurrentServer, rename: Callable[[], None] | None = None
    ) -> None:
        """With `rename`, it also leads to a change of the present player's name."""
        super().__init__(app)
        self._server, self._rename = server, rename
        self._field = AnswerField(partial(self._switch, server.play_as_typed))
        self._list = Scroller()
        self.menu.focus = "answer"

    def scroll(self, steps: int) -> None:
        self._list.scroll(steps)

    def back(self) -> None:
        if self is self.app.screens[0]:
            self._server.give_up()
        else:
            super().back()

    def _switch(self, play_as: Callable[[str], None], who: str) -> None:
        play_as(who)
        self._close_unless_routed()

    def _close_unless_routed(self) -> None:
        if self is not self.app.screens[0]:
            super().back()

    def _open_rename(self, rename: Callable[[], None]) -> None:
        self.back()
        rename()

    @property
    def _players(self) -> tuple[DevicePlayer, ...]:
        welcome = self._server.next_welcome
        return welcome.players if welcome else ()

    def _id_of(self, index: int) -> str:
        return f"player {self._players[index].id}"

    def _note(self) -> str:
        session = self._server.session
        room = None if session.lost else session.room
        if room and (room.tournament or room.next_round) and room.name != room.tournament:
            return TURN_ENDS_SET(name=printable(session.name))
        return what_a_name_gets(self._server.next_welcome)

    def draw(self, ui: Widgets) -> None:
        away, rows = self._server.turned_away, min(_MOST_ROWS, len(self._players))
        why = 70 if away else 0
        area = ui.dialog(620, 270 + why + rows * (_ROW + _GAP))
        ui.canvas.text(WHO_IS_PLAYING(), area.x, area.y + 16, FIGURE, bold=True, fit=area.width)
        if away:
            rect = Rect(area.x, area.y + 44, area.width, 64)
            ui.paragraph(away.message, rect, BODY, palette.WARNING)
        listed = Rect(area.x, area.y + 50 + why, area.width, rows * (_ROW + _GAP))
        for index, rect in self._list.rows(ui, listed, len(self._players), _ROW, _GAP):
            self._draw_player(ui, index, rect)
        field = Rect(area.x, listed.bottom + 4, area.width, _ROW)
        self._field.draw(ui, field, NAME_OR_CODE())
        self._field.draw_note(ui, field._replace(y=field.bottom + 8, height=64), self._note())
        go, *middle, cancel = area.foot(44).columns(3 if self._rename else 2)
        ui.button(go, tr("Go"), self._field.accept, "Enter", id="go", primary=True)
        if self._rename:
            rename = partial(self._open_rename, self._rename)
            ui.button(middle[0], CHANGE_NAME(), rename, id="rename")
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")

    def _draw_player(self, ui: Widgets, index: int, rect: Rect) -> None:
        server, player = self._server, self._players[index]
        welcome = server.session.welcome
        is_present = server.is_player and welcome is not None and welcome.player == player.id
        control = self._list.control(ui, index, rect, self._id_of)
        switch = partial(self._switch, server.play_as_listed, player.id)
        control.activate = self.back if is_present else switch
        ui.frame(control)
        taken = ui.canvas.text(
            tr("Playing now") if is_present else "", rect.right - 16, rect.centre_y, SMALL,
            palette.MUTED, align="right",
        )  # fmt: skip
        name = printable(player.name)
        if not is_present:
            self.app.badges.setdefault(name, player.badge)
        ui.player(name, rect.x + 12, rect.centre_y, LARGE, fit=rect.width - taken - 40)
