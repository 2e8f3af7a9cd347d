"""The replays in some folders, read on a thread of their own so that the window stays alive."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from tetris_client.replay_files import load, replays_in
from tetris_client.words import replays as words
from tetris_core.engine.clock_text import clock_text
from tetris_core.protocol.names import printable
from tetris_core.replay import ReplayError

_YIELD_SECONDS: Final = 0.0002
"""Seconds between files, in which the window's thread can have the interpreter."""


@dataclass(frozen=True, slots=True)
class ReplaySummary:
    """What a file's header and trailer say. The match is not played until the file is opened."""

    path: Path
    cells: dict[str, str]
    """By column."""
    searched: str
    began: float = 0
    ticks: int = 0
    score: int = 0
    complete: bool = False
    readable: bool = True

    @classmethod
    def of(cls, path: Path) -> "ReplaySummary":
        try:
            replay = load(path)
        except ReplayError as error:
            cells = {"Players": printable(path.name), "Result": printable(f"Unreadable: {error}")}
            return cls(path, cells, " ".join(cells.values()).casefold(), readable=False)
        header, result = replay.header, replay.trailer.result if replay.trailer else None
        names, began = words.names_of(header), words.began(header)
        cells = {
            "Date": words.date_text(header),
            "Players": words.players_text(names),
            "Mode": words.mode_text(header.setup),
            "Length": clock_text(replay.ticks),
            "Result": words.result_text(header, result),
        }
        searched = " ".join([*cells.values(), *names, path.stem]).casefold()
        scored = result and cells["Result"].endswith(" points")
        score = result.standings[0].score if result and scored else 0
        timestamp = began.timestamp() if began else 0
        return cls(path, cells, searched, timestamp, replay.ticks, score, result is not None)


SORT_KEYS: Final[dict[str, Callable[[ReplaySummary], tuple[float, str]]]] = {
    "Date": lambda summary: (-summary.began, ""),
    "Players": lambda summary: (0, summary.cells["Players"].casefold()),
    "Mode": lambda summary: (0, summary.cells.get("Mode", "")),
    "Length": lambda summary: (-summary.ticks, ""),
    "Result": lambda summary: (-summary.score, summary.cells["Result"].casefold()),
}
"""The columns, and how each sorts."""


def arranged(
    summaries: Iterable[ReplaySummary], search: str, column: str, reverse: bool
) -> list[ReplaySummary]:
    """Those that hold every word of the search. Ties go by date, and unreadable files are last."""
    wanted = search.casefold().split()
    found = [summary for summary in summaries if all(word in summary.searched for word in wanted)]
    found.sort(key=SORT_KEYS["Date"])
    found.sort(key=SORT_KEYS[column], reverse=reverse)
    return sorted(found, key=lambda summary: not summary.readable)


class ReplayList:
    def __init__(self, folders: Sequence[Path]) -> None:
        self.summaries: list[ReplaySummary] = []
        """It only grows, with the newest files first."""
        self.total = 0
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._read, args=[folders], daemon=True)
        self._thread.start()

    @property
    def reading(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self._closed.set()

    def _read(self, folders: Sequence[Path]) -> None:
        written: dict[Path, float] = {}
        for folder in folders:
            with suppress(OSError):  # What has been found of it is still listed.
                for path in replays_in(folder):
                    if self._closed.is_set():
                        return
                    written[path.resolve()] = path.stat().st_mtime
        self.total = len(written)
        for path in sorted(written, key=written.__getitem__, reverse=True):
            if self._closed.wait(_YIELD_SECONDS):
                return
            self.summaries.append(ReplaySummary.of(path))
