"""What forgetting players does to the database. Every function here waits for the disk.

Their rows stay, hidden and with no name, since the others' places and ratings rest on them.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Final

from tetris_core.protocol.names import name_key
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.players.registry import FORGETTING, FORGOTTEN
from tetris_server.storage.pacing import paced

_LISTED: Final = "IN (SELECT value FROM json_each(?))"


def names_played_under(db: sqlite3.Connection, ids: Collection[str]) -> dict[str, set[str]]:
    """By id, for those who have a result."""
    names = defaultdict[str, set[str]](set)
    query = f"SELECT DISTINCT player, name FROM standings WHERE player {_LISTED}"
    for id, name in paced(db.execute(query, _list(ids))):
        names[id] |= {name} - {ANONYMOUS}
    return dict(names)


def hide(db: sqlite3.Connection, ids: Collection[str]) -> None:
    db.execute("INSERT OR IGNORE INTO hidden SELECT value FROM json_each(?)", _list(ids))


def anonymise(db: sqlite3.Connection, ids: Collection[str], mentions: Mentions) -> None:
    listed, bests = _list(ids), f"FROM bests WHERE player {_LISTED}"
    db.execute(f"UPDATE standings SET name = ? WHERE player {_LISTED}", (ANONYMOUS, *listed))
    db.execute(f"UPDATE replays SET on_board = 0 WHERE match IN (SELECT match {bests})", listed)
    db.execute(f"DELETE {bests}", listed)
    for column in ("room", "tournament"):
        places = db.execute(f"SELECT DISTINCT {column}, {column}_key FROM matches").fetchall()
        for name, key in paced(places):
            if (new := mentions.redact_name(name)) != name:
                db.execute(
                    f"UPDATE matches SET {column} = ?, {column}_key = ?"
                    f" WHERE {column}_key = ? AND {column} = ?",
                    (new, name_key(new), key, name),
                )


def seats_of(db: sqlite3.Connection, ids: Collection[str]) -> dict[str, set[int]]:
    """By match."""
    seats = defaultdict[str, set[int]](set)
    query = f"SELECT match, seat FROM standings WHERE player {_LISTED}"
    for match, seat in paced(db.execute(query, _list(ids))):
        seats[match].add(seat)
    return dict(seats)


def without_result(db: sqlite3.Connection, matches: Iterable[str]) -> list[str]:
    query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM matches)"
    return [match for (match,) in db.execute(query, _list(matches))]


def names_being_forgotten(db: sqlite3.Connection) -> set[str]:
    query = """
        SELECT value FROM documents, json_each(CAST(data AS TEXT), '$.names')
        WHERE documents.key GLOB ?
    """
    return {name for (name,) in db.execute(query, (f"{FORGETTING}*",))}


def documents_under(db: sqlite3.Connection, prefix: str = FORGOTTEN) -> set[str]:
    """What follows the prefix in each key. The first release's database has no documents."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'documents'").fetchone():
        return set()
    rows = db.execute("SELECT key FROM documents WHERE key GLOB ?", (f"{prefix}*",))
    return {key.removeprefix(prefix) for (key,) in rows}


def _list(items: Iterable[str]) -> tuple[str]:
    return (json.dumps(list(items)),)
