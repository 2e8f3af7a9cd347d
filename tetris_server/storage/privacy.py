"""Making a folder's files their owner's alone, where an earlier release or a copy left them open.

The folder itself is left as it is, since it may be the host's home, and so is any file in it that
is not the server's.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from tetris_core.protocol.limits import ADMIN_KEY_FILE
from tetris_core.replay.records import SUFFIX
from tetris_server.private_file import is_private, make_private
from tetris_server.storage.faults import LAST_BACKUP
from tetris_server.storage.folder import REPLAYS

_PATTERNS: Final = (
    "tetris-server*.db*", "tetris-server*.log*", "tetris-server.*-key", ADMIN_KEY_FILE, LAST_BACKUP,
)  # fmt: skip


def make_files_private(folder: Path) -> None:
    with suppress(OSError):
        for pattern in _PATTERNS:
            for file in filter(Path.is_file, folder.glob(pattern)):
                make_private(file)
        # Listing a large folder is slow, so that is done only on the start that closes it.
        if (replays := folder / REPLAYS).is_dir() and not is_private(replays):
            make_private(replays)
            if is_private(replays):
                _make_replays_private(replays)


def _make_replays_private(replays: Path) -> None:
    with os.scandir(replays) as entries:
        for entry in entries:
            if SUFFIX in entry.name and entry.is_file(follow_symlinks=False):
                make_private(Path(entry))
