"""The server's leaderboards, ratings and match histories. Every line leads to its replay."""

from datetime import datetime
from functools import partial
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.home.mode_choice import draw_mode_choice
from tetris_client.ui.screens.podium import MEDALS
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.modes import MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Board, FetchRankings
from tetris_core.words.games import room_mode_title
from tetris_core.words.grammar import ordinal

_TABS: Final[dict[Board, str]] = {
    "scores": "Leaderboard",
    "ratings": "Ratings",
    "history": "History",
}
_RANKED_MODES: Final = tuple(name for name, mode in MODES.items() if mode.ranked_by)
_EMPTY: Final = {
    "scores": "Nobody is on this board yet.",
    "ratings": "No rated match yet. Bots, handicaps and fixed seeds do not count.",
    "history": "No matches under that name.",
}
_PROVISIONAL: Final = (
    "A rating is provisional, and listed last, until five matches against three rivals."
)
_MEDALS: Final = {"Won": palette.GOLD} | {str(place): medal for place, medal in MEDALS.items()}
_ASK_EVERY: Final = 0.15
_REFRESH_EVERY: Final = 5.0


class RankingsScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._board: Board = "scores"
        self._rules = client.rules
        self._mode = client.mode if client.mode in _RANKED_MODES else _RANKED_MODES[0]
        self._name = client.session.name
        self._list = Scroller()
        self._asked: tuple[FetchRankings | None, float] = (None, 0.0)

    @property
    def _query(self) -> FetchRankings:
        return FetchRankings(self._board, self._rules, self._mode, self._name.strip())

    def scroll(self, steps: int) -> None:
        self._list.scroll(3 * steps)

    def update(self, now: float) -> None:
        asked, at = self._asked
        if now - at > (_REFRESH_EVERY if asked == self._query else _ASK_EVERY):
            self._list.top *= asked == self._query
            self._asked = self._query, now
            self._client.session.send(self._query)

    def _show(self, board: Board, name: str | None = None) -> None:
        self._board, self._name, self.menu.focus = board, name or self._name, _TABS[board]

    def draw(self, ui: Widgets) -> None:
        area = ui.canvas.centred(880, 70, 590)
        ui.header("Rankings", "", self._client.server.description)
        *tabs, back = area._replace(height=42).columns(len(_TABS) + 1)
        for number, (rect, (board, label)) in enumerate(zip(tabs, _TABS.items(), strict=True), 1):
            ui.button(
                rect, label, partial(self._show, board), str(number), primary=board == self._board
            )
        ui.button(back, "Back", self.back, "Esc")
        self._draw_filters(ui, *Rect(area.x, area.y + 56, area.width, 44).columns(3))
        body = Rect(area.x, area.y + 114, area.width, area.height - 114)
        rankings = self._client.session.rankings
        entries = rankings.entries if rankings and rankings.query == self._query else None
        if not entries:
            words = "Asking the server…" if entries is None else _EMPTY[self._board]
            ui.nothing_here(body, words)
        for index, rect in self._list.rows(ui, body, len(entries or ()), 42):
            assert entries
            self._draw_entry(ui, index, rect, entries[index])
        ui.footer([("↑ ↓", "choose"), ("Enter", "watch"), ("S", "save"), ("H", "player's history")])

    def _draw_filters(self, ui: Widgets, first: Rect, second: Rect, third: Rect) -> None:
        if self._board == "history":
            edit = partial(setattr, self, "_name")
            ui.field(first, "name", self._name, edit, hint="A player's name", most=MAX_NAME_LENGTH)
            return
        choose = partial(setattr, self, "_rules")
        ui.choice(first, "Rules", tuple(RULE_SETS), self._rules, choose, shortcut="R")
        if self._board == "ratings":
            ui.paragraph(
                _PROVISIONAL, second._replace(width=third.right - second.x).inset(8, 13), SMALL
            )
        else:
            choose = partial(setattr, self, "_mode")
            draw_mode_choice(ui, second, third, _RANKED_MODES, self._mode, choose)

    def _draw_entry(self, ui: Widgets, index: int, rect: Rect, entry: RankingEntry) -> None:
        canvas, client, y = ui.canvas, self._client, rect.centre_y
        row = rect._replace(width=rect.width - 206)
        control = self._list.control(ui, index, row, "entry {}".format)
        control.activate = partial(client.downloads.watch, entry.match)
        focused = ui.frame(control)
        lead, title, value, detail = self._words(index, entry)
        own = entry.name == client.session.name and self._board != "history"
        if medal := _MEDALS.get(lead):
            canvas.box(
                Rect(row.x + 30, y, 0, 0).inset(-15 if len(lead) == 1 else -23, -15), medal, 15
            )
        ink = palette.GROUND if medal else palette.MUTED
        canvas.text(lead, row.x + 30, y, BODY, ink, bold=True, align="center")
        mark = "provisional" if entry.provisional else "abandoned" if entry.abandoned else ""
        colour = palette.ACCENT if own else palette.MUTED if mark else palette.TEXT
        whose = entry.rival if self._board == "history" else entry.name
        taken = ui.player(
            printable(whose or entry.name), row.x + 62, y, BODY, colour, fit=260 if mark else 340,
            text=title,
        )  # fmt: skip
        canvas.text(mark, row.x + 72 + taken, y + 1, SMALL, palette.WARNING)
        canvas.text(value, row.x + 490, y, BODY, bold=True, align="right")
        canvas.text(detail, row.right - 14, y, BODY, palette.MUTED, align="right", fit=160)
        save, history = Rect(rect.right - 200, rect.y, 200, rect.height).columns(2, gap=6)
        keep = partial(client.downloads.save, entry.match)
        ui.button(save, "Save", keep, "S" * focused, id=f"save {index}")
        show = partial(self._show, "history", whose) if whose else None
        label = "Rival" if self._board == "history" else "History"
        ui.button(history, label, show, "H" * focused, id=f"history {index}")

    def _words(self, index: int, entry: RankingEntry) -> tuple[str, str, str, str]:
        name, mode = printable(entry.name), MODES.get(entry.mode)
        finished = mode and mode.ranked_by == "time" and entry.outcome == "finished"
        timed = finished or (mode and mode.ranked_by == "survival")
        value = clock_text(entry.ticks, exact=True) if timed else f"{entry.score:,}"
        if self._board == "scores":
            return str(index + 1), name, value, _local_time(entry.date)
        if self._board == "ratings":
            return (
                "–" if entry.provisional else str(index + 1),
                name,
                f"{entry.rating or 0:.1f}",
                f"won {entry.wins} of {entry.games}",
            )
        rules = printable(entry.rules).capitalize() + " (bot)" * entry.bot
        if entry.seats == 1:
            title = mode.title.lower() if mode else printable(entry.mode)
            return "Solo", f"{rules} {title}", value, _local_time(entry.date)
        rival = printable(entry.rival or "a hidden player") + " (bot)" * entry.rival_bot
        against = rival if entry.seats == 2 else f"{entry.seats - 1} others"
        game = "" if entry.mode == "endless" else f" {room_mode_title(entry.mode).lower()}"
        lead, value = "Won" if entry.won else ordinal(entry.place), clock_text(entry.ticks)
        if entry.outcome == "stopped":
            lead, value = "–", "Stopped"
        return lead, f"{rules}{game} against {against}", value, _local_time(entry.date)


def _local_time(date: str) -> str:
    try:
        return f"{datetime.fromisoformat(date).astimezone():%d %b %Y, %H:%M}"
    except (ValueError, OverflowError, OSError):
        return ""
