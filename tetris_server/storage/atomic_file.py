"""Writing a file so that it appears whole or not at all, and survives a power cut."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

TEMPORARY_SUFFIX: Final = ".tmp"
_MANY_FILES: Final = 500
_RETRY_SECONDS: Final = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yields a free path to write to. The file there then takes the place of `path`."""
    temporary = path.with_suffix(TEMPORARY_SUFFIX)
    temporary.unlink(missing_ok=True)
    try:
        yield temporary
        sync_file(temporary)
        rename(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()
    sync_folder(path.parent)


def rename(source: Path, to: Path) -> None:
    """Windows renames no file that is open, and a virus scanner opens each new one for a moment."""
    for seconds in _RETRY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(to)
            return
        time.sleep(seconds)
    source.replace(to)


def sync_file(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def sync_files(paths: Sequence[Path]) -> None:
    """Syncing the whole system once is far quicker than syncing thousands of files in turn.

    Only Linux promises to wait until that is done.
    """
    if sys.platform == "linux" and len(paths) > _MANY_FILES:
        os.sync()
    else:
        for path in paths:
            sync_file(path)


def sync_folder(folder: Path) -> None:
    """A rename is safe from a power cut only once its folder is synced."""
    if sys.platform != "win32":  # Windows cannot open a folder, and journals its renames.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # Some network file systems refuse to sync a folder.
                os.fsync(descriptor)
        finally:
            os.close(descriptor)
