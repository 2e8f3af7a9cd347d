"""What a server reads into memory at its start, so that no greeting or match waits for the disk."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from tetris_server.match.bests import Bests
from tetris_server.session.names import MAX_NAMES
from tetris_server.storage.folder import Folder, explained
from tetris_server.storage.worker import StorageWorker

BESTS_AT_START: Final = 5000
"""The newest personal bests are read before the server starts, and the rest while it runs."""
_BESTS_A_PAGE: Final = 250


@dataclass(frozen=True, slots=True)
class History:
    server_id: str
    owners: dict[str, bytes]
    spellings: dict[str, str]
    bests: Bests
    fixed_seed: int | None
    older_bests: int | None
    """Where the personal bests that are still to be read begin."""


def read_history(folder: Folder, fixed_seed: int | None) -> History:
    database = folder.database
    with explained(folder.path):
        with suppress(sqlite3.OperationalError):  # On a full disk, both can wait for another start.
            database.pop_released()  # They are gone from the owners already.
            if database.count_names() >= MAX_NAMES:
                database.release_unused()
        newest, older = database.page_of_bests(fixed_seed, None, BESTS_AT_START)
        bests = Bests([*database.records(fixed_seed), *newest])
        owners, spellings = database.owners(), database.spellings()
    return History(database.server_id, owners, spellings, bests, fixed_seed, older)


async def read_older_bests(history: History, worker: StorageWorker) -> None:
    before = history.older_bests
    while before is not None:
        games, before = await worker.page_of_bests(history.fixed_seed, before, _BESTS_A_PAGE)
        for game in games:
            history.bests.add(*game)
