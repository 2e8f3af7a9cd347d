"""How long a resting piece may still be moved."""

from msgspec import Struct


class LockDelay(Struct, frozen=True):
    ticks: int
    resets: int
    """How many moves start the wait again, until the piece reaches a new lowest row."""
