"""A decision as a few hundred bytes of plain values, to keep in memory or in a database."""

from msgspec import Struct

from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Private, Status
from tetris_core.engine.stats import Counts
from tetris_core.engine.view import BoardView
from tetris_core.engine.well import Well
from tetris_core.review.decisions import Decision
from tetris_core.search.placements import Target


class Moment(Struct, frozen=True, array_like=True):
    """The server stores these, so a new field goes last and has a default."""

    stack: tuple[str, ...]
    status: Status
    private: Private
    counts: Counts
    target: int | None
    played: Target
    locked_at: int
    late_garbage: int

    @classmethod
    def of(cls, decision: Decision) -> "Moment":
        view = decision.view
        return cls(
            view.well.stack, view.status, decision.game.private(), view.counts, view.target,
            decision.played, decision.locked_at, decision.late_garbage,
        )  # fmt: skip

    def decision(self, setup: Setup, seat: int = 0) -> Decision:
        well = Well.parse(self.stack)
        game = setup.new_game().restored(well, self.status, self.private)
        view = BoardView(well, self.status, self.counts, self.target)
        return Decision(seat, view, game, self.played, self.locked_at, self.late_garbage)
