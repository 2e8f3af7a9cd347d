"""What can go wrong with the server's folder, and the words for it."""

import errno
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Final

from tetris_server.match.archive import StorageProblem

LAST_BACKUP: Final = "tetris-server.last-backup"
"""A file that says where `--backup` last went, for the day that it is needed."""

_FULL: Final = (errno.ENOSPC, errno.EDQUOT)
_DISK_CODES: Final = (
    sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN,
)  # fmt: skip


class FolderError(Exception):
    """A sentence that says what went wrong and what to do."""


class FolderInUse(FolderError):
    pass


class DatabaseError(Exception):
    """The file cannot be used. The message reads on from "Cannot open FILE: "."""


class NewerDatabase(DatabaseError):
    pass


class DatabaseReplaced(DatabaseError):
    """Another file has taken the place of the one that the server has open."""


STORAGE_ERRORS: Final = (OSError, sqlite3.Error, DatabaseError)


def is_disk_fault(error: Exception) -> bool:
    """Whether the disk is full, read-only or failing, while the file itself may be sound."""
    if isinstance(error, OSError):
        return error.errno in (*_FULL, errno.EROFS, errno.EFBIG)
    return _code(error) in _DISK_CODES


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def reason(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def problem_of(error: Exception) -> StorageProblem:
    if _code(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", None) in _FULL:
        return StorageProblem.DISK_FULL
    if is_disk_fault(error):
        return StorageProblem.DISK_UNWRITABLE
    if is_damage(error):
        return StorageProblem.DATABASE_DAMAGED
    return StorageProblem.DATABASE_UNUSABLE


# untranslated: for a command and the log
def cannot_open(file: Path, error: Exception) -> str:
    """A sentence that names the file, and the best way back."""
    if isinstance(error, NewerDatabase):
        advice = "upgrade this one"
    elif _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        advice = "close the program that has it locked"
    elif isinstance(error, OSError) or is_disk_fault(error):
        advice = "check the disk, and that you may write there"
    else:
        advice = f"{restore_advice(file)}, or move it away to start with no names or results"
    return f"Cannot open {file} ({reason(error)}): {advice}."


# untranslated: for a command and the log
def restore_advice(file: Path) -> str:
    with suppress(OSError, UnicodeError):
        backup = file.with_name(LAST_BACKUP).read_text(encoding="utf-8").strip()
        return f"restore it from the backup {Path(backup) / file.name}"
    advice = "restore it from a backup made with --backup"
    if copies := sorted(file.parent.glob(f"{file.stem}.v*{file.suffix}")):
        advice += f" or from {copies[-1].name}, the copy from before its upgrade"
    return advice


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
