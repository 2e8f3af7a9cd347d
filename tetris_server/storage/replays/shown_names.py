"""The names under which a replay is given out: each player's present one, unless it is hidden."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from tetris_core.replay.records import seat_name
from tetris_core.replay.renaming import names_in
from tetris_server.storage.forgotten import names_being_forgotten
from tetris_server.storage.players import name_now, once_named


class Shown(NamedTuple):
    names: tuple[str, ...]
    hidden: tuple[int, ...]
    """The seats that have a `seat_name` in place of their player's."""
    is_as_stored: bool


def shown_names(db: sqlite3.Connection, match: str, head: bytes) -> Shown:
    """`head` is the start of the match's file, which may have come back from an old backup."""
    rows = db.execute(
        f"SELECT name, iif(player IN hidden, NULL, {name_now('standings')}) FROM standings"
        " WHERE match = ? ORDER BY seat",
        (match,),
    ).fetchall()
    stored = names_in(head) or tuple(name for name, _ in rows)
    present = [name for _, name in rows] if len(rows) == len(stored) else _by_name(db, stored)
    names = tuple(seat_name(seat) if it is None else it for seat, it in enumerate(present))
    hidden = tuple(seat for seat, name in enumerate(present) if name is None)
    return Shown(names, hidden, names == stored)


def _by_name(db: sqlite3.Connection, stored: Sequence[str]) -> list[str | None]:
    """For a match that has no result. A name that several have had could be any one's."""
    holders, going = once_named(db, stored), names_being_forgotten(db)
    query = "SELECT 1 FROM hidden WHERE player IN (SELECT value FROM json_each(?))"
    shown: list[str | None] = []
    for seat, name in enumerate(stored):
        persons = {} if name == seat_name(seat) else holders.get(name, {})
        is_hidden = db.execute(query, (json.dumps(list(persons)),)).fetchone()
        is_unsafe = is_hidden or len(persons) > 1 or name in going
        shown.append(None if is_unsafe else next(iter(persons.values()), name))
    return shown
