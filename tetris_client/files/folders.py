"""Where the client keeps things, and how it writes them."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from tetris_core.translation import tr

_APP = "tetris-multiplayer"
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2)


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def make_data_private() -> None:
    """The data names players, in replays and logs. On Windows, a user's folders are private."""
    with suppress(OSError):  # Whatever then writes there reports the trouble.
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
        data_folder().chmod(data_folder().stat().st_mode & 0o700)


def downloads_folder() -> Path:
    return platformdirs.user_downloads_path()


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file to write. Whatever happens, `path` holds its old contents or all of the new."""
    path = Path(os.path.realpath(path))  # Write to a link's target, and keep the link.
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, tr("it is not a regular file"))
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".tetris-{secrets.token_hex(6)}.tmp")
    try:
        temporary.touch(0o600 if private else 0o666)
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        _rename(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def _rename(source: Path, to: Path) -> None:
    """Windows renames no file that is open, and a virus scanner opens each new one for a moment."""
    for seconds in _RETRY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(to)
            return
        time.sleep(seconds)
    source.replace(to)


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    with replacing(path, private=private) as file:
        file.write(data)
