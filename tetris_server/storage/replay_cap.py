"""A limit on the disk that finished replays take. Every method here waits for the disk."""

import logging
import re
from collections.abc import Callable, Container
from pathlib import Path
from typing import Final

from tetris_core.protocol.limits import MATCH_ID
from tetris_core.replay.records import SUFFIX

_LOW_WATER: Final = 0.95
"""Going a little under the cap saves asking the database after every match."""
_DATE_AND_TIME: Final = len("20300102-030405")

log = logging.getLogger(__name__)


class ReplayCap:
    """It counts and removes only files that a server named."""

    def __init__(self, folder: Path, most: int, on_boards: Callable[[], Container[str]]) -> None:
        self._most = most
        self._on_boards = on_boards
        self._folder = folder
        found = [
            (path.stem[:_DATE_AND_TIME], (stat := path.stat()).st_mtime_ns, path.stem, stat.st_size)
            for path in folder.glob("*" + SUFFIX)
            if re.fullmatch(MATCH_ID, path.stem) and path.is_file()
        ]
        self._sizes = {match: size for *_, match, size in sorted(found)}
        """Oldest first."""
        self._total = sum(self._sizes.values())

    def add(self, path: Path) -> None:
        """Count a new replay, and make room for it. Its players may be about to watch it."""
        size = path.stat().st_size
        self._total += size
        self.enforce()
        self._sizes[path.stem] = size

    def enforce(self) -> None:
        if self._total <= self._most:
            return
        kept, before = self._on_boards(), len(self._sizes)
        for match in [match for match in self._sizes if match not in kept]:
            if self._total <= self._most * _LOW_WATER:
                break
            try:
                (self._folder / (match + SUFFIX)).unlink(missing_ok=True)
            except OSError as error:
                log.warning("could not remove the replay of %s: %s", match, error.strerror)
            else:
                self._total -= self._sizes.pop(match)
        if removed := before - len(self._sizes):
            log.info("removed %d of the oldest replays, to stay under the cap", removed)
