"""The table of each player's best solo games, which is kept up to date as results are stored."""

import json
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
from tetris_server.match.bests import BestGame

_DECODER: Final = msgspec.json.Decoder(Best)
_SPLITS: Final = msgspec.json.Decoder(tuple[int, ...])
_KIND: Final = "seed = ? AND rules = ? AND mode = ?"
_STORE: Final = "INSERT OR REPLACE INTO bests VALUES (?, ?, ?, ?, ?, ?, ?)"
BEST_FIRST: Final = "ORDER BY bests.merit DESC, bests.rowid"
"""A better game is a new row, so a tie stays with whoever got there first."""
_SHOWN: Final = f"{_KIND} AND player NOT IN hidden {BEST_FIRST}"
# untranslated: SQL
_GAME: Final = """
    coalesce(fixed_seed, ''), id, rules, mode, player, name, score, lines, pieces, ticks, splits,
    attack, presses, faults, judged, clean, knockouts
"""
_COUNTS_AS_A_BEST: Final = "ranked AND seats = 1 AND NOT voided"


def seed_text(fixed_seed: int | None) -> str:
    """A fixed seed has bests of its own."""
    return "" if fixed_seed is None else f"{fixed_seed:032x}"


def add_game(db: sqlite3.Connection, seed: str, match: str, game: BestGame) -> list[str]:
    """Keep a ranked game if it is its player's best. Returns matches that may have left a board."""
    rules, mode, player, best = game
    kind, merit = (seed, rules, mode), best.merit(mode_named(mode))
    query = f"SELECT merit, match FROM bests WHERE {_KIND} AND player = ?"
    before = db.execute(query, (*kind, player)).fetchone()
    if before and merit <= before[0]:
        return []
    db.execute(_STORE, (*kind, player, merit, match, _encode(best)))
    query = f"SELECT match FROM bests WHERE {_SHOWN} LIMIT 1 OFFSET {PAGE}"
    return [row[-1] for row in (before, db.execute(query, kind).fetchone()) if row]


def is_on_leaderboard(db: sqlite3.Connection, match: str) -> bool:
    """A hidden name's best counts, since it may be shown again."""
    query = "SELECT player IN hidden, seed, rules, mode FROM bests WHERE match = ? AND seed = ''"
    if not (row := db.execute(query, (match,)).fetchone()):
        return False
    query = f"SELECT match FROM bests WHERE {_SHOWN} LIMIT {PAGE}"
    return bool(row[0]) or (match,) in db.execute(query, row[1:]).fetchall()


def records(db: sqlite3.Connection, seed: str) -> Iterator[BestGame]:
    """The best game of all, for each rule set and mode."""
    query = f"SELECT player, game FROM bests WHERE {_SHOWN} LIMIT 1"
    for rules, mode in product(RULE_SETS, MODES):
        if row := db.execute(query, (seed, rules, mode)).fetchone():
            yield rules, mode, row[0], _DECODER.decode(row[1])


def bests_of(db: sqlite3.Connection, seed: str, player: str) -> Iterator[BestGame]:
    query = f"SELECT game FROM bests WHERE {_KIND} AND player = ?"
    for rules, mode in product(RULE_SETS, MODES):
        if row := db.execute(query, (seed, rules, mode, player)).fetchone():
            yield rules, mode, player, _DECODER.decode(row[0])


def personal_bests(db: sqlite3.Connection, seed: str) -> dict[str, str]:
    """In the form that `Bests` takes, which costs a start very little for each."""
    query = "SELECT rules || ' ' || mode || ' ' || player, game FROM bests WHERE +seed = ?"
    return dict(db.execute(query, (seed,)))


def fill_bests(db: sqlite3.Connection) -> None:
    """Work the table out from every stored result."""
    rows = db.execute(
        f"SELECT {_GAME} FROM matches CROSS JOIN standings ON match = id"
        f" WHERE {_COUNTS_AS_A_BEST} ORDER BY matches.rowid"
    )
    _store_best_of(db, rows)


def choose_best_again(
    db: sqlite3.Connection, seed: str, rules: str, mode: str, player: str
) -> None:
    """Work out one player's best from their results, after one has been voided or restored."""
    key = (seed, rules, mode, player)
    db.execute(f"DELETE FROM bests WHERE {_KIND} AND player = ?", key)
    rows = db.execute(
        f"SELECT {_GAME} FROM standings CROSS JOIN matches ON id = match WHERE {_COUNTS_AS_A_BEST}"
        " AND coalesce(fixed_seed, '') = ? AND rules = ? AND mode = ? AND player = ?"
        " ORDER BY matches.rowid",
        key,
    )
    _store_best_of(db, rows)
    # A new row would lose every tie, so the rows that tie are stored again in order of age.
    tied = db.execute(
        """
        SELECT other.* FROM bests own
        CROSS JOIN bests other USING (seed, rules, mode, merit)
        CROSS JOIN matches ON id = other.match
        WHERE own.seed = ? AND own.rules = ? AND own.mode = ? AND own.player = ?
        ORDER BY matches.rowid
        """,
        key,
    )
    db.executemany(_STORE, tied.fetchall())


def _store_best_of(db: sqlite3.Connection, rows: sqlite3.Cursor) -> None:
    bests: dict[tuple[str, ...], tuple[str, Best]] = {}
    for seed, match, rules, mode, player, *game in rows:
        name, score, lines, pieces, ticks, splits, *counts = game
        key = (seed, rules, mode, player)
        best = Best(name, score, lines, pieces, ticks, Counts(*counts), _SPLITS.decode(splits))
        if key not in bests or best.beats(bests[key][1], mode_named(mode)):
            bests.pop(key, None)  # The rows are to be in the order in which the bests were set.
            bests[key] = match, best
    db.executemany(
        _STORE,
        (
            (*key, best.merit(mode_named(key[2])), match, _encode(best))
            for key, (match, best) in bests.items()
        ),
    )


def list_missing_splits(db: sqlite3.Connection) -> None:
    """The first release stored no splits. Only the leaderboards' sprints are worth replaying."""
    query = f"SELECT match FROM bests WHERE {_SHOWN} LIMIT {PAGE}"
    for rules in RULE_SETS:
        db.execute(f"INSERT INTO missing_splits {query}", ("", rules, "sprint"))


def fill_splits(db: sqlite3.Connection, splits_of: Callable[[str], tuple[int, ...]]) -> None:
    query = "SELECT match, game FROM missing_splits CROSS JOIN bests USING (match)"
    for match, game in db.execute(query).fetchall():
        best = msgspec.structs.replace(_DECODER.decode(game), splits=splits_of(match))
        db.execute("UPDATE bests SET game = ? WHERE match = ?", (_encode(best), match))
        db.execute("UPDATE matches SET splits = ? WHERE id = ?", (json.dumps(best.splits), match))
        db.execute("DELETE FROM missing_splits WHERE match = ?", (match,))


def _encode(best: Best) -> str:
    return msgspec.json.encode(best).decode()
