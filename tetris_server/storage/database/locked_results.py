"""The step of database version 3 that keeps strangers from the replays of locked rooms.

Version 2 stored only a match's room and tournament, by name, and it saved only the organiser's. So
a result counts as locked if one of that name is saved with a password. Its players alone are known.
"""

import json
import sqlite3
from contextlib import suppress

from tetris_core.protocol.names import name_key


def list_witnesses(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE witnesses (match TEXT NOT NULL REFERENCES matches (id), player TEXT NOT NULL,"
        " PRIMARY KEY (match, player)) WITHOUT ROWID"
    )
    for kind in ("room", "tournament"):
        query = "SELECT data FROM documents WHERE key GLOB ?"
        for (data,) in db.execute(query, (f"{kind}/*",)).fetchall():
            # A damaged document is left as it is, and is reported when the server reads it.
            with suppress(ValueError, KeyError, TypeError):
                saved = json.loads(data)
                if saved["settings"]["password"]:
                    db.execute(
                        "INSERT OR IGNORE INTO witnesses SELECT id, player FROM matches"
                        f" CROSS JOIN standings ON match = id WHERE {kind}_key = ?",
                        (name_key(saved["name"]),),
                    )
