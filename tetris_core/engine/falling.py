"""The piece in play: where it can move, and how much of the lock delay it has used.

Every move takes `filled`, the well's `bits`, and returns whether the piece moved.
"""

from msgspec import Struct

from tetris_core.engine.positions import NOT_TURNED, Position
from tetris_core.engine.rules import RuleSet


class Falling(Struct, gc=False):
    rules: RuleSet
    position: Position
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
        to = self.position.left
        return to is not None and not to.bits & filled and self._steer(to, filled, NOT_TURNED)

    def right(self, filled: int) -> bool:
        to = self.position.right
        return to is not None and not to.bits & filled and self._steer(to, filled, NOT_TURNED)

    def left_wall(self, filled: int) -> bool:
        to = self.position.leftmost(filled)
        return to is not self.position and self._steer(to, filled, NOT_TURNED)

    def right_wall(self, filled: int) -> bool:
        to = self.position.rightmost(filled)
        return to is not self.position and self._steer(to, filled, NOT_TURNED)

    def turn(self, filled: int, quarters: int) -> bool:
        start = self.position
        turn = start.turned(filled, quarters, self.rules.rotation)
        if turn is None:
            return False
        to, how = turn
        self._steer(to, filled, how)
        if to.row < start.row:
            # A lift counts as a touch, or a piece could be kicked upward for ever.
            self.touched = self.rested = True
        return True

    def descend(self, filled: int, most: int) -> int:
        """Move down by up to `most` rows. Returns how many."""
        start = to = self.position
        while most and (below := to.below) is not None and not below.bits & filled:
            to, most = below, most - 1
        if to is not start:
            self._arrive(to, filled, NOT_TURNED)
        return to.row - start.row

    def _steer(self, to: Position, filled: int, how: int) -> bool:
        if self.touched and (delay := self.rules.lock_delay) and self.resets < delay.resets:
            self.resets += 1
            self.waited = 0
        self._arrive(to, filled, how)
        return True

    def _arrive(self, to: Position, filled: int, how: int) -> None:
        self.position, self.last_move = to, how
        if to.bottom > self.lowest:
            self.lowest, self.resets = to.bottom, 0
        if to.below is None or to.below.bits & filled:
            self.resting = self.touched = self.rested = True
        else:
            self.resting = False
