"""What SQL needs to know of the players, who are stored as the registry's documents."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from tetris_core.protocol.names import name_key
from tetris_server.players.person import Person, guest_id
from tetris_server.players.registry import MAX_PLAYERS, PREFIX


# untranslated: SQL
def name_now(table: str, otherwise: str | None = None) -> str:
    """An expression for the present name of a row's player. A guest's is only in the row."""
    return f"""coalesce(
        (SELECT {_field("name")} FROM documents WHERE key = '{PREFIX}' || {table}.player),
        {otherwise or f"{table}.name"}
    )"""


def ids_named(db: sqlite3.Connection, names: Sequence[str]) -> tuple[str, ...]:
    """For a match of which only the replay is left. This reads every player."""
    ids = {name_key(name): person.id for person in _persons(db) for name in person.names}
    return tuple(ids.get(name_key(name)) or guest_id(name) for name in names)


def once_named(db: sqlite3.Connection, names: Sequence[str]) -> dict[str, dict[str, str]]:
    """For each name, the ids and present names of all who have had it. This reads everyone."""
    had = ", ".join(map(_field, ("name", "cover.own_name")))
    rows = db.execute(
        f"""
        SELECT wanted.value, data FROM documents
        CROSS JOIN json_each(json_array({had})) own
        LEFT JOIN json_each({_field("former")}) former
        CROSS JOIN json_each(:names) wanted
        WHERE documents.key GLOB '{PREFIX}*'
          AND (lower(own.value) IN (SELECT lower(value) FROM json_each(:names))
               OR former.value IN (SELECT value FROM json_each(:names)))
          AND lower(wanted.value) IN (lower(own.value), lower(former.value))
        """,
        {"names": json.dumps(names)},
    )
    holders: dict[str, dict[str, str]] = {}
    for name, data in rows.fetchall():
        with suppress(msgspec.DecodeError):
            person = _whole(db, msgspec.json.decode(data, type=Person))
            holders.setdefault(name, {})[person.id] = person.name
    return holders


def _whole(db: sqlite3.Connection, person: Person) -> Person:
    query = "SELECT data FROM documents WHERE key = ?"
    while row := db.execute(query, (f"{PREFIX}{person.merged_into}",)).fetchone():
        person = msgspec.json.decode(row[0], type=Person)
    return person


def is_owned(db: sqlite3.Connection, key: str) -> bool:
    return any(not it.free and key in map(name_key, it.names) for it in _persons(db))


def delete_unused_if_full(db: sqlite3.Connection) -> None:
    """A full server forgets those who never finished a match, unless the organiser knows them."""
    players = f"documents WHERE key GLOB '{PREFIX}*'"
    if db.execute(f"SELECT count(*) FROM {players}").fetchone()[0] >= MAX_PLAYERS:
        kept = ", ".join(map(_field, ("listed", "cover", "merged_into", "parts")))
        db.execute(
            f"DELETE FROM {players} AND coalesce({kept}) IS NULL AND NOT EXISTS"
            f" (SELECT 1 FROM standings WHERE player = substr(key, {len(PREFIX) + 1}))"
        )


def _persons(db: sqlite3.Connection) -> Iterator[Person]:
    for (data,) in db.execute(f"SELECT data FROM documents WHERE key GLOB '{PREFIX}*'"):
        with suppress(msgspec.DecodeError):  # The server reports a damaged one at its start.
            yield msgspec.json.decode(data, type=Person)


# untranslated: SQL
def _field(name: str) -> str:
    text = "CAST(data AS TEXT)"
    return f"iif(json_valid({text}), json_extract({text}, '$.{name}'), NULL)"
