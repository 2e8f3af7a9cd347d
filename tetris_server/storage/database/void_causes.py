"""The step of database version 3 that gives each voiding a cause.

Version 2 recorded a cause only where a tournament would restore the result by itself. Any other
result that it had voided stays void until the organiser restores it, as one voided by hand does.
"""

import json
import sqlite3
from contextlib import suppress

# A damaged document is left as it is, and is reported when the server reads it.
_DAMAGED = suppress(ValueError, KeyError, TypeError, AttributeError)


def list_void_causes(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE voidings (match TEXT NOT NULL, cause TEXT NOT NULL,"
        " PRIMARY KEY (match, cause)) WITHOUT ROWID"
    )
    query = "SELECT key, data FROM documents WHERE key GLOB ?"
    by_tournament: set[str] = set()
    for _, data in db.execute(query, ("tournament/*",)).fetchall():
        with _DAMAGED:
            by_tournament.update(json.loads(data)["obsolete_matches"])
    for key, data in db.execute(query, ("voiding/*",)).fetchall():
        with _DAMAGED:
            pending = json.loads(data)
            if not pending["voided"]:  # Only a tournament ever left a result to be restored.
                by_tournament.add(pending["match"])
            pending["cause"] = "tournament" if pending["match"] in by_tournament else "round"
            db.execute(
                "UPDATE documents SET key = ?, data = ? WHERE key = ?",
                (f"{key}/{pending['cause']}", json.dumps(pending).encode(), key),
            )
    voided = db.execute("SELECT id FROM matches WHERE voided").fetchall()
    db.executemany(
        "INSERT INTO voidings VALUES (?, ?)",
        ((match, "tournament" if match in by_tournament else "hand") for (match,) in voided),
    )
