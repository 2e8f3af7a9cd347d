"""Waiting in a tournament: whom the player meets next, the sets in play, and the standings."""

import math
from collections.abc import Sequence
from functools import partial

from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HEADLINE, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.confetti import draw_confetti
from tetris_client.ui.screens.confirm import ConfirmScreen
from tetris_client.ui.screens.podium import PodiumStep, draw_podium
from tetris_client.ui.screens.room.chat_panel import ChatPanel
from tetris_client.ui.screens.room.member import MemberScreen
from tetris_core.protocol import events, requests
from tetris_core.protocol.names import printable
from tetris_core.translation import say, tr
from tetris_core.words.games import rules_title
from tetris_core.words.rooms import describe_set, dotted
from tetris_core.words.tournaments import (
    GROUP_TITLE,
    OFFER_LABELS,
    champions_of,
    describe_forfeit,
    describe_next_stage,
    describe_place,
    describe_situation,
    entrant_figures,
    format_name,
    offer_of,
)


class TournamentScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._sets, self._players = Scroller(), Scroller()
        self._finished_at = math.inf
        self._chat = ChatPanel(client, self.menu)

    def scroll(self, steps: int) -> None:
        self._players.scroll(steps)

    def back(self) -> None:
        if self._chat.focused:
            self.menu.focus = None
        else:
            self._client.leave()

    def draw(self, ui: Widgets) -> None:
        session, canvas = self._client.session, ui.canvas
        room, state = session.room, session.tournament
        if room is None:
            return
        ui.header(printable(room.name), tr("Tournament"), self._client.server.description)
        if state is None or state.name != room.name:
            return
        area = canvas.centred(min(1220, canvas.width - 64), 130, 538)
        left, middle, right = area.columns(3, gap=16)
        headline, advice = describe_situation(state)
        situation = dotted(headline, describe_forfeit(state, session.clock.read(self.app.now)))
        canvas.text(situation, area.x, 78, HEADLINE, bold=True, fit=area.width, shrink=True)
        entered = tr("{count} entered", count=state.entrants)
        detail = dotted(
            format_name(state.format),
            rules_title(room.rules),
            "" if state.sprint else describe_set(room),
            entered,
            describe_next_stage(state),
        )
        canvas.text(detail, area.x, 111, BODY, palette.MUTED, fit=area.width)
        y = left.y
        if figures := entrant_figures(state, self.app.now - session.tournament_at):
            y = _draw_figures(ui, left._replace(height=62), figures) + 8
        if advice:
            y = ui.paragraph(advice, left._replace(y=y, height=96), BODY, palette.TEXT) + 8
        self._draw_actions(ui, left._replace(y=y), state)
        below = Rect(left.x, y + 112, left.width, left.bottom - y - 112)
        if state.state == "finished":
            self._draw_podium(ui, below, state)
        elif not state.sprint:
            self._draw_sets(ui, below, state)
        self._draw_players(ui, middle, room, state)
        self._chat.draw(ui, right)
        ui.footer([("↑ ↓", tr("choose")), ("Enter", tr("go")), ("T", tr("chat"))])

    def _draw_actions(self, ui: Widgets, area: Rect, state: events.TournamentState) -> None:
        client, main = self._client, area._replace(height=52)
        row = Rect(area.x, area.y + 60, area.width, 42)
        if offer := offer_of(state):
            take = partial(client.take_offer, state)
            ui.button(main, OFFER_LABELS[offer](), take, "S", id="main", primary=offer != "rest")
            alone, withdraw, leave = row.columns(3, gap=7)
            ui.button(alone, tr("Play alone"), client.play_solo, id="alone")
        else:
            ui.button(main, tr("Play alone meanwhile"), client.play_solo, "P", id="main")
            withdraw, leave = row.columns(2, gap=7)
        may_withdraw = state.entered and not state.out and state.state != "finished"
        ask = partial(self._withdraw, state) if may_withdraw else None
        ui.button(withdraw, tr("Withdraw"), ask, id="withdraw")
        ui.button(leave, tr("Back"), self.back, "Esc", id="back")

    def _withdraw(self, state: events.TournamentState) -> None:
        withdraw = partial(self._client.session.send, requests.Withdraw(state.name))
        self.app.open(
            ConfirmScreen(self.app, tr("Withdraw from the tournament?"), tr("Withdraw"), withdraw)
        )

    def _draw_podium(self, ui: Widgets, area: Rect, state: events.TournamentState) -> None:
        if not champions_of(state):
            return
        self._finished_at = min(self._finished_at, self.app.now)
        age = math.inf if self.app.settings.reduced_motion else self.app.now - self._finished_at
        steps = [
            PodiumStep(it.place, printable(it.name), [printable(it.name)])
            for it in state.standings
            if it.came
        ]
        draw_podium(ui, area.foot(min(340, area.height)), steps, {}, age)
        if state.place == 1:
            draw_confetti(ui.canvas, age)

    def _draw_sets(self, ui: Widgets, area: Rect, state: events.TournamentState) -> None:
        body = ui.panel(
            area, tr("Being played: pick one to watch") if state.live else tr("No set is on")
        )
        for index, rect in self._sets.rows(ui, body, len(state.live), 44, gap=5):
            live = state.live[index]
            control = self._sets.control(ui, index, rect, lambda at: f"set {state.live[at].room}")
            control.activate = partial(self._client.rooms.watch, live.room)
            ui.frame(control)
            names, (won, lost) = [*map(printable, live.players)], live.wins
            score = f"  {won}–{lost}  ".join(map(isolated, names))
            _row(ui, rect, names, score, printable(say(live.stage_phrase)), palette.TEXT)

    def _draw_players(
        self, ui: Widgets, area: Rect, room: events.RoomState, state: events.TournamentState
    ) -> None:
        own, here = self._client.session.name, {member.name for member in room.members}
        table = state.group_standings or state.standings
        places = ((it.name, *describe_place(state, it)) for it in table)
        rows = [(name, dotted(place, *notes)) for name, place, notes in places] or [
            (it.name, tr("watching") if it.watching else tr("entered")) for it in room.members
        ]
        title = GROUP_TITLE(number=state.group) if state.group else tr("Standings")
        body = ui.panel(area, title if table else tr("Here"))
        for index, rect in self._players.rows(ui, body, len(rows), 44, gap=5):
            name, note = rows[index]
            control = self._players.control(ui, index, rect, lambda at: f"player {rows[at][0]}")
            if name in here and name != own:
                control.activate = partial(self.app.open, MemberScreen(self._client, name))
            ui.frame(control)
            colour = palette.ACCENT if name == own else palette.TEXT
            _row(ui, rect, [printable(name)], printable(name), note, colour)


def _draw_figures(ui: Widgets, row: Rect, figures: Sequence[tuple[str, str]]) -> float:
    """Returns the y below them."""
    ui.canvas.box(row, palette.DARK_GLASS, 16)
    for cell, (value, caption) in zip(row.columns(len(figures), gap=0), figures, strict=True):
        x, fit = cell.centre_x, cell.width - 4
        ui.figure(caption, value, x, row.y + 16, fit, colour=palette.ACCENT, align="center")
    return row.bottom


def _row(
    ui: Widgets, rect: Rect, names: Sequence[str], title: str, note: str, colour: palette.Colour
) -> None:
    for number, name in enumerate(names):
        ui.badge(name, rect.x + 22 + 35 * number, rect.centre_y, 32)
    x = rect.x + 11 + 35 * len(names)
    fit = rect.right - 10 - x
    ui.canvas.text(title, x, rect.y + 15, BODY, colour, bold=True, fit=fit)
    ui.canvas.text(note, x, rect.y + 33, SMALL, palette.MUTED, fit=fit)
