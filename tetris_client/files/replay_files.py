"""Finding replays on disk, and reading them."""

import errno
from collections.abc import Iterator
from pathlib import Path

from tetris_client.files import folders
from tetris_core.replay import Replay, ReplayError, read
from tetris_core.replay.records import SUFFIX
from tetris_core.translation import Phrase, phrase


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
        if error.errno in (errno.ENOENT, errno.EINVAL):
            raise ReplayError(phrase("replay_missing", "no such file or directory")) from None
        # No catalogue has this code, so the system's own words are shown.
        raise ReplayError(Phrase("system_error", (error.strerror or str(error)).lower())) from None
