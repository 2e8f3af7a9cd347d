"""Making, checking, upgrading and copying the database's file. All of it waits for the disk."""

import logging
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import Final
from urllib.parse import quote

from tetris_server.private_file import open_private
from tetris_server.storage.atomic_file import TEMPORARY_SUFFIX, atomic_file
from tetris_server.storage.database import schema
from tetris_server.storage.database.clear_passwords import scramble_passwords
from tetris_server.storage.faults import DatabaseError, NewerDatabase, is_disk_fault

UPGRADE_CACHE_KIB: Final = 64 * 1024
_WITH_CLEAR_PASSWORDS: Final = 2
_SIDE_FILES: Final = ("-wal", "-shm")

log = logging.getLogger(__name__)


# untranslated: for the command that opens the file
def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """Open a file that exists and is of a version that this release knows, and change nothing."""
    if not path.is_file():
        raise DatabaseError("there is no such file")
    if not path.stat().st_size:  # SQLite would take it for a new one, and delete its log.
        raise DatabaseError("it is empty")
    db = sqlite3.connect(f"{uri_of(path.resolve())}?{options}", uri=True, check_same_thread=False)
    try:
        version = schema.version_of(db)
        if version > schema.newest_version():
            raise NewerDatabase("a newer release wrote it")
        if version == 0:
            raise DatabaseError("it holds none of a server's tables")
    except BaseException:
        db.close()
        raise
    return db


def uri_of(path: PurePath) -> str:
    """`Path.as_uri` would make a Windows share's server the URI's host, which SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def connect_read_only(path: Path) -> sqlite3.Connection:
    try:
        return connect(path, "mode=ro")
    except sqlite3.OperationalError as error:
        if not is_disk_fault(error):
            raise
        # This writes nothing at all, but misses what a crash left in the log.
        return connect(path, "immutable=1")


def is_blank(path: Path) -> bool:
    """Whether there is no database here yet: no file, or one that was never given its tables."""
    if not path.exists() or not path.stat().st_size:
        return True
    with closing(sqlite3.connect(path)) as db, suppress(sqlite3.Error):
        return not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    return False


def in_memory(server_id: str) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    schema.migrate(db)
    with db:
        db.execute("INSERT INTO server VALUES (?)", (server_id,))
    return db


def create(path: Path, server_id: str) -> None:
    """A new file appears whole, so an empty one is damage and never a failed first start."""
    log_file, shared_memory = side_files(path)
    if log_file.exists() and log_file.stat().st_size:
        # This side file's database has gone, and the file may hold its last results.
        log_file.replace(log_file.with_name(log_file.name + ".old"))
    shared_memory.unlink(missing_ok=True)
    with closing(in_memory(server_id)) as db:
        copy(db, path)


def copy(db: sqlite3.Connection, to: Path) -> None:
    """Copy one moment of a database, which others may go on writing to."""
    with atomic_file(to) as temporary:
        write_copy(db, temporary)


def write_copy(db: sqlite3.Connection, to: Path) -> None:
    to.with_name(to.name + "-journal").unlink(missing_ok=True)  # A crash may have left it.
    open_private(to).close()  # SQLite fills an empty file, and gives its side files the same mode.
    db.execute("VACUUM INTO ?", (str(to.resolve()),))


def check(db: sqlite3.Connection) -> None:
    """Read the first row of every table and index. Reading them all would make starting slow."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    for (table,) in db.execute(query).fetchall():
        db.execute(f"SELECT * FROM {_quoted(table)} LIMIT 1").fetchall()
        query = """
            SELECT list.name, info.name
            FROM pragma_index_list(?) list, pragma_index_info(list.name) info
            WHERE seqno = 0 AND info.name IS NOT NULL AND NOT partial
        """
        for index, column in db.execute(query, (table,)).fetchall():
            db.execute(
                f"SELECT 1 FROM {_quoted(table)} INDEXED BY {_quoted(index)}"
                f" ORDER BY {_quoted(column)} LIMIT 1"
            ).fetchall()


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Migrate an older file, after making a copy of it. Neither is left with a clear password."""
    # No transaction can hold a VACUUM, so this file reminds the start after a crash to do it.
    reminder = path.with_name(path.name + "-vacuum")
    if (version := schema.version_of(db)) < schema.newest_version():
        kept = path.with_suffix(f".v{version}{path.suffix}")
        log.info("upgrading %s, and keeping a copy of it as %s", path, kept.name)
        db.execute(f"PRAGMA cache_size = -{UPGRADE_CACHE_KIB}")
        with atomic_file(kept) as temporary:
            write_copy(db, temporary)
            if version == _WITH_CLEAR_PASSWORDS:
                _scramble(temporary)
                reminder.touch()
        schema.migrate(db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if reminder.exists() and _vacuum(db):
        reminder.unlink()


def _scramble(file: Path) -> None:
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA journal_mode = OFF")  # The file is thrown away after a crash.
        scramble_passwords(db)
        db.execute("VACUUM")


def _vacuum(db: sqlite3.Connection) -> bool:
    """Write the file afresh, without what its free space held. Returns whether that is done."""
    try:
        db.execute("VACUUM")
        is_busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError as error:
        log.warning("old passwords stay in the database's free space for now: %s", error)
        return False
    return not is_busy


def side_files(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in _SIDE_FILES]


def inodes(path: Path) -> tuple[int | None, ...]:
    """The ids of the database and its side files, which change if one is deleted or swapped."""
    return tuple(_inode(file) for file in (path, *side_files(path)))


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def old_copies(path: Path) -> list[Path]:
    """What upgrades, crashes and lost databases have left beside the file."""
    patterns = (f"{path.stem}.v[0-9]*", f"{path.stem}{TEMPORARY_SUFFIX}*", f"{path.name}-wal.old")
    return sorted(it for pattern in patterns for it in path.parent.glob(pattern) if it.is_file())
