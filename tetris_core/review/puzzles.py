"""A mistake as a puzzle: which ones make the best, and whether another move fixes one."""

from collections.abc import Collection, Iterable
from typing import Final, NamedTuple
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts
from tetris_core.engine.units import COLUMNS
from tetris_core.engine.well import Well
from tetris_core.protocol.puzzles import Sketch
from tetris_core.review.mistakes import Mistake, mistake_in
from tetris_core.review.moments import Moment
from tetris_core.search import grid
from tetris_core.search.placements import Target
from tetris_core.translation import Phrase

PUZZLES_A_GAME: Final = 3

_APART: Final = 3
"""Pieces from one puzzle to the next, so that each shows a different board."""
_CROWDED: Final = 16
"""The height from which a stack is so near the top that almost any move is a blunder."""


class Puzzle(Struct, frozen=True, array_like=True):
    """It needs no replay, and names nobody. The server stores these, as it does a `Moment`."""

    setup: Setup
    moment: Moment
    better: Target
    reason: Phrase

    @classmethod
    def of(cls, setup: Setup, moment: Moment, better: Target, reason: Phrase) -> "Puzzle":
        alone = replace(setup, seats=min(2, setup.seats), teams=(), handicaps=(), latecomers=0)
        status = replace(moment.status, last_lock=None)
        moment = replace(moment, status=status, counts=Counts(), target=None, late_garbage=0)
        return cls(alone, moment, better, reason)

    @property
    def key(self) -> int:
        """What tells it from a player's other puzzles."""
        moment = self.moment
        return crc32(f"{moment.stack} {moment.status.previews} {moment.status.tick}".encode())

    @property
    def played(self) -> Sketch:
        return self.sketch(self.moment.played)

    def sketch(self, move: Target) -> Sketch:
        stack, status = self.moment.stack, self.moment.status
        assert status.piece
        kind = (status.hold or status.previews[0]) if move.hold else status.piece.kind
        before = Well.parse(stack).bits
        after = before | grid.bits_of(move.cells)
        # A row that is about to be cleared covers nothing.
        staying = ~((grid.full_rows(after) >> COLUMNS - 1) * grid.FLOOR_ROW)
        covered = grid.shadow(after & staying) & ~after & ~grid.shadow(before)
        return Sketch(stack, kind, move.cells, grid.cells_of(covered))

    def fault_in(self, move: Target) -> Phrase | None:
        """What a review would have said of this move: None if it is about as good as the best."""
        decision = self.moment.decision(self.setup)
        mistake = mistake_in(decision._replace(played=move))
        return mistake.reason if mistake else None


class Candidate(NamedTuple):
    """What the choice of puzzles needs to know of a mistake."""

    loss: float
    piece: int
    is_clear: bool
    """Whether there is room to think, and a way out that is a plain drop and covers no cell."""

    @classmethod
    def of(cls, mistake: Mistake, puzzle: Puzzle) -> "Candidate":
        well = mistake.view.well
        is_plain = mistake.better.spin == "none" and not well.is_covered(mistake.better.cells)
        is_clear = is_plain and well.height < _CROWDED and not puzzle.sketch(puzzle.better).holes
        return cls(mistake.loss, mistake.piece, is_clear)


def next_worst(found: Iterable[Candidate], taken: Collection[Candidate]) -> Candidate | None:
    """The greatest loss that is left, unless another would teach more.

    A lost game ends in a run of blunders on one hopeless board, where even the best move is ugly.
    """

    def merit(candidate: Candidate) -> tuple[bool, bool, float, int]:
        is_apart = all(abs(candidate.piece - it.piece) >= _APART for it in taken)
        return candidate.is_clear, is_apart, candidate.loss, -candidate.piece

    return max((it for it in found if it not in taken), key=merit, default=None)
