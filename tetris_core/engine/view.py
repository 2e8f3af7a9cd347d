"""One board as it is drawn, whether it comes from a live match or from a replay."""

from msgspec import Struct, field

from tetris_core.engine.seat import Seat
from tetris_core.engine.state import Status
from tetris_core.engine.stats import Counts
from tetris_core.engine.well import Well


class BoardView(Struct, frozen=True):
    well: Well
    status: Status
    counts: Counts = field(default_factory=Counts)
    target: int | None = None
    """The seat that this board's latest attack went to."""

    @classmethod
    def of(cls, seat: Seat) -> "BoardView":
        return cls(seat.game.well, seat.game.status(), seat.stats.counts(), seat.last_target)
