"""The replays in some folders: read, searched, sorted, and handed out a page at a time."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, NamedTuple

from tetris_client.files.replay_dates import began, date_text
from tetris_client.files.replay_files import load, replays_in
from tetris_core.engine.clock_text import clock_text
from tetris_core.protocol.names import printable
from tetris_core.replay import ReplayError
from tetris_core.translation import say, tr, use_language
from tetris_core.words import replays as words

_MARGIN: Final = 60
"""Rows that a page has on each side of the chosen one, so that scrolling need not wait."""
_READING_TO_SORTING: Final = 8
"""While files are being read, this many times as long goes to reading them as to sorting."""


@dataclass(frozen=True, slots=True)
class ReplaySummary:
    """What a file's header and trailer say. The match is not played until the file is opened."""

    path: Path
    cells: dict[str, str]
    """By the column's code."""
    searched: str
    began: float = 0
    ticks: int = 0
    score: int = 0
    complete: bool = False
    readable: bool = True
    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, path: Path) -> "ReplaySummary":
        try:
            replay = load(path)
        except ReplayError as error:
            # Translators: Such as "Unreadable: it is empty".
            problem = tr("Unreadable: {reason}", reason=say(error.phrase))
            cells = {"players": printable(path.name), "result": printable(problem)}
            return cls(path, cells, " ".join(cells.values()).casefold(), readable=False)
        header, result = replay.header, replay.trailer.result if replay.trailer else None
        names, date = words.names_of(header), began(header)
        cells = {
            "date": date_text(header),
            "players": words.players_text(names),
            "mode": words.mode_text(header.setup),
            "length": clock_text(replay.ticks),
            "result": words.result_text(header, result),
        }
        searched = " ".join([*cells.values(), *names, path.stem]).casefold()
        score = words.solo_score(header.setup, result) or 0
        timestamp = date.timestamp() if date else 0
        complete = result is not None
        return cls(path, cells, searched, timestamp, replay.ticks, score, complete, names=(*names,))


SORT_KEYS: Final[dict[str, Callable[[ReplaySummary], tuple[float, str]]]] = {
    "date": lambda summary: (-summary.began, ""),
    "players": lambda summary: (0, summary.cells["players"].casefold()),
    "mode": lambda summary: (0, summary.cells.get("mode", "")),
    "length": lambda summary: (-summary.ticks, ""),
    "result": lambda summary: (-summary.score, summary.cells["result"].casefold()),
}
"""The columns, and how each sorts."""


class ListOrder(NamedTuple):
    search: str = ""
    column: str = "date"
    reverse: bool = False

    def apply(self, summaries: Iterable[ReplaySummary]) -> list[ReplaySummary]:
        """Keep the summaries with every word. Ties go by date, and unreadable files are last."""
        wanted = self.search.casefold().split()
        found = [it for it in summaries if all(word in it.searched for word in wanted)]
        found.sort(key=SORT_KEYS["date"])
        found.sort(key=SORT_KEYS[self.column], reverse=self.reverse)
        return sorted(found, key=lambda summary: not summary.readable)


class PageQuery(NamedTuple):
    order: ListOrder
    chosen: int
    """The number of the row around which the page is wanted."""


@dataclass(frozen=True, slots=True)
class Page:
    order: ListOrder | None = None
    first: int = 0
    rows: Sequence[ReplaySummary] = ()
    moved_by: int = 0
    """How far newly read files have pushed the chosen row down the list."""
    matching: int = 0
    files_read: int = 0
    files_found: int = 0
    reading: bool = True

    def row(self, number: int) -> ReplaySummary | None:
        at = number - self.first
        return self.rows[at] if 0 <= at < len(self.rows) else None


class BrowserIndex:
    """One thread calls `read`, and meanwhile another may ask for pages."""

    def __init__(self) -> None:
        self._summaries: list[ReplaySummary] = []
        self._files_found = 0
        self._reading = True
        self._order: ListOrder | None = None
        self._sorted: list[ReplaySummary] = []
        self._files_sorted = 0
        self._next_sort_at = 0.0

    def read(self, folders: Sequence[Path]) -> None:
        """The newest files are read first, because the list opens on those."""
        written: dict[Path, float] = {}
        for folder in folders:
            with suppress(OSError):  # The files that were found before the error are still listed.
                for path in replays_in(folder):
                    written[path.resolve()] = path.stat().st_mtime
                    self._files_found = len(written)
        for path in sorted(written, key=written.__getitem__, reverse=True):
            self._summaries.append(ReplaySummary.of(path))
        self._reading = False

    def page(self, query: PageQuery) -> Page:
        reading, moved_by = self._reading, 0
        has_grown = len(self._summaries) > self._files_sorted
        if query.order != self._order:
            self._sort(query.order)
        elif has_grown and (not reading or time.monotonic() >= self._next_sort_at):
            # The top row is not followed, so that a list that was never scrolled stays at its top.
            chosen = self._sorted[query.chosen] if 0 < query.chosen < len(self._sorted) else None
            self._sort(query.order)
            if chosen:
                now_at = next(n for n, summary in enumerate(self._sorted) if summary is chosen)
                moved_by = now_at - query.chosen
        first = max(0, query.chosen + moved_by - _MARGIN)
        rows = self._sorted[first : query.chosen + moved_by + _MARGIN]
        counts = len(self._sorted), self._files_sorted, self._files_found
        return Page(query.order, first, rows, moved_by, *counts, reading)

    def _sort(self, order: ListOrder) -> None:
        began, summaries = time.monotonic(), self._summaries[:]
        self._order, self._sorted = order, order.apply(summaries)
        self._files_sorted = len(summaries)
        self._next_sort_at = time.monotonic() + _READING_TO_SORTING * (time.monotonic() - began)


def serve(messages: Iterator[Any]) -> Iterator[Page]:
    """Answer a `ReplayList`, which sends its language, its folders and then its queries."""
    use_language(next(messages))
    index = BrowserIndex()
    threading.Thread(target=index.read, args=[next(messages)], daemon=True).start()
    return map(index.page, messages)
