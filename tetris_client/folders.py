"""Where the client keeps things, and how it writes them."""

import os
import shutil
from pathlib import Path

import platformdirs

_APP = "tetris-multiplayer"


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Whatever happens, the file holds either what it did or all of `data`."""
    path = path.resolve()  # Through a link, not over it.
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        temporary.touch(0o600 if private else 0o666)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
