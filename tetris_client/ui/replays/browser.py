"""A list of replays to search, sort and open."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final

from tetris_client.files.replay_files import load
from tetris_client.settings import palette
from tetris_client.settings.palette import MUTED, TEXT
from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.menu import Control, menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.replays.index import SORT_KEYS, ListOrder, Page, PageQuery, ReplaySummary
from tetris_client.ui.replays.replay_list import ReplayList
from tetris_client.ui.replays.viewer import ReplayScreen, seat_of
from tetris_core.protocol.names import printable
from tetris_core.replay import ReplayError
from tetris_core.translation import LazyText, say, tr, tr_context, tr_plural
from tetris_core.words.grammar import listed

ROWS: Final = 12

_ROW_HEIGHT: Final = 40
_SHARES: Final = {"date": 0.18, "players": 0.31, "mode": 0.18, "length": 0.1, "result": 0.23}
_HEADINGS: Final = {
    "date": LazyText("DATE"),
    "players": LazyText("PLAYERS"),
    "mode": LazyText("MODE"),
    "length": LazyText("LENGTH"),
    "result": LazyText("RESULT"),
}
_MOVES: Final = {
    "Up": -1,
    "Down": 1,
    "Page Up": -ROWS,
    "Page Down": ROWS,
    "Pad LB": -ROWS,
    "Pad RB": ROWS,
    "Home": -sys.maxsize,
    "End": sys.maxsize,
}
_REFRESH_SECONDS: Final = 0.25


class BrowserScreen(Screen):
    """One page of the list is held here. The search field keeps the focus, so typing searches."""

    def __init__(self, app: App, folders: Sequence[Path], own_name: str = "") -> None:
        super().__init__(app)
        self._own_name = own_name
        self.page = Page()
        self._list = ReplayList(folders)
        self._folders = folders
        self._order = ListOrder()
        self._chosen = self._top = 0
        self._last_query: PageQuery | None = None
        self._asked_at = 0.0
        self._waiting = False
        self._opening = False
        """Whether the chosen row is to be opened as soon as a page has it."""

    @property
    def up_to_date(self) -> bool:
        """Whether the page answers the latest search, order and choice of row."""
        return not self._waiting and self._last_query == PageQuery(self._order, self._chosen)

    def update(self, now: float) -> None:
        if page := self._list.take_page():
            self.page, self._waiting = page, False
            if page.order == self._order:
                self._top += page.moved_by
                self._choose(self._chosen + page.moved_by)
        if self._opening:
            self._open(self._chosen)
        stale = self.page.reading and now - self._asked_at >= _REFRESH_SECONDS
        if not self._waiting and (stale or not self.up_to_date):
            self._last_query = PageQuery(self._order, self._chosen)
            self._asked_at, self._waiting = now, True
            self._list.ask(self._last_query)

    def on_close(self) -> None:
        self._list.close()

    # Intents

    def key_down(self, key: str, now: float) -> None:
        name, columns = menu_key(key), list(SORT_KEYS)
        if name in _MOVES:
            self._choose(self._chosen + _MOVES[name])
        elif name in ("Left", "Right"):
            at = columns.index(self._order.column) + (1 if name == "Right" else -1)
            self._sort_by(columns[at % len(columns)])
        elif name in ("Tab", "Pad Y"):
            self._sort_by(self._order.column)
        elif name == "Esc" and self._order.search:
            self._set_search("")
        else:
            super().key_down(key, now)

    def scroll(self, steps: int) -> None:
        self._top = max(0, min(self._top + 3 * steps, self.page.matching - ROWS))
        self._choose(max(self._top, min(self._chosen, self._top + ROWS - 1)))

    def _choose(self, number: int) -> None:
        self._chosen = max(0, min(number, self.page.matching - 1))
        self._top = min(self._chosen, max(self._top, self._chosen - ROWS + 1))

    def _set_search(self, text: str) -> None:
        self._set_order(self._order._replace(search=text))

    def _sort_by(self, column: str) -> None:
        reverse = column == self._order.column and not self._order.reverse
        self._set_order(self._order._replace(column=column, reverse=reverse))

    def _set_order(self, order: ListOrder) -> None:
        self._order, self._opening = order, False
        self._choose(0)

    def _open(self, number: int) -> None:
        """Enter can come straight after a search, while the page is still the old search's."""
        self._choose(number)
        summary = self.page.row(self._chosen) if self.page.order == self._order else None
        self._opening = summary is None and not self.up_to_date
        if summary:
            self._watch(summary.path)

    def _watch(self, path: Path) -> None:
        try:
            replay = load(path)
            self.app.open(ReplayScreen(self.app, replay, seat=seat_of(replay, self._own_name)))
        except ReplayError as error:
            # Translators: Such as "Cannot read a.replay: it is empty."
            problem = tr("Cannot read {file}: {reason}.", file=path.name, reason=say(error.phrase))
            self.app.toast(printable(problem))

    def _click_row(self, number: int, summary: ReplaySummary) -> None:
        self._choose(number)
        self._watch(summary.path)

    # Drawing

    def draw(self, ui: Widgets) -> None:
        canvas, self.menu.focus = ui.canvas, "search"
        ui.header(tr("Replays"), right=self._count_text())
        area = canvas.centred(min(1140, canvas.width - 64), 64, 40)
        ui.field(
            area._replace(width=area.width - 130), "search", self._order.search, self._set_search,
            hint=tr("Type to search by player, mode, date or result"), most=60,
            enter=lambda: self._open(self._chosen),
        )  # fmt: skip
        ui.button(
            area._replace(x=area.right - 120, width=120), tr("Back"), self.back, "Esc", id="back"
        )
        table = Rect(area.x, 146, area.width, ROWS * _ROW_HEIGHT + 12)
        canvas.box(table, palette.DARK_GLASS, 16)
        self._draw_headings(ui, Rect(table.x + 6, 114, table.width - 24, 30))
        rows = Rect(table.x + 6, table.y + 6, table.width - 24, 0).rows(_ROW_HEIGHT, 0)
        for number, row in zip(range(self._top, self._top + ROWS), rows, strict=False):
            if (summary := self.page.row(number)) and not self._list.problem:
                self._draw_row(ui, row, number, summary)
        self._draw_scroll_bar(ui, Rect(table.right - 12, table.y + 10, 4, table.height - 20))
        if chosen := self.page.row(self._chosen):
            path = printable(str(chosen.path))
            while canvas.text_width(path, SMALL) > area.width:
                path = "…" + path[2:]
            canvas.text(path, area.x, table.bottom + 18, SMALL, MUTED)
        if self._list.problem or not (self.page.matching or self.page.reading):
            self._draw_nothing(ui, table)
        hints = [
            ("↑ ↓", tr("choose")),
            ("Enter", tr("watch")),
            ("← →", tr("sort by")),
            ("Tab", tr("reverse")),
        ]
        ui.footer(
            [
                *hints,
                ("Esc", tr_context("the search", "clear") if self._order.search else tr("back")),
            ]
        )

    def _count_text(self) -> str:
        page = self.page
        if page.reading:
            return tr("reading {number} of {total}", number=page.files_read, total=page.files_found)
        if page.order and page.order.search:
            return tr_plural(
                "{matching} of {count} replay",
                "{matching} of {count} replays",
                page.files_read,
                matching=page.matching,
            )
        return tr_plural("{count} replay", "{count} replays", page.files_read)

    def _draw_headings(self, ui: Widgets, row: Rect) -> None:
        for column, cell in _cells(row).items():
            ui.menu.add(Control(column, cell, partial(self._sort_by, column)))
            sorting = column == self._order.column
            text = _HEADINGS[column]() + (
                (" ↑" if self._order.reverse else " ↓") if sorting else ""
            )
            colour = palette.ACCENT if sorting else MUTED
            ui.canvas.text(text, cell.x, cell.centre_y, SMALL, colour, bold=True, fit=cell.width)

    def _draw_row(self, ui: Widgets, row: Rect, number: int, summary: ReplaySummary) -> None:
        ui.menu.add(Control(f"row {number}", row, partial(self._click_row, number, summary)))
        if number == self._chosen:
            ui.canvas.box(row, palette.RAISED_GLASS, border=palette.ACCENT, thickness=2)
        cells = _cells(row)
        if not summary.readable:
            cells["result"] = cells["mode"]._replace(width=row.right - cells["mode"].x)
        for column, text in summary.cells.items():
            cell, strong = cells[column], column == "players" and summary.readable
            colour = TEXT if strong or column == "result" else MUTED
            if column == "result" and not summary.complete:
                colour = palette.WARNING
            for name in summary.names[:2] if column == "players" else ():
                ui.badge(name, cell.x + 13, cell.centre_y, 26)
                cell = cell._replace(x=cell.x + 30, width=cell.width - 30)
            ui.canvas.text(
                text, cell.x, cell.centre_y, BODY, colour, bold=strong, fit=cell.width - 12
            )

    def _draw_scroll_bar(self, ui: Widgets, track: Rect) -> None:
        hidden = self.page.matching - ROWS
        if hidden > 0:
            height = max(24, track.height * ROWS / self.page.matching)
            y = track.y + (track.height - height) * self._top / hidden
            ui.canvas.box(track, palette.LINE, 2)
            ui.canvas.box(track._replace(y=y, height=height), MUTED, 2)

    def _draw_nothing(self, ui: Widgets, table: Rect) -> None:
        title, text = tr("Nothing matches"), tr("Try fewer words.")
        if self._list.problem:
            title, text = tr("The replays cannot be listed"), self._list.problem
        elif not self.page.files_read:
            places = printable(listed(map(str, self._folders), "or"))
            title, text = tr("No replays yet"), tr("There are none in {folders}", folders=places)
        ui.paragraph(
            text, ui.canvas.centred(640, ui.nothing_here(table, title), 90), align="center"
        )


def _cells(row: Rect) -> dict[str, Rect]:
    cells, x = {}, row.x + 14
    for column, share in _SHARES.items():
        cells[column] = Rect(x, row.y, (row.width - 14) * share, row.height)
        x = cells[column].right
    return cells
