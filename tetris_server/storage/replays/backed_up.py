"""Forgetting, in the replays of an earlier backup, those whom the server has forgotten since."""

import sqlite3
from pathlib import Path

from tetris_core.replay.records import SUFFIX
from tetris_server.storage import forgotten
from tetris_server.storage.atomic_file import atomic_file
from tetris_server.storage.replays.anonymous_seats import anonymised, names_in_file


def forget_in_backup(db: sqlite3.Connection, source: Path, backup: Path) -> None:
    """Call this before the new replays are copied. `source` and `backup` are folders of replays.

    Nobody knows the names any more. So a replay that has no result, and that only the backup still
    has, loses all of its names.
    """
    seats = forgotten.seats_of(db, forgotten.documents_under(db))
    files = {path.name.partition(SUFFIX)[0]: path for path in backup.glob(f"*{SUFFIX}")}
    unknown = set(forgotten.without_result(db, files))
    for leftover in backup.glob(f"*{SUFFIX}.*"):
        leftover.unlink()
    for match, path in files.items():
        if match not in seats and match not in unknown:
            continue
        names, original = names_in_file(path), source / path.name
        if original.exists():
            # A file with other names can have the same size, and would then not be copied.
            new = original.read_bytes() if names_in_file(original) != names else None
        else:
            new = anonymised(path.read_bytes(), seats.get(match, range(len(names or ()))))
        if new == b"":
            path.unlink()
        elif new and new != path.read_bytes():
            with atomic_file(path) as temporary:
                temporary.write_bytes(new)
