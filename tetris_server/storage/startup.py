"""What a server reads into memory at its start, so that no greeting or match waits for the disk."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from tetris_server.match.bests import Bests
from tetris_server.storage.folder import Folder, explained
from tetris_server.storage.players import delete_unused_if_full
from tetris_server.storage.rankings.corrections import hidden_names
from tetris_server.storage.worker import StorageWorker

BESTS_AT_START: Final = 5000
"""The newest personal bests are read before the server starts, and the rest while it runs."""
_BESTS_A_PAGE: Final = 250


@dataclass(frozen=True, slots=True)
class StartupState:
    server_id: str
    released: list[str]
    """The names that `--release` has freed while no server ran."""
    documents: dict[str, bytes]
    bests: Bests
    fixed_seed: int | None
    older_bests: int | None
    """Where the personal bests that are still to be read begin."""


def read_startup_state(folder: Folder, fixed_seed: int | None) -> StartupState:
    database = folder.database
    with explained(folder.path):
        released: list[str] = []
        with suppress(sqlite3.OperationalError):  # On a full disk, both can wait for another start.
            database.write(delete_unused_if_full)
            released = database.pop_released()
        newest, older = database.page_of_bests(fixed_seed, None, BESTS_AT_START)
        bests = Bests([*database.records(fixed_seed), *newest], database.read(hidden_names))
        documents = database.documents()
    return StartupState(database.server_id, released, documents, bests, fixed_seed, older)


async def read_older_bests(state: StartupState, worker: StorageWorker) -> None:
    before = state.older_bests
    while before is not None:
        corrections = state.bests.corrections
        games, older = await worker.page_of_bests(state.fixed_seed, before, _BESTS_A_PAGE)
        if corrections == state.bests.corrections:  # Otherwise the page may hold a voided game.
            before = older
            for game in games:
                state.bests.add(*game)
