"""A set's score. It knows nothing of rooms, players or time."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

_C = TypeVar("_C", bound=Hashable)


class Series(Generic[_C]):
    """Rounds are played until someone has `first_to` wins, and with `win_by_two` that lead.

    First to 1 with no lead is no set at all: wins only add up, and nobody is champion.
    """

    def __init__(self, first_to: int = 1, win_by_two: bool = False) -> None:
        self.wins: Counter[_C] = Counter()
        self.champions: tuple[_C, ...] = ()
        self.is_set = first_to > 1 or win_by_two
        self._first_to = first_to
        self._lead = 2 if win_by_two else 1

    @property
    def undecided(self) -> bool:
        return self.is_set and not self.champions

    def record(self, winners: Sequence[_C]) -> None:
        """Score a round. A team has several winners, and a draw has none."""
        self.wins.update(winners)
        best = max((self.wins[winner] for winner in winners), default=0)
        rival = max((wins for other, wins in self.wins.items() if other not in winners), default=0)
        if self.undecided and best >= self._first_to and best - rival >= self._lead:
            self.champions = tuple(winners)

    def award(self, champions: Sequence[_C]) -> None:
        """End it by forfeit. The score stays as it was played."""
        self.champions = tuple(champions)
