"""For a name that is someone's already: proving that it is one's own, or waiting to be let in."""

from dataclasses import replace
from functools import partial

from tetris_client.net.address import code_in_link
from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import App, Screen
from tetris_client.ui.client.servers import CurrentServer
from tetris_client.ui.client.turned_away import Step, TurnedAway
from tetris_client.ui.kit.canvas import BODY, FIGURE, HUGE, LARGE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.player.answer_field import AnswerField
from tetris_client.ui.screens.player.wording import needs_class_list
from tetris_core.protocol.codes import code_in
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Share
from tetris_core.translation import tr
from tetris_core.words.players import (
    ANOTHER_NAME,
    ASK_ORGANISER,
    IS_THAT_YOU,
    ITS_ME,
    NOT_A_CODE,
    SHOW_YOUR_NUMBER,
    WAITING_FOR_ORGANISER,
    WHERE_CODES_ARE,
    YOUR_CODE,
)


class ClaimScreen(Screen):
    is_dialog = True

    def __init__(self, app: App, server: CurrentServer, away: TurnedAway) -> None:
        super().__init__(app)
        self._server, self._away = server, away
        self._identity = replace(away.identity, code="", if_owned="refuse", stand_in=False)
        self._field = AnswerField(self._give_code, away.identity.code)
        self.menu.focus = "answer"

    def back(self) -> None:
        self._server.give_up()

    def _give_code(self, text: str) -> None:
        if not (code := code_in(text) or code_in_link(text)):
            raise ValueError(NOT_A_CODE())
        self._server.play_as(replace(self._identity, code=code))

    def _choose_another(self) -> None:
        self._away.step = Step.GIVE_NAME

    def draw(self, ui: Widgets) -> None:
        server, away, area = self._server, self._away, ui.dialog(640, 500)
        name = printable(away.identity.name)
        ui.canvas.text(IS_THAT_YOU(), area.x, area.y + 16, FIGURE, bold=True, fit=area.width)
        ui.player(name, area.x, area.y + 64, LARGE, fit=area.width)
        was_refused = away.identity.code or away.identity.if_owned == "ask"
        colour = palette.DANGER if was_refused else palette.TEXT
        ui.paragraph(away.message, Rect(area.x, area.y + 90, area.width, 44), BODY, colour)
        self._field.draw_note(ui, Rect(area.x, area.y + 136, area.width, 64), WHERE_CODES_ARE())
        field, prove = Rect(area.x, area.y + 206, area.width, 46).columns(2)
        self._field.draw(ui, field, YOUR_CODE())
        ui.button(prove, ITS_ME(), self._field.accept, "Enter", id="prove", primary=True)
        rows = area._replace(y=area.y + 266).rows(44, gap=8)
        ask = partial(server.play_as, replace(self._identity, if_owned="ask"))
        ui.button(next(rows), ASK_ORGANISER(), ask, id="ask")
        if not needs_class_list(away.welcome):
            namesake = partial(server.play_as, replace(self._identity, if_owned="number"))
            label = tr("No, I am another {name}", name=isolated(name))
            ui.button(next(rows), label, namesake, id="namesake")
        another, cancel = area.foot(44).columns(2)
        ui.button(another, ANOTHER_NAME(), self._choose_another, id="another")
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")


class WaitingScreen(Screen):
    """The window asks again every few seconds, until the organiser has answered."""

    is_dialog = True

    def __init__(self, app: App, server: CurrentServer, away: TurnedAway) -> None:
        super().__init__(app)
        self._server, self._away = server, away
        self.menu.focus = "cancel"

    def back(self) -> None:
        self._server.give_up()

    def _use_code(self) -> None:
        is_claim = self._away.identity.if_owned == "ask"
        self._server.stop_waiting(Step.PROVE_NAME if is_claim else Step.GIVE_NAME)

    def draw(self, ui: Widgets) -> None:
        server, area = self._server, ui.dialog(700, 380)
        away, middle = server.turned_away or self._away, area.centre_x
        title = WAITING_FOR_ORGANISER()
        ui.canvas.text(
            title, middle, area.y + 16, FIGURE, bold=True, align="center", fit=area.width
        )
        ui.paragraph(away.message, Rect(area.x, area.y + 48, area.width, 64), align="center")
        if away.number:
            ui.canvas.text(
                away.number, middle, area.y + 160, HUGE, palette.GOLD, bold=True, align="center"
            )
            below = Rect(area.x, area.y + 218, area.width, 44)
            ui.paragraph(SHOW_YOUR_NUMBER(), below, BODY, palette.TEXT, "center")
        own = server.embedded_link if away.address is None else None
        code, *middle_button, cancel = area.foot(44).columns(3 if own else 2)
        ui.button(code, tr("I have a code"), self._use_code, "C", id="code")
        if own and own.session.shared:
            label = tr("Organiser's console")
            ui.button(middle_button[0], label, server.open_console, "O", id="console")
        elif own:  # The window's own server has no pages, and so no console, until it is shared.
            share = partial(own.session.send, Share())
            ui.button(middle_button[0], tr("Open to the network"), share, "O", id="console")
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")
