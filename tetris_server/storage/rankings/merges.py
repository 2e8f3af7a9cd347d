"""Filing the results of merged players under one id, and back again.

The registry says who is merged. The table `merges` says how the results are filed now, and `refile`
closes the gap, so after a crash between the two it only has to run again. A row that has moved
keeps its own id in `played_as`, which makes an undo exact.
"""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from tetris_server.players.registry import FORGETTING, FORGOTTEN
from tetris_server.storage.rankings.best_games import choose_best_again
from tetris_server.storage.rankings.rerating import SEATS_OF_PLAYER, moving_seats


class Whole(NamedTuple):
    """The player whom another is part of."""

    id: str
    origin: str


def filed_under(db: sqlite3.Connection, player: str) -> tuple[str, str | None]:
    """A new row's `player` and `played_as`. A match may end after its player has been merged."""
    row = db.execute("SELECT whole FROM merges WHERE part = ?", (player,)).fetchone()
    return (row[0], player) if row else (player, None)


def refile(db: sqlite3.Connection, merges: Mapping[str, Whole]) -> set[str]:
    """Returns the ids of the players whose results have changed."""
    filed = dict(db.execute("SELECT part, whole FROM merges"))
    moves = {
        part: (filed.get(part, part), merges[part].id if part in merges else part)
        for part in sorted({*filed, *merges})
    }
    moves = {
        part: move
        for part, move in moves.items()
        if move[0] != move[1] and not _is_forgotten(db, part)
    }
    players = {player for move in moves.values() for player in move}
    firsts: dict[str, int] = {}
    for part, (old, _) in moves.items():
        for rules, number in db.execute(
            f"SELECT rules, min(number) FROM rated_seats WHERE {SEATS_OF_PLAYER}"
            " AND coalesce(played_as, player) = :part GROUP BY rules",
            {"player": old, "part": part},
        ):
            firsts[rules] = min(number, firsts.get(rules, number))
    with moving_seats(db, firsts, players):
        for part, (old, new) in moves.items():
            _move(db, part, old, new)
            db.execute("DELETE FROM merges WHERE part = ?", (part,))
            if whole := merges.get(part):
                identity = bytes.fromhex(whole.origin) or whole.id
                db.execute("INSERT INTO merges VALUES (?, ?, ?)", (part, whole.id, identity))
    kinds = {
        kind
        for player in players
        for kind in db.execute(
            "SELECT DISTINCT coalesce(fixed_seed, ''), rules, mode FROM standings"
            " CROSS JOIN matches ON id = match WHERE player = ? AND ranked AND seats = 1",
            (player,),
        )
    }
    for seed, rules, mode in sorted(kinds):
        for player in sorted(players):
            choose_best_again(db, seed, rules, mode, player)
    return players


def _is_forgotten(db: sqlite3.Connection, player: str) -> bool:
    """The registry no longer says that they were merged, but others' ratings still rest on it."""
    keys = (FORGETTING + player, FORGOTTEN + player)
    return bool(db.execute("SELECT 1 FROM documents WHERE key IN (?, ?)", keys).fetchone())


def _move(db: sqlite3.Connection, part: str, old: str, new: str) -> None:
    for table, theirs in (("rated_seats", SEATS_OF_PLAYER), ("standings", "player = :player")):
        db.execute(
            f"UPDATE {table} SET player = :new, played_as = nullif(:part, :new)"
            f" WHERE {theirs} AND coalesce(played_as, player) = :part",
            {"part": part, "player": old, "new": new},
        )
