"""A replay's inputs, held in columns so that millions of them take 13 bytes each."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tetris_core.replay.records import Action


class Entry(NamedTuple):
    """One logged input."""

    tick: int
    seat: int
    action: Action


class Entries:
    """Every input in the order applied. Only the reader adds to the columns."""

    __slots__ = ("actions", "seats", "ticks")

    def __init__(self) -> None:
        self.ticks = array("I")
        self.seats = bytearray()
        self.actions: list[Action] = []

    def __len__(self) -> int:
        return len(self.actions)

    def __iter__(self) -> Iterator[Entry]:
        return map(Entry, self.ticks, self.seats, self.actions)

    def count_up_to(self, tick: int) -> int:
        """How many act on this tick or before it."""
        return bisect_right(self.ticks, tick)

    def between(self, first: int, last: int) -> Iterator[Entry]:
        """Those that act from one tick to another, both included."""
        for at in range(bisect_left(self.ticks, first), self.count_up_to(last)):
            yield Entry(self.ticks[at], self.seats[at], self.actions[at])
