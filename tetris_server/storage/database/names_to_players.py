"""The step of database version 3 that makes one player of each stored name, and merges none.

Version 2 filed results under a name's key. Its documents called a person by their token's hash, or
with no token by "name KEY". This step writes plain JSON, so no later change of a type alters it.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import name_key
from tetris_server.players.person import guest_id

_Json = dict[str, Any]
_NUMBERED: Final = re.compile(r"(.+) [0-9]+")
_NO_TOKEN: Final = "name "


def make_players(db: sqlite3.Connection) -> None:
    players = _Players(db)
    for key, data in db.execute("SELECT key, data FROM documents ORDER BY key").fetchall():
        # A damaged document is left as it is, and is reported when the server reads it.
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            document = json.loads(data)
            if key == "moderation":
                _convert_orders(document, players)
            elif key.startswith("tournament/"):
                for entrant in document["entrants"]:
                    is_over = document.get("state") == "finished"
                    person = players.seated(entrant["person"], entrant["name"], is_over=is_over)
                    entrant |= {"person": person["id"], "name": person["name"]}
            elif key.startswith(("room/", "set/")):
                _convert_room(document.get("room", document), players)
            else:
                continue
            db.execute("UPDATE documents SET data = ? WHERE key = ?", (_encode(document), key))
    players.store(db)
    db.execute("DROP TABLE names")
    db.execute("DELETE FROM released")


class _Players:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._by_key: dict[str, _Json] = {}
        self._by_token = defaultdict[str, list[_Json]](list)
        self._made = 0
        # With `max`, SQLite takes the other columns from the row that has the most.
        rows = db.execute("SELECT player, name, max(rowid) FROM standings GROUP BY player")
        self._played = {key: name for key, name, _ in rows}
        owned = {
            key: rest for key, *rest in db.execute("SELECT player, owner, spelling FROM names")
        }
        hidden = [key for (key,) in db.execute("SELECT player FROM hidden")]
        for key in sorted({*self._played, *owned, *hidden}):
            owner, spelling = owned.get(key, (b"", None))
            person = self._make(key, spelling or self._played.get(key, key))
            if owner:
                self._give_device(person, owner.hex())

    def seated(self, reference: str, name: str, *, is_over: bool = False) -> _Json:
        """A seat code's move was never stored, so a seat in use may have a token new to its name.

        A name that has been released stays free, whichever token once sat under it.
        """
        key = name_key(name)
        known = self._by_key.get(key)
        person = known or self._make(key, name)
        if not reference.startswith(_NO_TOKEN) and not (known and (known["free"] or is_over)):
            self._give_device(person, reference)
        return person

    def meant_by(self, reference: str) -> list[str]:
        """An order was about a token, under all its names. With none, it is about the device."""
        if reference.startswith(_NO_TOKEN):
            key = reference.removeprefix(_NO_TOKEN)
            return [self._by_key[key]["id"] if key in self._by_key else guest_id(key)]
        return [person["id"] for person in self._by_token[reference]] or [reference]

    def rename(self, reference: str, old: str, new: str) -> None:
        """The old name stays a player of its own only if both names have results to keep apart."""
        before, after = self.seated(reference, old), self._by_key.get(name_key(new))
        if after and after is not before and name_key(old) not in self._played:
            for persons in (self._by_token[token] for token in before.get("devices", ())):
                persons.remove(before)
            self._by_key[name_key(old)] = after
        person = self._by_key[name_key(new)] = after or before
        person |= {"name": new, "cover": {"own_name": old, "by": "organiser"}}
        self.seated(reference, new)

    def store(self, db: sqlite3.Connection) -> None:
        self._note_numbered_names()
        documents = {f"player/{it['id']}": _encode(it) for it in self._by_key.values()}
        db.executemany("INSERT INTO documents VALUES (?, ?)", documents.items())
        db.execute("CREATE TEMP TABLE ids (key TEXT PRIMARY KEY, id TEXT NOT NULL) WITHOUT ROWID")
        db.executemany(
            "INSERT INTO ids VALUES (?, ?)", ((key, it["id"]) for key, it in self._by_key.items())
        )
        for table, column in (
            *((table, "player") for table in ("standings", "bests", "ratings", "hidden")),
            ("rated_seats", "player"), ("rated_seats", "identity"),
            ("rivals", "player"), ("rivals", "rival"),
        ):  # fmt: skip
            db.execute(
                f"UPDATE OR REPLACE {table}"
                f" SET {column} = (SELECT id FROM ids WHERE key = {column})"
                f" WHERE +{column} IN (SELECT key FROM ids)"
            )
        db.execute("DROP TABLE ids")

    def _make(self, key: str, name: str) -> _Json:
        # No key has a capital letter, so no row is converted twice.
        self._made += 1
        person = self._by_key[key] = {"id": f"P{self._made:07}", "name": name, "free": True}
        return person

    def _give_device(self, person: _Json, token: str) -> None:
        if token not in person.setdefault("devices", {}):
            person["devices"][token], person["free"] = {}, False
            person.setdefault("origin", token)
            self._by_token[token].append(person)

    def _note_numbered_names(self) -> None:
        """The device of "Ada 2" goes on asking for "Ada". A long name was cut for its number."""
        long_names = {
            key[:cut].rstrip(): person["name"]
            for key, person in self._by_key.items()
            if len(key) > MAX_NAME_LENGTH - 3 and not _NUMBERED.fullmatch(key)
            for cut in (MAX_NAME_LENGTH - 2, MAX_NAME_LENGTH - 3)
        }
        for key, person in self._by_key.items():
            if parts := _NUMBERED.fullmatch(key):
                plain = self._by_key.get(parts[1])
                if asked := plain["name"] if plain else long_names.get(parts[1]):
                    person["asked"] = asked


def _convert_orders(orders: _Json, players: _Players) -> None:
    for reference, renaming in orders.pop("renamings").items():
        players.rename(reference, renaming["old"], renaming["new"])
    bans, mutes = orders["bans"].items(), orders["mutes"].items()
    orders["bans"] = {id: ban for ref, ban in bans for id in players.meant_by(ref)}
    orders["mutes"] = _by_id(mutes, players)
    orders["admitted"] = [id for it in orders["admitted"] for id in players.meant_by(it)]


def _convert_room(room: _Json, players: _Players) -> None:
    ids = {}
    for seat in room["lineup"]:
        person = players.seated(seat["person"], seat["name"])
        ids[seat["person"]] = seat["person"] = person["id"]
    room["rounds"] = [
        [match, [ids[winner] for winner in winners if winner in ids]]
        for match, winners in room["rounds"]
    ]
    watching = room["watching"].items()
    room["watching"] = {id: watch for ref, watch in watching for id in players.meant_by(ref)}
    room["bans"] = _by_id(room["bans"].items(), players)


def _by_id(names: Iterable[tuple[str, str]], players: _Players) -> dict[str, str]:
    return {id: name for reference, name in names for id in players.meant_by(reference)}


def _encode(document: _Json) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode()
