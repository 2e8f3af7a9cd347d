"""The queries behind the rankings. Each reads one page from an index, however much is stored."""

import json
import sqlite3
from collections.abc import Collection
from itertools import product
from typing import Any, Final

import msgspec

from tetris_core.engine.modes import MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.names import name_key
from tetris_core.protocol.requests import FetchRankings
from tetris_server.storage.players import name_now
from tetris_server.storage.rankings.best_games import BEST_FIRST, is_on_leaderboard

ABANDONED_SHOWN: Final = 10
"""A history that is full of results still has room for this many abandoned games."""

_ENTRY: Final = f"""
    m.id AS match, m.date, {name_now("s")} AS name, m.rules, m.mode, m.seats, s.place, s.won,
    s.outcome, s.score, s.lines, s.played AS ticks, s.bot, s.height
"""
BEST_SEAT: Final = """
    s.seat = (SELECT seat FROM standings WHERE match = s.match AND +player = s.player
              ORDER BY place, seat LIMIT 1)
"""
"""Two who met, and were merged later, have two seats in that match."""
# SQLite never reorders a CROSS JOIN, so each query starts from the index that has its order.
_SCORES: Final = f"""
    SELECT {_ENTRY} FROM bests
    CROSS JOIN matches m ON m.id = bests.match
    CROSS JOIN standings s ON s.match = m.id
    WHERE bests.seed = '' AND bests.rules = ? AND bests.mode = ? AND bests.player NOT IN hidden
    {BEST_FIRST} LIMIT {PAGE}
"""
_OWN_BESTS: Final = f"""
    SELECT {_ENTRY} FROM json_each(?) kind
    CROSS JOIN bests ON bests.seed = ? AND bests.rules = json_extract(kind.value, '$[0]')
                        AND bests.mode = json_extract(kind.value, '$[1]') AND bests.player = ?
    CROSS JOIN matches m ON m.id = bests.match
    CROSS JOIN standings s ON s.match = m.id
"""
# A rating is shown as OpenSkill's cautious estimate: three deviations under the mean.
_RATINGS: Final = f"""
    SELECT {_ENTRY}, r.mu - 3 * r.sigma AS rating, r.games, r.wins, r.provisional FROM ratings r
    CROSS JOIN matches m ON m.id = r.match
    CROSS JOIN standings s ON s.match = m.id AND +s.player = r.player AND {BEST_SEAT}
    WHERE r.rules = ? AND r.player NOT IN hidden
    ORDER BY r.provisional, r.mu - 3 * r.sigma DESC, r.player LIMIT {PAGE}
"""
_HISTORY: Final = f"""
    SELECT {_ENTRY}, s.abandoned, s.rowid AS age,
           {name_now("other")} AS rival, coalesce(other.bot, 0) AS rival_bot,
           (SELECT count(*) FROM standings
            WHERE match = m.id AND team = s.team AND seat != s.seat) AS teammates
    FROM standings s
    CROSS JOIN matches m ON m.id = s.match
    LEFT JOIN standings other ON other.match = m.id AND other.seat = (
        SELECT seat FROM standings
        WHERE match = m.id AND +player != s.player AND NOT (won AND s.won)
              AND coalesce(team != s.team, 1) AND player NOT IN hidden
        ORDER BY place, seat LIMIT 1
    )
    WHERE s.player = ? AND s.abandoned = ? AND NOT m.voided AND {BEST_SEAT}
    ORDER BY s.rowid DESC LIMIT ?
"""


def look_up(db: sqlite3.Connection, query: FetchRankings, player: str) -> tuple[RankingEntry, ...]:
    if query.board == "scores":
        rows = _select(db, _SCORES, query.rules, query.mode)
    elif query.board == "ratings":
        rows = _select(db, _RATINGS, query.rules)
        rows.sort(key=lambda row: (row["provisional"], -row["rating"], name_key(row["name"])))
    elif _select(db, "SELECT 1 FROM hidden WHERE player = ?", player):
        rows = []
    else:
        return history_of(db, player)
    return _entries(rows)


def history_of(db: sqlite3.Connection, player: str) -> tuple[RankingEntry, ...]:
    """Even if their name is hidden."""
    rows = _select(db, _HISTORY, player, False, PAGE)
    rows += _select(db, _HISTORY, player, True, max(ABANDONED_SHOWN, PAGE - len(rows)))
    return _entries(sorted(rows, key=lambda row: row["age"], reverse=True))


def best_entries(db: sqlite3.Connection, seed: str, player: str) -> tuple[RankingEntry, ...]:
    """A player's best solo game of each kind, even if their name is hidden."""
    return _entries(_select(db, _OWN_BESTS, json.dumps([*product(RULE_SETS, MODES)]), seed, player))


def _entries(rows: list[dict[str, Any]]) -> tuple[RankingEntry, ...]:
    return msgspec.convert(rows, tuple[RankingEntry, ...], strict=False)


def as_seen_by(
    db: sqlite3.Connection, entries: tuple[RankingEntry, ...], asker: Collection[str]
) -> tuple[RankingEntry, ...]:
    """A match's id opens its replay, so a locked room's is only for those who were there."""
    closed = db.execute(
        """
        SELECT match FROM witnesses WHERE match IN (SELECT value FROM json_each(?))
        GROUP BY match HAVING NOT max(player IN (SELECT value FROM json_each(?)))
        """,
        (json.dumps([entry.match for entry in entries]), json.dumps(list(asker))),
    ).fetchall()
    return tuple(
        msgspec.structs.replace(it, match="") if (it.match,) in closed else it for it in entries
    )


def is_on_board(db: sqlite3.Connection, match: str) -> bool:
    """Every rating counts, since one that is off the page can rise onto it without a match.

    So does a voided result, which may be restored.
    """
    if db.execute("SELECT 1 FROM matches WHERE id = ? AND voided", (match,)).fetchone():
        return True
    rated = db.execute("SELECT 1 FROM ratings WHERE match = ? LIMIT 1", (match,)).fetchone()
    return bool(rated) or is_on_leaderboard(db, match)


def _select(db: sqlite3.Connection, sql: str, *values: str | int) -> list[dict[str, Any]]:
    rows = db.execute(sql, values)
    columns = [column[0] for column in rows.description]
    return [dict(zip(columns, row, strict=True)) for row in rows]
