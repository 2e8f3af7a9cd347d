"""A set's score. It knows nothing of rooms, players or time."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, TypeVar

_C = TypeVar("_C", bound=Hashable)


class Series(Generic[_C]):
    """Rounds are played until someone has `first_to` wins, and with `win_by_two` that lead.

    First to 1 with no lead is no set, unless `always_a_set`: wins only add up, with no champion.
    """

    def __init__(
        self, first_to: int = 1, win_by_two: bool = False, *, always_a_set: bool = False
    ) -> None:
        self.wins: Counter[_C] = Counter()
        self.champions: tuple[_C, ...] = ()
        self.is_set = always_a_set or first_to > 1 or win_by_two
        self._first_to = first_to
        self._lead = 2 if win_by_two else 1
        self._abandoned = False

    @property
    def undecided(self) -> bool:
        return self.is_set and not self.champions and not self._abandoned

    @property
    def leaders(self) -> list[_C]:
        """Those who have the most wins, unless nobody has any."""
        best = max(self.wins.values(), default=0)
        return [competitor for competitor, wins in self.wins.items() if wins == best > 0]

    def record(self, winners: Sequence[_C]) -> None:
        """Score a round. A team has several winners, and a draw has none."""
        self.wins.update(winners)
        if self.undecided and self._have_won(winners):
            self.champions = tuple(winners)

    def set_wins(
        self, wins: Mapping[_C, int], side_of: Callable[[_C], Hashable] = lambda it: it
    ) -> None:
        """Replace the score, which may decide the set or open it again."""
        self.wins, best = Counter(wins), max(wins.values(), default=0)
        leaders = [competitor for competitor in wins if wins[competitor] == best]
        decided = self.is_set and len(set(map(side_of, leaders))) == 1 and self._have_won(leaders)
        self.champions = tuple(leaders) if decided else ()

    def award(self, champions: Sequence[_C]) -> None:
        """End it by forfeit. The score stays as it was played."""
        self.champions = tuple(champions)

    def abandon(self) -> None:
        """No more rounds are to be played, whether or not anyone has won."""
        self._abandoned = True

    def _have_won(self, side: Sequence[_C]) -> bool:
        best = max((self.wins[competitor] for competitor in side), default=0)
        rival = max((wins for other, wins in self.wins.items() if other not in side), default=0)
        return best >= self._first_to and best - rival >= self._lead
