"""A player's page, with a tab for each part that has something to show."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HEADLINE, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.player_page.learning import draw_learning
from tetris_client.ui.screens.player_page.trends import TrendPanel, kind_name
from tetris_client.ui.screens.ranking_rows import ranking_row
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.names import printable
from tetris_core.protocol.player_page import Figures, PlayerPage, Rivalry
from tetris_core.protocol.requests import FetchPlayerPage
from tetris_core.translation import tr
from tetris_core.words import player_page as words
from tetris_core.words.grammar import grouped
from tetris_core.words.rooms import dotted
from tetris_core.words.search import FIND_MATCH
from tetris_core.words.statistics import RATE_NAMES, STATISTIC_MEANINGS

_REFRESH_EVERY: Final = 5.0
_PIECES: Final = {"bests": "O", "speeds": "I", "climbs": "S", "ratings": "T", "rivals": "L"}
"""The colour of each part, as the piece that has it."""
_RATES: Final = ("pps", "apm", "kpp", "finesse")


class PlayerPageScreen(Screen):
    def __init__(self, client: Client, name: str = "") -> None:
        """With no name, it is the player's own."""
        super().__init__(client.app)
        self._client, self._name = client, name
        self._page: PlayerPage | None = None
        self._asked_at = -inf
        self._show("")

    def _show(self, tab: str) -> None:
        self._tab, self._list = tab, Scroller()
        self._trends = TrendPanel(self._list, self._client.downloads.watch)
        self.menu.focus = tab

    def scroll(self, steps: int) -> None:
        self._list.scroll(3 * steps)

    def update(self, now: float) -> None:
        session = self._client.session
        if session.player_page and session.player_page.asked == self._name:
            self._page = session.player_page
        # An answer is used once, so that a shared window never shows the last player's page.
        session.player_page = None
        if now - self._asked_at > _REFRESH_EVERY:
            self._asked_at = now
            session.send(FetchPlayerPage(self._name))

    def draw(self, ui: Widgets) -> None:
        page, area = self._page, ui.canvas.centred(912, 16, 656)
        if not page or not (page.own or page.history):
            ui.header(printable(self._name) or words.MY_PAGE())
            y = ui.nothing_here(area, words.NO_SUCH_PAGE() if page else tr("Asking the server…"))
            ui.button(ui.canvas.centred(200, y + 20, 44), tr("Back"), self.back, "Esc", id="back")
            return
        _draw_top(ui, area._replace(height=76), page)
        parts = {
            "stars": page.learning, "bests": page.bests or page.own, "speeds": page.speeds,
            "climbs": page.climbs, "ratings": page.ratings or page.own, "rivals": page.rivals,
            "history": page.history,
        }  # fmt: skip
        tabs = {id: words.PAGE_TITLES[id] for id, content in parts.items() if content}
        if self._tab not in tabs:
            self._show(next(iter(tabs)))
        ui.tabs(area._replace(y=area.y + 88, height=42), tabs, self._tab, self._show, self.back)
        self._draw_part(ui, area.foot(area.height - 144), page)
        ui.footer([("↑ ↓ ← →", tr("choose")), ("Enter", tr("go")), ("Esc", tr("back"))])

    def _draw_part(self, ui: Widgets, area: Rect, page: PlayerPage) -> None:
        tab = self._tab
        colour = self.app.settings.palette.cells[_PIECES.get(tab, "I")]
        trends = {
            "bests": page.bests, "speeds": page.speeds, "climbs": page.climbs,
            "ratings": page.ratings,
        }.get(tab)  # fmt: skip
        if tab == "speeds":
            height = 74 + 20 * len(page.figures)
            _draw_figures(ui, area.foot(height), page.figures)
            area = area._replace(height=area.height - height - 8)
        if trends:
            self._trends.draw(ui, area, trends, colour, page.own)
        elif tab == "stars" and page.learning:
            draw_learning(ui, area, page.learning, self._client)
        elif tab == "rivals":
            for index, rect in self._list.rows(ui, area, len(page.rivals), 42):
                self._draw_rival(ui, index, rect, page.rivals[index], colour)
        elif tab == "history":
            for index, rect in self._list.rows(ui, area, len(page.history), 42):
                self._draw_game(ui, index, rect, page.history[index])
        else:
            self._draw_invitation(ui, area)

    def _draw_invitation(self, ui: Widgets, area: Rect) -> None:
        client = self._client
        y = ui.nothing_here(area, words.NOTHING_YET[self._tab]())
        label, act = (
            (tr("Play"), client.play_solo)
            if self._tab == "bests"
            else (FIND_MATCH(), client.find_match)
        )
        if client.session.in_lobby:
            ui.button(ui.canvas.centred(280, y + 20, 52), label, act, id="start", primary=True)

    def _draw_rival(
        self, ui: Widgets, index: int, rect: Rect, rival: Rivalry, colour: palette.Colour
    ) -> None:
        control, y = self._list.control(ui, index, rect, "row {}".format), rect.centre_y
        if not rival.bot:
            control.activate = lambda: self.app.open(PlayerPageScreen(self._client, rival.name))
        ui.frame(control)
        ui.player(printable(rival.name), rect.x + 14, y, fit=400, chosen=rival.badge)
        score = dotted(
            tr("bot") * rival.bot, words.DUELS_WON_AND_LOST(won=rival.won, lost=rival.lost)
        )
        ui.canvas.text(score, rect.right - 230, y, BODY, align="right", fit=250)
        share = rival.won / (rival.won + rival.lost or 1)
        ui.bar(Rect(rect.right - 214, y - 5, 200, 10), share, colour)

    def _draw_game(self, ui: Widgets, index: int, rect: Rect, entry: RankingEntry) -> None:
        control, y = self._list.control(ui, index, rect, "row {}".format), rect.centre_y
        control.activate = partial(self._client.downloads.watch, entry.match)
        ui.frame(control)
        lead, title, value, date, medal = ranking_row("history", index + 1, entry)
        line = partial(ui.canvas.text, y=y, shrink=True)
        line(lead, rect.x + 14, colour=medal or palette.MUTED, bold=True, fit=64)
        title = dotted(title, tr("abandoned") if entry.abandoned else "")
        line(title, rect.x + 88, bold=True, fit=470)
        line(value, rect.right - 200, bold=True, align="right", fit=140)
        line(date, rect.right - 14, colour=palette.MUTED, align="right", fit=170)


def _draw_top(ui: Widgets, area: Rect, page: PlayerPage) -> None:
    canvas, name, x = ui.canvas, printable(page.name), area.x + 88
    ui.badge(name, area.x + 36, area.centre_y, 72, chosen=page.badge)
    canvas.text(name, x, area.y + 30, HEADLINE, bold=True, fit=460, shrink=True)
    if page.has_older:
        note = words.FROM_LATEST_GAMES(count=page.games)
        canvas.text(note, x, area.y + 62, SMALL, palette.MUTED, fit=460)
    totals = {"games": page.games, "rows": page.rows, "wins": page.wins} if page.games else {}
    tiles = Rect(area.right - 348, area.y + 4, 348, 68).columns(3, gap=8)
    for (id, count), tile in zip(totals.items(), tiles, strict=False):
        canvas.box(tile)
        caption, fit = words.PAGE_TOTALS[id](), tile.width - 8
        ui.figure(caption, grouped(count), tile.centre_x, tile.y + 18, fit, align="center")


def _draw_figures(ui: Widgets, area: Rect, figures: Sequence[Figures]) -> None:
    table = [(words.PAGE_TITLES["figures"](), *(RATE_NAMES[code]() for code in _RATES))]
    for it in figures:
        attack = "–" if it.apm is None else f"{it.apm:.1f}"
        table.append((kind_name(it), f"{it.pps:.2f}", attack, f"{it.kpp:.2f}", f"{it.finesse:.0%}"))
    for number, (name, *cells) in enumerate(table):
        colour, y = palette.TEXT if number else palette.MUTED, area.y + 10 + 20 * number
        line = partial(ui.canvas.text, y=y, size=SMALL, colour=colour, bold=not number)
        line(name, area.x + 14, fit=400)
        for place, cell in enumerate(cells, 1 - len(cells)):
            line(cell, area.right - 14 + 110 * place, align="right", fit=100)
    meanings = (
        tr("{label}: {value}", label=RATE_NAMES[it](), value=STATISTIC_MEANINGS[it]())
        for it in _RATES
    )
    notes = area.foot(46).inset(14, 0).rows(17, gap=0)
    for note in words.FIGURES_NOTE(), dotted(*meanings):
        ui.paragraph(note, next(notes), SMALL)
