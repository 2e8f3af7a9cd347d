"""The table of each player's best solo games, which is kept up to date as results are stored."""

import sqlite3
from collections.abc import Callable, Iterator
from itertools import product
from typing import Final

import msgspec

from tetris_core.engine.modes import MODES, mode_named
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.stats import Counts
from tetris_core.protocol.events import Best
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.names import name_key
from tetris_server.match.bests import BestGame

_DECODER: Final = msgspec.json.Decoder(Best)
_KIND: Final = "seed = ? AND rules = ? AND mode = ?"
BEST_FIRST: Final = "ORDER BY bests.merit DESC, bests.rowid"
"""A better game is a new row, so a tie stays with whoever got there first."""


def seed_text(fixed_seed: int | None) -> str:
    """A fixed seed has bests of its own."""
    return "" if fixed_seed is None else f"{fixed_seed:032x}"


def add_game(db: sqlite3.Connection, seed: str, match: str, game: BestGame) -> list[str]:
    """Keep a ranked game if it is its player's best. Returns matches that may have left a board."""
    rules, mode, best = game
    kind, player, merit = (seed, rules, mode), name_key(best.name), best.merit(mode_named(mode))
    query = f"SELECT merit, match FROM bests WHERE {_KIND} AND player = ?"
    before = db.execute(query, (*kind, player)).fetchone()
    if before and merit <= before[0]:
        return []
    db.execute(
        "INSERT OR REPLACE INTO bests VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*kind, player, merit, match, _encode(best)),
    )
    query = f"SELECT match FROM bests WHERE {_KIND} {BEST_FIRST} LIMIT 1 OFFSET {PAGE}"
    return [row[-1] for row in (before, db.execute(query, kind).fetchone()) if row]


def is_on_leaderboard(db: sqlite3.Connection, match: str) -> bool:
    query = "SELECT seed, rules, mode FROM bests WHERE match = ? AND seed = ''"
    kind = db.execute(query, (match,)).fetchone()
    query = f"SELECT match FROM bests WHERE {_KIND} {BEST_FIRST} LIMIT {PAGE}"
    return bool(kind) and (match,) in db.execute(query, kind).fetchall()


def records(db: sqlite3.Connection, seed: str) -> Iterator[BestGame]:
    """The best game of all, for each rule set and mode."""
    query = f"SELECT game FROM bests WHERE {_KIND} {BEST_FIRST} LIMIT 1"
    for rules, mode in product(RULE_SETS, MODES):
        if row := db.execute(query, (seed, rules, mode)).fetchone():
            yield rules, mode, _DECODER.decode(row[0])


def page_of_bests(
    db: sqlite3.Connection, seed: str, before: int | None, size: int
) -> tuple[list[BestGame], int | None]:
    """Personal bests, newest first, and the `before` of the next page if there may be one."""
    rows = db.execute(
        "SELECT rowid, seed, rules, mode, game FROM bests"
        " WHERE rowid < ? ORDER BY rowid DESC LIMIT ?",
        (2**63 - 1 if before is None else before, size),
    ).fetchall()
    games = [
        (rules, mode, _DECODER.decode(game))
        for _, its_seed, rules, mode, game in rows
        if its_seed == seed and mode in MODES
    ]
    return games, rows[-1][0] if len(rows) == size else None


def fill_bests(db: sqlite3.Connection) -> None:
    """Work the table out from every stored result."""
    rows = db.execute(
        """
        SELECT coalesce(fixed_seed, ''), id, rules, mode, name, score, lines, pieces, ticks,
               attack, presses, faults, judged, clean, knockouts
        FROM matches CROSS JOIN standings ON standings.match = matches.id
        WHERE ranked AND seats = 1 ORDER BY matches.rowid
        """
    )
    for seed, match, rules, mode, name, score, lines, pieces, ticks, *counts in rows:
        best = Best(name, score, lines, pieces, ticks, Counts(*counts))
        add_game(db, seed, match, (rules, mode, best))


def fill_splits(db: sqlite3.Connection, splits_of: Callable[[str], tuple[int, ...]]) -> None:
    """Give splits to the sprints on the leaderboards. The first release stored none."""
    query = f"SELECT rowid, match, game FROM bests WHERE {_KIND} {BEST_FIRST} LIMIT {PAGE}"
    for rules in RULE_SETS:
        for rowid, match, game in db.execute(query, ("", rules, "sprint")).fetchall():
            best = _DECODER.decode(game)
            if not best.splits:
                game = _encode(msgspec.structs.replace(best, splits=splits_of(match)))
                db.execute("UPDATE bests SET game = ? WHERE rowid = ?", (game, rowid))


def _encode(best: Best) -> str:
    return msgspec.json.encode(best).decode()
