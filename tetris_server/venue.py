"""What every room of a server shares."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from tetris_server.archive import Archive
from tetris_server.bests import Bests
from tetris_server.register import Register


@dataclass(frozen=True, slots=True)
class Venue:
    """Chance and the calendar come through here, so that a test can supply its own."""

    id: str
    archive: Archive
    bests: Bests
    register: Register
    random_bits: Callable[[int], int]
    today: Callable[[], datetime]
    fixed_seed: int | None = None
    share: Callable[[], tuple[str, ...]] | None = None
    """Opens an embedded server to the network, and returns its addresses there."""
    password: str = field(default="", repr=False)
