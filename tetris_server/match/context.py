"""What every match of a server shares."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from tetris_server.match.archive import Archive
from tetris_server.match.bests import Bests


@dataclass(frozen=True, slots=True)
class MatchContext:
    """Random numbers and the date come through here, so that a test can supply its own."""

    archive: Archive
    bests: Bests
    random_bits: Callable[[int], int]
    today: Callable[[], datetime]
    fixed_seed: int | None = None
