"""Whether a lock is a spin."""

from typing import Final, Literal

from msgspec import Struct

from tetris_core.engine.positions import NOT_TURNED, TURNED_BY_LAST_KICK, Position
from tetris_core.engine.well import Well

Spin = Literal["none", "mini", "full"]

# Clockwise from the top left, so that corners n and n + 1 are beside the point of a T in state n.
_BOX_CORNERS: Final = ((0, 0), (0, 2), (2, 2), (2, 0))


class Spins(Struct, frozen=True):
    pieces: Literal["none", "t", "all"]
    """A T spins by its corners. With "all", so does any piece that cannot move."""
    full_by_last_kick: tuple[int, ...] = (0, 1, 2, 3)
    """The states in which a T that came by the last kick is a full spin, wherever it points."""

    def can_spin(self, kind: str) -> bool:
        return self.pieces == "all" or (self.pieces == "t" and kind == "T")

    def judge(self, position: Position, well: Well, last_move: int) -> Spin:
        """The spin of a piece that is about to lock where it rests."""
        if last_move == NOT_TURNED or self.pieces == "none":
            return "none"
        if position.kind == "T":
            row, column, state = position.row, position.column, position.rotation
            corners = [well.is_solid(row + down, column + right) for down, right in _BOX_CORNERS]
            if sum(corners) >= 3:
                kicked_in = last_move == TURNED_BY_LAST_KICK and state in self.full_by_last_kick
                facing_both = corners[state] and corners[(state + 1) % 4]
                return "full" if facing_both or kicked_in else "mini"
        return "mini" if self.pieces == "all" and position.is_immobile(well.bits) else "none"
