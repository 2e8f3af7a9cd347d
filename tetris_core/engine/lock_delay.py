"""How long a resting piece may still be moved."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LockDelay:
    ticks: int
    resets: int
    """How many moves start the wait again, until the piece reaches a new lowest row."""
