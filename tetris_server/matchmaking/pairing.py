"""Who of those who are looking for a match should meet now."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from tetris_server.players.player import Player
from tetris_server.tournament.nearest import pair_nearest

NEAR: Final = 5.0
"""Ratings that are this close meet at once. The gap that is allowed grows as much each second."""
ANYONE_SECONDS: Final = 8.0
REMATCH_SECONDS: Final = 5.0
RATING_SECONDS: Final = 2.0
"""Whoever's rating has not been read by then is paired as a newcomer."""

_AT_ONCE: Final = 32
"""Only so many are compared at a time, which keeps the search within a tick."""


@dataclass(slots=True, eq=False)
class Seeker:
    player: Player
    since: float
    last_rival: str | None
    """The id of the rival in their latest duel."""
    rating: float | None = None
    """None until it has been read."""


def choose_pairs(queue: Iterable[Seeker], now: float) -> list[tuple[Seeker, Seeker]]:
    """`queue` has whoever has waited longest first."""
    # A device has one candidate, so its players never meet and cannot crowd the others out.
    by_device: dict[str | None, Seeker] = {}
    for seeker in queue:
        if not seeker.player.away:
            by_device.setdefault(seeker.player.client.device, seeker)
            if len(by_device) == _AT_ONCE:
                break
    ratings = {
        it: it.rating or 0.0
        for it in by_device.values()
        if it.rating is not None or now - it.since >= RATING_SECONDS
    }

    def may_meet(first: Seeker, second: Seeker) -> bool:
        longer, shorter = now - first.since, now - second.since
        if _has_just_met(first, second) or _has_just_met(second, first):
            return len(by_device) == 2 and shorter >= REMATCH_SECONDS
        gap = abs(ratings[first] - ratings[second])
        return longer >= ANYONE_SECONDS or gap <= NEAR * (1 + longer)

    return pair_nearest(ratings, may_meet)


def _has_just_met(seeker: Seeker, other: Seeker) -> bool:
    return seeker.last_rival in other.player.person.ids
