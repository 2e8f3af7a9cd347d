"""The piece in play: where it can move, and how much of the lock delay it has used.

Every move takes `filled`, the well's `bits`, and returns whether the piece moved.
"""

from typing import Final

from msgspec import Struct

from tetris_core.engine.rotation import HALF_TURN
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.scoring import NOT_TURNED, TURNED, TURNED_BY_LAST_KICK
from tetris_core.engine.spots import Spot, spots_of
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS

_FIFTH_OFFSET: Final = 4


class Falling(Struct, gc=False):
    rules: RuleSet
    spot: Spot
    lowest: int
    """The lowest row that it has reached."""
    resting: bool
    touched: bool
    """Whether it has ever rested."""
    rested: bool
    """Whether it has rested at any moment of this tick."""
    waited: int = 0
    resets: int = 0
    fall: int = 0
    """What gravity has gained towards the next row."""
    last_move: int = NOT_TURNED

    def left(self, filled: int) -> bool:
        to = self.spot.left
        return to is not None and not to.bits & filled and self._steer(to, filled, NOT_TURNED)

    def right(self, filled: int) -> bool:
        to = self.spot.right
        return to is not None and not to.bits & filled and self._steer(to, filled, NOT_TURNED)

    def left_wall(self, filled: int) -> bool:
        to = self.spot
        while (further := to.left) is not None and not further.bits & filled:
            to = further
        return to is not self.spot and self._steer(to, filled, NOT_TURNED)

    def right_wall(self, filled: int) -> bool:
        to = self.spot
        while (further := to.right) is not None and not further.bits & filled:
            to = further
        return to is not self.spot and self._steer(to, filled, NOT_TURNED)

    def turn(self, filled: int, quarters: int) -> bool:
        spot = self.spot
        tetromino = spot.tetromino
        rotation, spots = (spot.rotation + quarters) % len(tetromino.states), spots_of(tetromino)
        for index, kick in enumerate(tetromino.kicks.get((spot.rotation, quarters), ())):
            to = spots.get((rotation, spot.row + kick[0], spot.column + kick[1]))
            if to is None or to.bits & filled or to.cells[0][0] < self.rules.rotation.ceiling:
                continue
            last_kick = index == _FIFTH_OFFSET and quarters != HALF_TURN
            self._steer(to, filled, TURNED_BY_LAST_KICK if last_kick else TURNED)
            if to.row < spot.row:
                # A lift counts as a touch, or a piece could be kicked upward for ever.
                self.touched = self.rested = True
            return True
        return False

    def landing(self, filled: int) -> Spot:
        """Where it would come to rest."""
        spot = self.spot
        height = filled.bit_length() // COLUMNS + 1
        if height < BOTTOM_ROW - spot.bottom:
            spot = spot.shaft[height]  # Nothing can be in the way above the stack.
        while (below := spot.below) is not None and not below.bits & filled:
            spot = below
        return spot

    def descend(self, filled: int, most: int) -> int:
        """Move down by up to `most` rows. Returns how many."""
        start = to = self.spot
        while most and (below := to.below) is not None and not below.bits & filled:
            to, most = below, most - 1
        if to is not start:
            self._arrive(to, filled, NOT_TURNED)
        return to.row - start.row

    def _steer(self, to: Spot, filled: int, how: int) -> bool:
        if self.touched and (delay := self.rules.lock_delay) and self.resets < delay.resets:
            self.resets += 1
            self.waited = 0
        self._arrive(to, filled, how)
        return True

    def _arrive(self, to: Spot, filled: int, how: int) -> None:
        self.spot, self.last_move = to, how
        if to.bottom > self.lowest:
            self.lowest, self.resets = to.bottom, 0
        if to.below is None or to.below.bits & filled:
            self.resting = self.touched = self.rested = True
        else:
            self.resting = False
