"""Pairing an arena's entrants as they come free, until its time is up."""

from typing import Final

from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.log import Paired, TimeUp
from tetris_server.tournament.nearest import pair_nearest
from tetris_server.tournament.record import TournamentRecord
from tetris_server.tournament.results import Progress
from tetris_server.tournament.seating import Seating

_LOOK_EVERY: Final = 0.25
_AT_ONCE: Final = 64
"""At most this many are paired at a time, which keeps the search within a tick."""


class Arena:
    def __init__(self, record: TournamentRecord, entrants: Entrants, seating: Seating) -> None:
        self._record = record
        self._entrants = entrants
        self._seating = seating
        self._waiting: dict[int, None] = {}
        """Those who are free, the longest first."""
        self._look_at = 0.0

    def next_entry(self, progress: Progress, now: float) -> Paired | TimeUp | None:
        """What is to be added to the log now. The progress may lack results, but nothing else."""
        if now < self._look_at or self._record.held or progress.opening is None:
            return None
        self._look_at = now + _LOOK_EVERY
        if not self._record.seconds_left:
            return TimeUp()
        places = {
            rank.entrant: place for place, rank in enumerate(progress.standings) if not rank.out
        }
        active = [entrant for entrant in sorted(places) if self._is_active(entrant)]
        engaged = set(progress.booked)
        free = {it: None for it in active if it not in engaged and self._can_come(it)}
        self._waiting = {it: None for it in self._waiting if it in free} | free
        if len(free) < 2:
            return None
        rivals = dict(progress.last_rivals)

        def may_meet(first: int, second: int) -> bool:
            """Two who are alone in the arena have nobody else to wait for."""
            return len(active) == 2 or (rivals.get(first) != second and rivals.get(second) != first)

        choosing = list(self._waiting)[:_AT_ONCE]
        if not (pairs := pair_nearest({it: places[it] for it in choosing}, may_meet)):
            return None
        for entrant in (entrant for pair in pairs for entrant in pair):
            del self._waiting[entrant]
        return Paired(progress.bracket[-1].round + 1 if progress.bracket else 1, tuple(pairs))

    def _is_active(self, entrant: int) -> bool:
        player = self._entrants.player_of(entrant)
        return player is not None and not player.away and not self._record.entrants[entrant].resting

    def _can_come(self, entrant: int) -> bool:
        """An entrant who is still looking at their last result counts, which saves a wait."""
        return self._seating.is_in_a_room(entrant) or bool(self._entrants.free_player(entrant))
