"""Finding replays on disk, and reading them."""

import errno
import os
from collections.abc import Iterator
from pathlib import Path

from tetris_client.files import folders
from tetris_core.replay import Replay, ReplayError, read
from tetris_core.replay.records import SUFFIX


def usual_folders() -> list[Path]:
    """The player's own replays, and those of a server that was run from here."""
    here = Path("replays")
    return [folders.data_folder() / "replays", *([here] if here.is_dir() else [])]


def replays_in(folder: Path) -> Iterator[Path]:
    """At any depth. A pipe or a folder with a replay's name is passed over."""
    return (path for path in folder.rglob("*" + SUFFIX) if path.is_file())


def load(path: Path) -> Replay:
    """Raises only ReplayError."""
    try:
        with path.open("rb") as file:
            return read(file)
    except OSError as error:
        # Windows calls a name with `*` in it an invalid argument.
        reason = os.strerror(errno.ENOENT) if error.errno == errno.EINVAL else error.strerror
        raise ReplayError((reason or str(error)).lower()) from None
