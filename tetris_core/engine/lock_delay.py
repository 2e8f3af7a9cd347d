"""How long a resting piece may still be moved."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LockDelay:
    ticks: int
    resets: int


@dataclass(slots=True)
class LockTimer:
    """One piece's use of the lock delay."""

    lowest: int
    """The lowest row that the piece has reached."""
    waited: int = 0
    resets: int = 0
    touched: bool = False
    """Whether the piece has ever rested."""
    rested: bool = False
    """Whether it has rested at any moment of this tick."""

    def restart(self, delay: LockDelay) -> None:
        """The piece was shifted or turned."""
        if self.touched and self.resets < delay.resets:
            self.resets += 1
            self.waited = 0

    def arrive(self, bottom: int, resting: bool) -> None:
        """The piece is somewhere new, with its lowest cell in row `bottom`."""
        if bottom > self.lowest:
            self.lowest = bottom
            self.resets = 0
        if resting:
            self.touch()

    def touch(self) -> None:
        self.touched = self.rested = True

    def is_spent(self, delay: LockDelay) -> bool:
        """Whether the piece locks when this tick ends, however long it has waited."""
        return self.rested and self.resets >= delay.resets
