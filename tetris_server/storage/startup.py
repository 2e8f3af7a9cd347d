"""What a server reads into memory at its start, so that no greeting or match waits for the disk."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from tetris_server.match.bests import Bests
from tetris_server.storage.database.database import Database
from tetris_server.storage.folder import Folder, explained
from tetris_server.storage.players import delete_unused_if_full
from tetris_server.storage.rankings.corrections import hidden_names


@dataclass(frozen=True, slots=True)
class StartupState:
    server_id: str
    released: list[str]
    """The names that `--release` has freed while no server ran."""
    documents: dict[str, bytes]
    bests: Bests


def read_startup_state(folder: Folder, fixed_seed: int | None) -> StartupState:
    database = folder.database
    with explained(folder.path):
        released: list[str] = []
        with suppress(sqlite3.OperationalError):  # On a full disk, both can wait for another start.
            database.write(delete_unused_if_full)
            released = database.pop_released()
        bests, documents = read_bests(database, fixed_seed), database.documents()
        for entry in folder.unstored_results():
            changed = documents | entry.documents
            documents = {key: data for key, data in changed.items() if data is not None}
    return StartupState(database.server_id, released, documents, bests)


def read_bests(database: Database, fixed_seed: int | None) -> Bests:
    hidden = database.read(hidden_names)
    return Bests(database.records(fixed_seed), hidden, database.personal_bests(fixed_seed))
