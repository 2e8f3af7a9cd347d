"""What every room of a server shares."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from tetris_server.archive import Archive
from tetris_server.bests import Bests


@dataclass(frozen=True, slots=True)
class Venue:
    """Chance and the calendar come through here, so that a test can supply its own."""

    id: str
    archive: Archive
    bests: Bests
    random_bits: Callable[[int], int]
    today: Callable[[], datetime]
    fixed_seed: int | None = None
