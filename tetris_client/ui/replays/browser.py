"""A list of replays to search, sort and open."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final

from tetris_client import palette
from tetris_client.palette import MUTED, TEXT
from tetris_client.replay_files import load
from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import BODY, FIGURE, SMALL, Rect
from tetris_client.ui.kit.menu import Control, menu_key
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.replays.replay_list import SORT_KEYS, ReplayList, ReplaySummary, arranged
from tetris_client.ui.replays.viewer import ReplayScreen
from tetris_core.protocol.names import printable
from tetris_core.replay import ReplayError

ROWS: Final = 12

_ROW_HEIGHT: Final = 40
_SHARES: Final = {"Date": 0.18, "Players": 0.31, "Mode": 0.18, "Length": 0.1, "Result": 0.23}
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
_REARRANGE_SECONDS: Final = 0.25


class BrowserScreen(Screen):
    """The search field keeps the focus, so that typing always searches."""

    def __init__(self, app: App, folders: Sequence[Path]) -> None:
        super().__init__(app)
        self.replay_list = ReplayList(folders)
        self._folders = folders
        self._search, self._column, self._reverse = "", "Date", False
        self._summaries: list[ReplaySummary] = []
        self._seen, self._arranged_at = 0, -_REARRANGE_SECONDS
        self._reading = True
        self._chosen = self._top = 0

    def update(self, now: float) -> None:
        reading = self.replay_list.reading
        due = not reading or now - self._arranged_at >= _REARRANGE_SECONDS
        if due and len(self.replay_list.summaries) != self._seen:
            chosen = self._summaries[self._chosen] if self._chosen else None
            self._arranged_at = now
            self._arrange()
            self._choose(self._summaries.index(chosen) if chosen else 0)
        self._reading = reading

    def _arrange(self) -> None:
        summaries = self.replay_list.summaries[:]
        self._seen = len(summaries)
        self._summaries = arranged(summaries, self._search, self._column, self._reverse)

    # Intents

    def key_down(self, key: str, now: float) -> None:
        name, columns = menu_key(key), list(SORT_KEYS)
        if name in _MOVES:
            self._choose(self._chosen + _MOVES[name])
        elif name in ("Left", "Right"):
            at = columns.index(self._column) + (1 if name == "Right" else -1)
            self._sort_by(columns[at % len(columns)])
        elif name in ("Tab", "Pad Y"):
            self._sort_by(self._column)
        elif name == "Esc" and self._search:
            self._set_search("")
        else:
            super().key_down(key, now)

    def scroll(self, steps: int) -> None:
        self._scroll_to(self._top + 3 * steps)

    def back(self) -> None:
        self.replay_list.close()
        super().back()

    def _scroll_to(self, top: int) -> None:
        self._top = max(0, min(top, len(self._summaries) - ROWS))
        self._choose(max(self._top, min(self._chosen, self._top + ROWS - 1)))

    def _choose(self, number: int) -> None:
        self._chosen = max(0, min(number, len(self._summaries) - 1))
        self._top = min(self._chosen, max(self._top, self._chosen - ROWS + 1))

    def _set_search(self, text: str) -> None:
        self._search = text
        self._arrange()
        self._choose(0)

    def _sort_by(self, column: str) -> None:
        self._column, self._reverse = column, column == self._column and not self._reverse
        self._arrange()
        self._choose(0)

    def _open(self, number: int) -> None:
        if not self._summaries:
            return
        self._choose(number)
        path = self._summaries[self._chosen].path
        try:
            self.app.open(ReplayScreen(self.app, load(path)))
        except ReplayError as error:
            self.app.toast(printable(f"Cannot read {path.name}: {error}."))

    # Drawing

    def draw(self, ui: Widgets) -> None:
        canvas, self.menu.focus = ui.canvas, "search"
        ui.header("Replays", right=self._count_text())
        page = canvas.centred(min(1140, canvas.width - 64), 64, 40)
        ui.field(
            page._replace(width=page.width - 130), "search", self._search, self._set_search,
            hint="Type to search by player, mode, date or result", most=60,
            enter=lambda: self._open(self._chosen),
        )  # fmt: skip
        ui.button(page._replace(x=page.right - 120, width=120), "Back", self.back, "Esc")
        table = Rect(page.x, 146, page.width, ROWS * _ROW_HEIGHT + 12)
        canvas.box(table)
        self._draw_headings(ui, Rect(table.x + 6, 114, table.width - 24, 30))
        rows = Rect(table.x + 6, table.y + 6, table.width - 24, 0).rows(_ROW_HEIGHT, 0)
        for number in range(self._top, min(len(self._summaries), self._top + ROWS)):
            self._draw_row(ui, next(rows), number)
        if self._summaries:
            self._draw_scroll_bar(ui, Rect(table.right - 12, table.y + 10, 4, table.height - 20))
            path = printable(str(self._summaries[self._chosen].path))
            while canvas.text_width(path, SMALL) > page.width:
                path = "…" + path[2:]
            canvas.text(path, page.x, table.bottom + 18, SMALL, MUTED)
        elif not self._reading:
            self._draw_nothing(ui, table)
        hints = [("↑ ↓", "choose"), ("Enter", "watch"), ("← →", "sort by"), ("Tab", "reverse")]
        ui.footer([*hints, ("Esc", "clear" if self._search else "back")])

    def _count_text(self) -> str:
        if self._reading:
            return f"reading {self._seen:,} of {self.replay_list.total:,}"
        count = f"{self._seen:,} replay{'s' * (self._seen != 1)}"
        return f"{len(self._summaries):,} of {count}" if self._search else count

    def _draw_headings(self, ui: Widgets, row: Rect) -> None:
        for column, cell in _cells(row).items():
            ui.menu.add(Control(column, cell, partial(self._sort_by, column)))
            sorting = column == self._column
            text = column.upper() + ((" ↑" if self._reverse else " ↓") if sorting else "")
            colour = palette.ACCENT if sorting else MUTED
            ui.canvas.text(text, cell.x, cell.centre_y, SMALL, colour, bold=True)

    def _draw_row(self, ui: Widgets, row: Rect, number: int) -> None:
        summary = self._summaries[number]
        ui.menu.add(Control(f"row {number}", row, partial(self._open, number)))
        if number == self._chosen:
            ui.canvas.box(row, palette.RAISED, 8, border=palette.ACCENT)
        cells = _cells(row)
        if not summary.readable:
            cells["Result"] = cells["Mode"]._replace(width=row.right - cells["Mode"].x)
        for column, text in summary.cells.items():
            cell, strong = cells[column], column == "Players" and summary.readable
            colour = TEXT if strong or column == "Result" else MUTED
            if column == "Result" and not summary.complete:
                colour = palette.WARNING
            ui.canvas.text(
                text, cell.x, cell.centre_y, BODY, colour, bold=strong, fit=cell.width - 12
            )

    def _draw_scroll_bar(self, ui: Widgets, track: Rect) -> None:
        hidden = len(self._summaries) - ROWS
        if hidden > 0:
            height = max(24, track.height * ROWS / len(self._summaries))
            y = track.y + (track.height - height) * self._top / hidden
            ui.canvas.box(track, palette.LINE, 2)
            ui.canvas.box(track._replace(y=y, height=height), MUTED, 2)

    def _draw_nothing(self, ui: Widgets, table: Rect) -> None:
        title, text = "Nothing matches", "Try fewer words."
        if not self._seen:
            places = printable(" or in ".join(map(str, self._folders)))
            title, text = "No replays yet", f"There are none in {places}"
        y = table.centre_y - 40
        ui.canvas.text(title, table.centre_x, y, FIGURE, bold=True, align="center")
        ui.paragraph(text, ui.canvas.centred(640, y + 26, 90), align="center")


def _cells(row: Rect) -> dict[str, Rect]:
    cells, x = {}, row.x + 14
    for column, share in _SHARES.items():
        cells[column] = Rect(x, row.y, (row.width - 14) * share, row.height)
        x = cells[column].right
    return cells
