"""Getting rid of the passwords of rooms and tournaments, which version 2 stored in clear."""

import json
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from tetris_server.players.room_password import SALT_BYTES, RoomPassword


def hash_passwords(db: sqlite3.Connection) -> None:
    """A step of version 3."""

    @cache  # Each set of a tournament has a copy of its password.
    def hashed(text: str) -> str | None:
        salt = secrets.token_bytes(SALT_BYTES)
        return RoomPassword.hashed_slowly(text, salt).stored if text else None

    _change_passwords(db, hashed)


def scramble_passwords(db: sqlite3.Connection) -> None:
    """For a copy that stays at version 2, whose rooms then stay shut until they get a new one."""
    with db:
        _change_passwords(db, lambda text: text and secrets.token_urlsafe(16))


def _change_passwords(db: sqlite3.Connection, change: Callable[[str], str | None]) -> None:
    query = """
        SELECT key, data FROM documents
        WHERE key GLOB 'room/*' OR key GLOB 'set/*' OR key GLOB 'tournament/*'
    """
    for key, data in db.execute(query).fetchall():
        # A damaged document is left as it is, and is reported when the server reads it.
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            document = json.loads(data)
            settings = document.get("room", document)["settings"]
            before = settings["password"]
            settings["password"] = change(before)
            if settings["password"] != before:
                changed = json.dumps(document, separators=(",", ":")).encode()
                db.execute("UPDATE documents SET data = ? WHERE key = ?", (changed, key))
