"""Who gets into a tournament, before its start and after it."""

from collections.abc import Callable, Collection
from typing import Final

from tetris_core.translation import Phrase, phrase
from tetris_server.players.player import Player
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.record import TournamentRecord
from tetris_server.tournament.results import MAX_ENTRANTS, TIMED, Progress

_FULL: Final = phrase(
    "entries_full", "This tournament is full: it has {limit} players.", limit=MAX_ENTRANTS
)
_OVER: Final = phrase("entries_over", "This tournament is over.")
_TOO_LATE: Final = phrase("entries_closed", "It is too late to enter this tournament.")
_ASK: Final = phrase("entries_by_organiser", "It has started: ask the organiser to enter you.")
_BY_QUALIFYING: Final = phrase(
    "entries_by_qualifying", "This is only for players who have qualified. You can watch."
)


class Entries:
    def __init__(
        self,
        record: TournamentRecord,
        entrants: Entrants,
        in_lounge: Callable[[], Collection[Player]],
        progress: Callable[[], Progress | None],
        qualifier: Callable[[], TournamentRecord | None],
    ) -> None:
        self._record = record
        self._entrants = entrants
        self._in_lounge = in_lounge
        self._progress = progress
        self._qualifier = qualifier
        self._asking: dict[Player, None] = {}

    @property
    def asking(self) -> list[Player]:
        """Those who asked to play and were not entered, for as long as they wait in the lounge."""
        here, number_of = self._in_lounge(), self._entrants.number_of
        self._asking = {
            it: None for it in self._asking if it in here and number_of(it.person) is None
        }
        return list(self._asking)

    def note_wish(self, player: Player, *, to_play: bool) -> None:
        self._asking.pop(player, None)
        if to_play:
            self._asking[player] = None

    def obstacle(self, *, by_organiser: bool = False) -> Phrase | None:
        """Why nobody can be entered now. Before the start, one who has gone makes room."""
        record, progress = self._record, self._progress()
        if record.state == "finished":
            return _OVER
        if len(record.entrants) >= MAX_ENTRANTS and self.first_gone() is None:
            return _FULL
        if record.qualifier and not by_organiser:
            return self._by_qualifying()
        is_time_up = record.state == "running" and record.seconds_left == 0
        if is_time_up or (progress and not progress.opening):
            return _TOO_LATE
        is_free = record.state == "open" or record.late_entry or record.format in TIMED
        return None if is_free or by_organiser else _ASK

    def first_gone(self) -> int | None:
        """The earliest who entered by themselves and has left the server, before the start."""
        entrants = self._record.entrants if self._record.state == "open" else ()
        by_choice = (n for n, it in enumerate(entrants) if not (it.invited or it.qualified))
        return next((it for it in by_choice if not self._entrants.player_of(it)), None)

    def _by_qualifying(self) -> Phrase:
        if not (qualifier := self._qualifier()):
            return _BY_QUALIFYING
        return phrase(
            "entries_from_qualifier",
            "This is for the best {top} of {qualifier}. You can watch.",
            top=self._record.top or 0,
            qualifier=qualifier.name,
        )
