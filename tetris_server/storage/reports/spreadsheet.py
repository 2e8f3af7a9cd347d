"""Results as CSV that a spreadsheet reads as it was meant."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_server.storage.pacing import paced
from tetris_server.storage.reports.points import PointsRow
from tetris_server.storage.reports.result_pages import MatchSummary
from tetris_server.storage.reports.selection import Selection

RESULT_COLUMNS: Final = (
    "match", "date", "room", "name", "place", "score", "tournament", "rules", "mode", "players",
    "won", "outcome", "lines", "pieces", "attack", "knockouts", "seconds", "bot", "ranked",
    "voided", "hidden", "height", "falls",
)  # fmt: skip
POINTS_COLUMNS: Final = ("place", "name", "points", "matches", "wins", "events")

_MONTH: Final = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_NOT_TEXT: Final = re.compile(
    rf"""
    [=+\-@].*                                                  # a formula
    | true | false | \#(n/a|[a-z/0]+[!?])                      # a truth value, or an error
    | (?=.*\d) ([\d\W] | {_MONTH} | (?<=[\d.])[et](?=[\d+-])   # a number, a date or a time
                | (?<=[\d\ ])[ap]m?$ | (?<=\d)[年月日])+
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_FORMULA_AFTER_SEMICOLON: Final = re.compile(r"""(?<=;)(?=[ "]*[=+\-@].*\w)""")


def as_text(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet would work out or convert.

    Where the list separator is a semicolon, a spreadsheet begins a new cell at each one.
    """
    if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", text).strip().lstrip("'")):
        text = "'" + text
    return _FORMULA_AFTER_SEMICOLON.sub("'", text)


def header(columns: Sequence[str]) -> bytes:
    """Without the byte order mark, Excel reads the file in the system's old code page."""
    return codecs.BOM_UTF8 + _encode([columns])


def result_rows(results: Iterable[MatchSummary], selection: Selection) -> bytes:
    return _encode(row for result in results for row in _rows_of(result, selection))


def points_file(table: Iterable[PointsRow]) -> bytes:
    rows = ((it.place, as_text(it.name), it.points, it.matches, it.wins, it.events) for it in table)
    return header(POINTS_COLUMNS) + _encode(rows)


def _rows_of(result: MatchSummary, selection: Selection) -> Iterator[Sequence[object]]:
    date = selection.local_time(result.date)
    room, tournament = as_text(result.room), as_text(result.tournament)
    for it in result.players:
        yield (
            result.match, date, room, as_text(it.name), it.place, it.score, tournament,
            result.rules, result.mode, len(result.players), int(it.won), it.outcome, it.lines,
            it.pieces, it.attack, it.knockouts, round(it.ticks / TICKS_PER_SECOND, 2), int(it.bot),
            int(result.ranked), int(result.voided), int(it.hidden), it.height, it.falls,
        )  # fmt: skip


def _encode(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(paced(rows))
    return text.getvalue().encode()
