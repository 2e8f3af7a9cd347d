"""A set's score. It knows nothing of rooms, players or time."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

_C = TypeVar("_C", bound=Hashable)


class Series(Generic[_C]):
    """Rounds are played until a competitor has `first_to` wins. With 1, wins only add up."""

    def __init__(self, first_to: int = 1) -> None:
        self.first_to = first_to
        self.wins: Counter[_C] = Counter()
        self.champions: tuple[_C, ...] = ()

    @property
    def in_progress(self) -> bool:
        return self.first_to > 1 and not self.champions

    def record(self, winners: Sequence[_C]) -> None:
        """Score a round. A team has several winners, and a draw has none."""
        self.wins.update(winners)
        if self.in_progress and any(self.wins[winner] >= self.first_to for winner in winners):
            self.champions = tuple(winners)
