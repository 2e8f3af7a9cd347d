"""Reading a TETR.IO settings file from the disk, as changes to one player's settings."""

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from tetris_client.files.folders import downloads_folder
from tetris_client.settings.values import Place, Profile, Settings, Value
from tetris_core.ttc import INSTANT, MAX_TTC_BYTES, Imported, read_ttc
from tetris_core.words.importing import TTC_UNREADABLE

_MOST_OFFERED: Final = 3


def downloaded_files() -> list[str]:
    """The newest first."""
    with suppress(OSError):
        files = sorted(downloads_folder().glob("*.ttc"), key=os.path.getmtime, reverse=True)
        return [str(file) for file in files[:_MOST_OFFERED]]
    return []


def read_file(typed: str, settings: Settings, profile: Profile) -> Imported:
    """Raises ValueError with a sentence. Windows copies a path with quotes around it."""
    path = Path(os.path.expanduser(typed.strip().strip("\"'")))  # noqa: PTH111
    with suppress(OSError):
        if path.is_file():  # Opening a pipe would hang the window.
            with path.open("rb") as file:
                return read_ttc(file.read(MAX_TTC_BYTES + 1), settings.keymap_of(profile))
    raise ValueError(TTC_UNREADABLE())


def changes_of(imported: Imported, profile: Profile) -> dict[Place, Value]:
    changes: dict[Place, Value] = {(*profile.keys, it): keys for it, keys in imported.keys.items()}
    for name, value in imported.handling.items():
        is_instant = name == "soft_drop" and value == INSTANT
        changes[*profile.handling, name] = math.inf if is_instant else value
    return changes
