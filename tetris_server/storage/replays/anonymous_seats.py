"""Taking the names of some seats out of replay files, for good."""

import io
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from tetris_core.replay.reader import ReplayError, unpack
from tetris_core.replay.recording import compress
from tetris_core.replay.records import seat_name
from tetris_core.replay.renaming import HEAD_BYTES, cut_off, names_in, renamed

BATCH_SECONDS: Final = 0.25
"""A batch ends with the file that passes this, so that others who need the process get a turn."""


def names_in_file(path: Path) -> tuple[str, ...] | None:
    """None if it has gone, or has no header."""
    try:
        with path.open("rb") as file:
            return names_in(file.read(HEAD_BYTES))
    except FileNotFoundError:
        return None


def anonymised(file: bytes, seats: Collection[int]) -> bytes:
    """Empty if the file is so damaged that only deleting it will remove the names."""
    if not (names := names_in(file)):
        return b""
    wanted = tuple(seat_name(seat) if seat in seats else it for seat, it in enumerate(names))
    if wanted == names:
        return file
    with suppress(ReplayError):
        return renamed(file, wanted)
    with suppress(ReplayError):
        salvaged, _ = unpack(io.BytesIO(file), salvage=True)
        return renamed(cut_off(compress(salvaged)), wanted)
    return b""


def anonymise_some(jobs: Sequence[tuple[Path, Collection[int]]]) -> list[bytes | None]:
    """The new contents of the first few files. None is for one that needs no change."""
    done: list[bytes | None] = []
    deadline = time.monotonic() + BATCH_SECONDS
    for path, seats in jobs:
        try:
            file = path.read_bytes()
        except FileNotFoundError:
            done.append(None)
        else:
            done.append(None if (new := anonymised(file, seats)) is file else new)
        if time.monotonic() > deadline:
            break
    return done
