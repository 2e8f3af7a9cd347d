"""Handicaps that would even out a battle, going by a room's last matches."""

from collections import deque
from collections.abc import Mapping, Sequence
from statistics import fmean, geometric_mean
from typing import Final

from tetris_core.engine.setup import Handicap

_MATCHES: Final = 5
_PERCENTS: Final = (25, 50, 75, 100, 125, 150, 200, 300, 400)
"""Those that the menus have."""
_LEAST_PACE: Final = 2.0
"""So that someone who cleared nothing is a beginner, and not infinitely weak."""
_SLOWED_BELOW: Final = 0.6
"""Someone with less than this share of the room's pace also gets half the gravity."""


class RecentPaces:
    """A pace is the rows that a player cleared and attacked with, a minute, before handicaps."""

    def __init__(self) -> None:
        self._matches: deque[Mapping[str, float]] = deque(maxlen=_MATCHES)

    def add(self, paces: Mapping[str, float]) -> None:
        """One match's, by each player's id."""
        if paces:
            self._matches.append(paces)

    def handicaps(self, players: Sequence[Sequence[str]]) -> list[Handicap] | None:
        """Each player is given as their ids. None unless at least two have a pace.

        The strong send less and get more, and the weak the other way round.
        """
        paces = [self._pace_of(ids) for ids in players]
        if len(known := [pace for pace in paces if pace]) < 2:
            return None
        middle = geometric_mean(known)
        return [_handicap((pace or middle) / middle) for pace in paces]

    def _pace_of(self, ids: Sequence[str]) -> float | None:
        paces = [match[id] for match in self._matches for id in ids if id in match]
        return max(_LEAST_PACE, fmean(paces)) if paces else None


def _handicap(share: float) -> Handicap:
    """Attack grows faster than pace, and with a plain share the weaker of two bots never won."""
    sent, received = _percent(share**-2), min(150, _percent(share**2))
    return Handicap(sent, received, gravity=50 if share < _SLOWED_BELOW else 100)


def _percent(share: float) -> int:
    return min(_PERCENTS, key=lambda percent: abs(percent - 100 * share))
