"""The queries behind the rankings."""

import sqlite3
from typing import Final

import msgspec

from tetris_core.engine.modes import MODES, mode_named
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.names import name_key
from tetris_core.protocol.requests import FetchRankings

_ENTRY: Final = """
    m.id AS match, m.date, s.name, m.rules, m.mode, m.seats, s.place, s.won, s.outcome, s.score,
    s.lines, s.played AS ticks, s.bot
"""
_TABLES: Final = "matches m JOIN standings s ON s.match = m.id"

_SCORES: Final = f"""
    SELECT * FROM (
        SELECT {_ENTRY}, m.rowid AS age,
               row_number() OVER (PARTITION BY s.player ORDER BY {{order}}, m.rowid) AS own_rank
        FROM {_TABLES}
        WHERE m.rules = :rules AND m.mode = :mode AND m.seats = 1 AND m.ranked
              AND m.fixed_seed IS NULL
    ) WHERE own_rank = 1 ORDER BY {{order}}, age LIMIT {PAGE}
"""
# A rating is shown as OpenSkill's cautious estimate: three deviations under the mean.
_RATINGS: Final = f"""
    SELECT {_ENTRY}, r.mu - 3 * r.sigma AS rating, r.games, r.wins
    FROM {_TABLES} JOIN ratings r ON r.match = m.id AND r.player = s.player
    WHERE r.rules = :rules ORDER BY rating DESC, s.player LIMIT {PAGE}
"""
_HISTORY: Final = f"""
    SELECT {_ENTRY}, other.name AS rival, coalesce(other.bot, 0) AS rival_bot
    FROM {_TABLES} LEFT JOIN standings other ON other.match = m.id AND other.seat = (
        SELECT seat FROM standings
        WHERE match = m.id AND seat != s.seat AND NOT (won AND s.won) ORDER BY place, seat LIMIT 1
    )
    WHERE s.player = :player ORDER BY m.rowid DESC LIMIT {PAGE}
"""


def matches_on_boards(db: sqlite3.Connection) -> set[str]:
    """Every rating counts, since one that is off the page can rise onto it without a match."""
    matches = {match for (match,) in db.execute("SELECT match FROM ratings")}
    for rules, mode in db.execute("SELECT DISTINCT rules, mode FROM matches").fetchall():
        if mode in MODES:
            matches.update(
                entry.match for entry in look_up(db, FetchRankings("scores", rules, mode))
            )
    return matches


def look_up(db: sqlite3.Connection, query: FetchRankings) -> tuple[RankingEntry, ...]:
    if query.board == "scores":
        by_time = mode_named(query.mode).ranked_by == "time"
        sql = _SCORES.format(order="ticks" if by_time else "score DESC")
    else:
        sql = _RATINGS if query.board == "ratings" else _HISTORY
    rows = db.execute(
        sql, {"rules": query.rules, "mode": query.mode, "player": name_key(query.name)}
    )
    columns = [column[0] for column in rows.description]
    fields = [dict(zip(columns, row, strict=True)) for row in rows]
    return msgspec.convert(fields, tuple[RankingEntry, ...], strict=False)
