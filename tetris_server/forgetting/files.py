"""The part of forgetting that is about files. Each method raises Refusal if the disk fails."""

import json
import os
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final, TypeVar

import trio

from tetris_core.child_process import ProcessLost
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MATCH_ID
from tetris_core.protocol.names import name_key
from tetris_core.replay.records import SUFFIX
from tetris_core.translation import phrase
from tetris_server.forgetting.logs import clean_logs
from tetris_server.players.mentions import Mentions
from tetris_server.players.refusal import Refusal
from tetris_server.process_pool import JobTooSlow, PoolFull, ProcessPool
from tetris_server.storage import faults, forgotten
from tetris_server.storage.database.database_file import old_copies
from tetris_server.storage.folder import DATABASE, Folder
from tetris_server.storage.pacing import paced
from tetris_server.storage.replays.anonymous_seats import anonymise_some, names_in_file
from tetris_server.storage.replays.replay_files import PART_SUFFIX
from tetris_server.storage.worker import StorageWorker

Seats = dict[str, set[int]]
"""By the name of a replay's file, the seats whose names are to go."""

_FILES_A_BATCH: Final = 20
_FILES_A_LOOKUP: Final = 500
_BATCH_SECONDS: Final = 3600
_SEARCHED_AT_ONCE: Final = 64 * 1024

_T = TypeVar("_T")


class FolderCleaner:
    def __init__(self, folder: Folder, worker: StorageWorker, pool: ProcessPool) -> None:
        self._folder, self._worker, self._pool = folder, worker, pool

    async def settle(self) -> None:
        """Wait until whatever a crash left has become results and replays."""
        while await self._worker.on_folder(self._folder.index.step):
            pass

    async def clean_logs(self, mentions: Mentions) -> None:
        await _in_thread(partial(clean_logs, self._folder.path, mentions))

    async def remove_old_copies(self, names: Collection[str]) -> list[str]:
        """Returns those that went. None is edited, as it would be no copy of anything then."""

        def remove() -> list[str]:
            found = [it for it in old_copies(self._folder.path / DATABASE) if _holds(it, names)]
            for path in found:
                path.unlink()
            return [path.name for path in found]

        return await self._worker.on_folder(remove)

    async def last_backup(self) -> str | None:
        def read() -> str | None:
            with suppress(OSError, UnicodeError):
                return (self._folder.path / faults.LAST_BACKUP).read_text(encoding="utf-8").strip()
            return None

        return await trio.to_thread.run_sync(read)

    async def find_replays(self, ids: Collection[str], mentions: Mentions, until: str) -> Seats:
        """A replay with no result is known only by its names, so later ones than `until` are left.

        That is the start of a match's id.
        """
        worker = self._worker
        stored = await worker.look_up(partial(forgotten.seats_of, ids=ids))
        seats: Seats = {}
        files = iter(await _in_thread(self._list_replays))
        while page := {name.removesuffix(SUFFIX): name for name in islice(files, _FILES_A_LOOKUP)}:
            seats |= {name: stored[match] for match, name in page.items() if match in stored}
            others = await worker.look_up(partial(forgotten.without_result, matches=page))
            earlier = [page[it] for it in others if it < until or not re.match(MATCH_ID, it)]
            seats |= await _in_thread(partial(self._seats_by_name, earlier, mentions))
        return seats

    async def clean_some(self, seats: Seats) -> int:
        """Do a few of these, and take them off the list. Returns how many needed a change."""
        names, folder = list(islice(seats, _FILES_A_BATCH)), self._folder.replays.folder
        jobs = [(folder / name, seats[name]) for name in names]
        try:
            done = await self._pool.run(_BATCH_SECONDS, anonymise_some, jobs)
        except PoolFull:
            await trio.sleep(1)
            return 0
        except (OSError, ProcessLost, JobTooSlow) as error:
            raise _refusal(error) from None
        changed = {name: it for name, it in zip(names, done, strict=False) if it is not None}
        if changed:
            await self._worker.on_folder(partial(self._replace, changed))
        for name in names[: len(done)]:
            del seats[name]
        return len(changed)

    async def purge_database(self) -> None:
        await self._worker.purge()

    def _list_replays(self) -> list[str]:
        """A live match's parts are its own to rewrite."""
        files = self._folder.replays
        with os.scandir(files.folder) as entries:
            return [
                entry.name
                for entry in paced(entries)
                if entry.name.endswith((SUFFIX, PART_SUFFIX))
                and entry.name.removesuffix(PART_SUFFIX) not in files.live
                and entry.is_file()
            ]

    def _seats_by_name(self, files: Collection[str], mentions: Mentions) -> Seats:
        found: Seats = {}
        for file in paced(files):
            names = names_in_file(self._folder.replays.folder / file)
            seats = {seat for seat, name in enumerate(names or ()) if mentions.is_name(name)}
            # Parts that end inside their header hold no game, but may hold a name.
            if seats or (names is None and file.endswith(PART_SUFFIX)):
                found[file] = seats
        return found

    def _replace(self, files: Mapping[str, bytes]) -> None:
        self._folder.replays.replace(files)
        self._folder.index.recount([name.removesuffix(SUFFIX) for name in files])


def _holds(path: Path, names: Collection[str]) -> bool:
    """Any bytes of the file count, since its free pages keep what was deleted."""
    spellings = {it for name in names for it in (name, name_key(name), json.dumps(name)[1:-1])}
    wanted = [spelling.encode(errors="replace") for spelling in spellings]
    overlap, data = max(map(len, wanted), default=1), b""
    with path.open("rb") as file:
        while more := file.read(_SEARCHED_AT_ONCE):
            data = data[-overlap:] + more
            if any(it in data for it in paced(wanted)):
                return True
    return False


async def _in_thread(job: Callable[[], _T]) -> _T:
    try:
        return await trio.to_thread.run_sync(job)
    except OSError as error:
        raise _refusal(error) from None


def _refusal(error: Exception) -> Refusal:
    why = phrase(
        "files_not_cleaned",
        "The server cannot change its files: {reason}.",
        reason=faults.reason(error) or type(error).__name__,
    )
    return Refusal(ErrorCode.NOT_RECORDED, why)
