"""The organiser's corrections to the score of a room's set, which that evening's places follow."""

from collections import Counter
from typing import Final

from msgspec import Struct

from tetris_server.players.documents import Documents
from tetris_server.rooms.schedule import Schedule

_PREFIX: Final = "corrected-set/"


class _Correction(Struct, frozen=True):
    match: str
    extra_wins: dict[str, int]


class CorrectedSets:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self.extra_wins = {it.match: it.extra_wins for it in documents.take(_PREFIX, _Correction)}
        """By a set's first match and then by player: how many wins above or below those played.

        It is replaced and never changed, so another thread can read it.
        """

    def note(self, schedule: Schedule) -> None:
        """Call this after a correction. A score of all noughts is a restart, and moves no place."""
        wins = {member.entered_as: schedule.series.wins[member] for member in schedule.lineup}
        if not (schedule.series.is_set and schedule.rounds):
            return
        played = Counter(winner for it in schedule.rounds for winner in it.winners)
        extra = {id: count - played[id] for id, count in wins.items() if count != played[id]}
        first = schedule.rounds[0].match
        others = {match: it for match, it in self.extra_wins.items() if match != first}
        if extra and any(wins.values()):
            self.extra_wins = others | {first: extra}
            self._documents.save(_PREFIX + first, _Correction(first, extra))
        else:
            self.extra_wins = others
            self._documents.delete(_PREFIX + first)
