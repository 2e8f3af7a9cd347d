"""The server's leaderboards, ratings, match histories and season. A line leads to its replay."""

from functools import partial
from typing import Final, Literal

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.game_choices import draw_mode_choice, draw_rules_choice
from tetris_client.ui.screens.home.season import draw_season
from tetris_client.ui.screens.player_page.screen import PlayerPageScreen
from tetris_client.ui.screens.ranking_rows import ranking_row
from tetris_core.engine.modes import MODES
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Board, FetchRankings, FetchSeason
from tetris_core.translation import LazyText, tr
from tetris_core.words.home import EMPTY_LEADERBOARD, PLAYER_NAME_HINT, PROVISIONAL_HELP

_Tab = Board | Literal["season"]
_TABS: Final[dict[_Tab, LazyText]] = {
    "scores": LazyText("Leaderboard"),
    "ratings": LazyText("Ratings"),
    "history": LazyText("History"),
    "season": LazyText("Season"),
}
_RANKED_MODES: Final = tuple(name for name, mode in MODES.items() if mode.ranked_by)
_EMPTY: Final = {
    "scores": EMPTY_LEADERBOARD,
    "ratings": LazyText("No rated match yet. Bots, handicaps and fixed seeds do not count."),
    "history": LazyText("No matches under that name."),
}
_ASK_EVERY: Final = 0.15
_REFRESH_EVERY: Final = 5.0


class RankingsScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._board: _Tab = "scores"
        self._rules = client.rules
        self._mode = client.mode if client.mode in _RANKED_MODES else _RANKED_MODES[0]
        self._name = client.session.name
        self._list = Scroller()
        self._asked: tuple[FetchRankings | FetchSeason | None, float] = (None, 0.0)

    @property
    def _query(self) -> FetchRankings | FetchSeason:
        if self._board == "season":
            return FetchSeason()
        return FetchRankings(self._board, self._rules, self._mode, self._name.strip())

    def scroll(self, steps: int) -> None:
        self._list.scroll(3 * steps)

    def update(self, now: float) -> None:
        asked, at = self._asked
        if now - at > (_REFRESH_EVERY if asked == self._query else _ASK_EVERY):
            self._list.top *= asked == self._query
            self._asked = self._query, now
            self._client.session.send(self._query)

    def _show(self, board: _Tab, name: str | None = None) -> None:
        self._board, self._name, self.menu.focus = board, name or self._name, board

    def draw(self, ui: Widgets) -> None:
        area = ui.canvas.centred(912, 70, 590)
        ui.header(tr("Rankings"), "", self._client.server.description)
        ui.tabs(area._replace(height=42), _TABS, self._board, self._show, self.back)
        if self._board == "season":
            self._draw_season(ui, Rect(area.x, area.y + 56, area.width, area.height - 56))
            return
        self._draw_filters(ui, *Rect(area.x, area.y + 56, area.width, 44).columns(3))
        body = Rect(area.x, area.y + 114, area.width, area.height - 114)
        rankings = self._client.session.rankings
        entries = rankings.entries if rankings and rankings.query == self._query else None
        if not entries:
            words = tr("Asking the server…") if entries is None else _EMPTY[self._board]()
            ui.nothing_here(body, words)
        for index, rect in self._list.rows(ui, body, len(entries or ()), 42):
            assert entries
            self._draw_entry(ui, self._board, index, rect, entries[index])
        ui.footer(
            [
                ("↑ ↓", tr("choose")),
                ("Enter", tr("watch")),
                ("S", tr("save")),
                ("H", tr("player's history")),
                ("P", tr("player's page")),
            ]
        )

    def _draw_season(self, ui: Widgets, area: Rect) -> None:
        if table := self._client.session.season:
            draw_season(ui, area, table, self._list)
        else:
            ui.nothing_here(area, tr("Asking the server…"))
        ui.footer([("↑ ↓", tr("choose"))])

    def _draw_filters(self, ui: Widgets, first: Rect, second: Rect, third: Rect) -> None:
        if self._board == "history":
            edit = partial(setattr, self, "_name")
            ui.field(first, "name", self._name, edit, hint=PLAYER_NAME_HINT(), most=MAX_NAME_LENGTH)
            return
        draw_rules_choice(ui, first, self._rules, partial(setattr, self, "_rules"))
        if self._board == "ratings":
            note = PROVISIONAL_HELP()
            ui.paragraph(note, second._replace(width=third.right - second.x).inset(8, 13), SMALL)
        else:
            choose = partial(setattr, self, "_mode")
            draw_mode_choice(ui, second, third, _RANKED_MODES, self._mode, choose)

    def _draw_entry(
        self, ui: Widgets, board: Board, index: int, rect: Rect, entry: RankingEntry
    ) -> None:
        canvas, client, y = ui.canvas, self._client, rect.centre_y
        row = rect._replace(width=rect.width - 258)
        control = self._list.control(ui, index, row, "entry {}".format)
        control.activate = partial(client.downloads.watch, entry.match)
        focused = ui.frame(control)
        lead, title, value, detail, medal = ranking_row(board, index + 1, entry)
        own = entry.name == client.session.name and self._board != "history"
        if medal:
            canvas.box(
                Rect(row.x + 30, y, 0, 0).inset(-15 if len(lead) == 1 else -23, -15), medal, 15
            )
        ink = palette.GROUND if medal else palette.MUTED
        canvas.text(lead, row.x + 30, y, BODY, ink, bold=True, align="center", fit=44, shrink=True)
        mark = (
            tr("provisional") if entry.provisional else tr("abandoned") if entry.abandoned else ""
        )
        colour = palette.ACCENT if own else palette.MUTED if mark else palette.TEXT
        whose = entry.rival if self._board == "history" else entry.name
        fit = 244 if mark else min(340, 404 - canvas.text_width(value, BODY, True))
        name = printable(whose or entry.name)
        taken = ui.player(name, row.x + 62, y, BODY, colour, fit=fit, text=title)
        canvas.text(mark, row.x + 72 + taken, y + 1, SMALL, palette.WARNING)
        canvas.text(value, row.x + 474, y, BODY, bold=True, align="right")
        canvas.text(detail, row.right - 14, y, BODY, palette.MUTED, align="right", fit=160)
        save, history, page = Rect(rect.right - 252, rect.y, 252, rect.height).columns(3, gap=6)
        keep = partial(client.downloads.save, entry.match) if entry.match else None
        ui.button(save, tr("Save"), keep, "S" * focused, id=f"save {index}")
        show = partial(self._show, "history", whose) if whose else None
        label = tr("Rival") if self._board == "history" else tr("History")
        ui.button(history, label, show, "H" * focused, id=f"history {index}")
        visit = partial(self._open_page, entry.name)
        ui.button(page, tr("Page"), visit, "P" * focused, id=f"page {index}")

    def _open_page(self, name: str) -> None:
        self.app.open(PlayerPageScreen(self._client, name))
