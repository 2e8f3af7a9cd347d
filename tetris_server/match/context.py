"""What every match of a server shares."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from tetris_server.match.archive import Archive
from tetris_server.match.bests import Bests
from tetris_server.match.timings import USUAL_TIMINGS, Timings
from tetris_server.players.recipient import Recipient, Ticket
from tetris_server.players.registry import Registry
from tetris_server.players.searches import Searches


@dataclass(frozen=True, slots=True)
class MatchContext:
    """Random numbers, the date and waits come through here, so that a test can supply its own."""

    archive: Archive
    bests: Bests
    registry: Registry
    searches: Searches
    random_bits: Callable[[int], int]
    today: Callable[[], datetime]
    fixed_seed: int | None = None
    timings: Timings = USUAL_TIMINGS
    recipients: dict[Ticket, Recipient] = field(default_factory=dict)
    """Every client that is here. The lobby keeps this up to date, and matches only read it."""
