"""Stored results, a page at a time. Each page is read from an index, however much is stored."""

import sqlite3
from contextlib import closing
from typing import Final

from msgspec import Struct

from tetris_core.protocol.errors import ErrorCode
from tetris_server.match.voidings import VoidCause
from tetris_server.players.refusal import Refusal
from tetris_server.storage.pacing import paced
from tetris_server.storage.phrases import no_such_result
from tetris_server.storage.players import name_now
from tetris_server.storage.rankings.corrections import void_causes
from tetris_server.storage.reports.selection import Selection

ROWS_A_PAGE: Final = 500
"""A page ends at the match that passes this many players, so that no lookup waits long for it."""


class Placing(Struct, frozen=True):
    name: str
    place: int | None
    """None in a match that was stopped, since play did not decide it."""
    score: int
    hidden: bool
    won: bool
    outcome: str
    lines: int
    pieces: int
    attack: int
    knockouts: int
    ticks: int
    bot: bool
    player: str
    """The id, which is the same under any name."""
    height: int = 0
    falls: int = 0


class MatchSummary(Struct, frozen=True):
    match: str
    date: str
    room: str
    tournament: str
    rules: str
    mode: str
    ranked: bool
    voided: bool
    players: tuple[Placing, ...]
    """In order of place."""
    void_causes: tuple[VoidCause, ...] = ()


class ResultsPage(Struct, frozen=True):
    results: tuple[MatchSummary, ...]
    next: str | None
    """The match that the next page follows, if there is another page."""


def read_page(
    db: sqlite3.Connection,
    selection: Selection,
    following: str | None,
    size: int = ROWS_A_PAGE,
    *,
    newest_first: bool = False,
) -> ResultsPage:
    names, (low, high) = selection.names(), selection.span()
    terms = ["date >= :low", "date <= :high", *(f"{column} = :{column}" for column in names)]
    values: dict[str, str | int] = {"low": low, "high": high, **names}
    if following is not None:
        last = db.execute("SELECT date, rowid FROM matches WHERE id = ?", (following,)).fetchone()
        if not last:
            raise Refusal(ErrorCode.NO_REPLAY, no_such_result(following))
        values |= {"date": last[0], "row": last[1]}
        values |= {"high": min(high, last[0])} if newest_first else {"low": max(low, last[0])}
        terms.append(f"(date != :date OR rowid {'<' if newest_first else '>'} :row)")
    order = "date DESC, rowid DESC" if newest_first else "date, rowid"
    query = (
        "SELECT id, date, room, tournament, rules, mode, ranked, voided FROM matches"
        f" WHERE {' AND '.join(terms)} ORDER BY {order}"
    )
    results: list[MatchSummary] = []
    rows = 0
    with closing(db.execute(query, values)) as matches:
        for match, date, room, tournament, rules, mode, ranked, voided in paced(matches):
            if len(results) >= size or rows >= ROWS_A_PAGE:
                return ResultsPage(tuple(results), results[-1].match)
            players = _placings(db, match)
            rows += len(players)
            results.append(
                MatchSummary(
                    match, date, room, tournament, rules, mode, bool(ranked), bool(voided), players,
                    void_causes(db, match) if voided else (),
                )
            )  # fmt: skip
    return ResultsPage(tuple(results), None)


def _placings(db: sqlite3.Connection, match: str) -> tuple[Placing, ...]:
    rows = db.execute(
        f"SELECT {name_now('standings')}, place, score, player IN hidden, won, bot, outcome, lines,"
        " pieces, attack, knockouts, played, player, height, falls FROM standings"
        " WHERE match = ? ORDER BY place, seat",
        (match,),
    ).fetchall()
    stopped = any(row[6] == "stopped" for row in rows)
    return tuple(
        Placing(
            name, None if stopped else place, score, bool(hidden), bool(won), outcome, lines,
            pieces, attack, knockouts, ticks, bool(bot), player, height, falls,
        )
        for name, place, score, hidden, won, bot, outcome, lines, pieces, attack, knockouts, ticks,
        player, height, falls in rows
    )  # fmt: skip
