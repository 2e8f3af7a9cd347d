"""What a host can do to a folder while a server runs on it. Each task returns a line to print.

The server may be of an older release, so nothing here takes its lock or migrates its database.
"""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from tetris_core.protocol.names import name_key, quoted
from tetris_core.replay.records import SUFFIX
from tetris_server.players.registry import FORGETTING
from tetris_server.storage import faults
from tetris_server.storage.atomic_file import (
    TEMPORARY_SUFFIX,
    atomic_file,
    rename,
    sync_files,
    sync_folder,
)
from tetris_server.storage.database import database_file, schema
from tetris_server.storage.faults import STORAGE_ERRORS, FolderError
from tetris_server.storage.folder import DATABASE, LOCK, REPLAYS, explained
from tetris_server.storage.forgotten import documents_under
from tetris_server.storage.players import is_owned
from tetris_server.storage.replays.backed_up import forget_in_backup
from tetris_server.storage.replays.replay_files import PART_SUFFIX

_FILES_A_BATCH: Final = 10_000
_FIRST_WITH_PLAYERS: Final = 3


def release(folder: Path, name: str) -> str:
    """List a name for the server to free, now or at its next start."""
    key = name_key(name.encode(errors="replace").decode())
    with explained(folder), closing(database_file.connect(_database_in(folder))) as db, db:
        if schema.version_of(db) < _FIRST_WITH_PLAYERS:
            found = bool(db.execute("DELETE FROM names WHERE player = ?", (key,)).rowcount)
        else:
            found = is_owned(db, key)
        if not found:
            raise FolderError(f"Nobody owns the name {quoted(name)}: check its spelling.")
        db.execute("INSERT OR IGNORE INTO released VALUES (?)", (key,))
    return f"Released {quoted(name)}. Its scores and rating go to whoever uses it next."


def back_up(folder: Path, to: Path) -> str:
    """Make `to` a folder that a server can run on. A later backup copies only new replays."""
    file = _database_in(folder)
    if to.resolve() == folder.resolve() or to.resolve().is_relative_to(folder.resolve() / REPLAYS):
        raise FolderError(f"{to} is the server's own folder: give --backup another.")
    with explained(folder):
        db = database_file.connect_read_only(file)
    try:
        with closing(db):
            (to / REPLAYS).mkdir(parents=True, exist_ok=True)
            with FileLock(to / LOCK, timeout=0):
                _check_nothing_is_lost(db, to / DATABASE)
                # The database is copied first and named last, so every result has its replay.
                with atomic_file(to / DATABASE) as temporary:
                    database_file.write_copy(db, temporary)
                    _forget_there(temporary, folder, to)
                    copied, held = _copy_replays(folder / REPLAYS, to / REPLAYS)
                    for side_file in database_file.side_files(to / DATABASE):
                        side_file.unlink(missing_ok=True)
    except Timeout:
        raise FolderError(
            f"A server or another backup is using {to}: give --backup another folder."
        ) from None
    except STORAGE_ERRORS as error:
        if faults.is_damage(error):
            raise FolderError(faults.cannot_open(file, error)) from None
        raise FolderError(
            f"Cannot back up to {to} ({faults.reason(error)}): make room, or choose another folder."
        ) from None
    with suppress(OSError, UnicodeError):
        (folder / faults.LAST_BACKUP).write_text(f"{to.resolve()}\n", encoding="utf-8")
    return f"Backed up the database and {held:,} replays ({copied:,} new) to {to}."


def _database_in(folder: Path) -> Path:
    if not os.path.isfile(file := folder / DATABASE):  # noqa: PTH113 (this one never raises)
        raise FolderError(f"Cannot use {file} (there is no such file): check --dir.")
    return file


def _check_nothing_is_lost(db: sqlite3.Connection, earlier: Path) -> None:
    """Refuse to replace another server's database, or a later state of this one."""
    if not earlier.exists():
        return
    server = "SELECT id FROM server"
    try:
        with closing(database_file.connect(earlier)) as other:
            same_server = other.execute(server).fetchall() == db.execute(server).fetchall()
            latest = other.execute("SELECT id FROM matches ORDER BY rowid DESC LIMIT 1").fetchone()
    except STORAGE_ERRORS as error:
        raise FolderError(
            f"Cannot read the earlier backup {earlier} ({faults.reason(error)}): "
            "move it away, or give --backup another folder."
        ) from None
    known = not latest or db.execute("SELECT 1 FROM matches WHERE id = ?", latest).fetchall()
    if not (same_server and known):
        raise FolderError(
            f"{earlier} holds names or results that this server does not: "
            "give --backup another folder."
        )


def _forget_there(copy: Path, folder: Path, to: Path) -> None:
    """The earlier backup's database is replaced last, so a crash leaves this to be done again."""
    if not (to / DATABASE).exists():
        return
    with closing(database_file.connect(to / DATABASE)) as earlier:
        done = documents_under(earlier) - documents_under(earlier, FORGETTING)
    with closing(database_file.connect(copy, "immutable=1")) as db:
        if documents_under(db) - done:
            forget_in_backup(db, folder / REPLAYS, to / REPLAYS)
            for old in database_file.old_copies(to / DATABASE):
                if old != copy:
                    old.unlink()


def _copy_replays(source: Path, to: Path) -> tuple[int, int]:
    """Returns how many finished replays were copied, and how many the backup has."""
    copied, listed = 0, set[str]()
    # A match that ends during the first pass may be listed under neither of its two names.
    for suffixes in ((SUFFIX, PART_SUFFIX), (SUFFIX,)):
        found = [name for name in _names(source) if name.endswith(suffixes)]
        listed.update(found)
        for first in range(0, len(found), _FILES_A_BATCH):
            batch = _copy_batch(source, to, found[first : first + _FILES_A_BATCH])
            copied += sum(name.endswith(SUFFIX) for name in batch)
    names = set(_names(to))
    for name in names:
        ended = name not in listed or name.removesuffix(PART_SUFFIX) + SUFFIX in names
        if name.endswith(PART_SUFFIX) and ended:
            (to / name).unlink()
    return copied, sum(name.endswith(SUFFIX) for name in names)


def _copy_batch(source: Path, to: Path, names: list[str]) -> list[str]:
    """Returns those that were new. None gets its name until it is whole and synced."""
    temporaries = {name: to / (name + TEMPORARY_SUFFIX) for name in names}
    copied = []
    try:
        for name in names:
            if _copy_if_new(source / name, to / name, temporaries[name]):
                copied.append(name)
        sync_files([temporaries[name] for name in copied])
        for name in copied:
            rename(temporaries[name], to / name)
    except BaseException:
        for temporary in temporaries.values():
            with suppress(OSError):
                temporary.unlink()
        raise
    sync_folder(to)
    return copied


def _copy_if_new(source: Path, to: Path, temporary: Path) -> bool:
    """A file that has gone since it was listed was renamed, or removed by the cap."""
    try:
        status = source.stat()
        if to.exists() and to.stat().st_size == status.st_size:
            return False
        shutil.copyfile(source, temporary)
    except FileNotFoundError:
        if source.exists():
            raise
        return False
    with suppress(OSError):  # Some network file systems do not let a time be set.
        os.utime(temporary, ns=(status.st_atime_ns, status.st_mtime_ns))
    return True


def _names(folder: Path) -> list[str]:
    if not folder.is_dir():
        return []
    with os.scandir(folder) as entries:
        return [entry.name for entry in entries if entry.is_file()]
