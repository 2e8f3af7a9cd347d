"""Writing a tournament's log, and making its sets and stored results agree with the format.

The format is a pure function of the log, which `FormatRunner` has worked out after each change.
"""

from collections.abc import Callable, Sequence

from tetris_server.match.voidings import Voidings
from tetris_server.tournament.amendments import Amendment
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.formats import FormatJob
from tetris_server.tournament.log import (
    LogEntry,
)
from tetris_server.tournament.record import (
    TournamentRecord,
    TournamentStore,
)
from tetris_server.tournament.results import Pairing, Progress
from tetris_server.tournament.runner import Background, FormatRunner, Then
from tetris_server.tournament.seating import Seating


class Scorekeeper:
    def __init__(
        self,
        record: TournamentRecord,
        store: TournamentStore,
        entrants: Entrants,
        seating: Seating,
        background: Background,
        voidings: Voidings,
        *,
        save: Callable[[], None],
        on_progress: Callable[[Progress], None],
        on_settled: Callable[[], None],
    ) -> None:
        self.runner = FormatRunner(self._submit, self._follow)
        self._record, self._store, self._entrants, self._seating = record, store, entrants, seating
        self._background, self._voidings = background, voidings
        self._save, self._on_progress, self._on_settled = save, on_progress, on_settled

    def write(self, entry: LogEntry) -> None:
        """For an entry that takes no pairing away. Any other goes through `amend`."""
        self._store.write(entry)
        self.runner.note_entry(entry)

    def amend(self, amendment: Amendment, now: float) -> None:
        ended = [pairing for pairing in self._seating.begun if amendment.ends(pairing)]
        for number in amendment.erase:
            self._store.erase(number)
        for entry in (*self._seating.interruptions(ended), *amendment.add):
            self._store.write(entry)
        try:
            self._seating.call_off(ended, now)
        finally:
            self.runner.note_amendment()
        if amendment.erase:
            self._entrants.relabel()
            self._save()

    def try_out(self, amendment: Amendment, then: Then) -> None:
        """Work out what the progress would be after a change, and change nothing."""
        log = [entry for number, entry in self._store.log.items() if number not in amendment.erase]
        begun = tuple(it for it in self._seating.begun if not amendment.ends(it))
        self._background(FormatJob(self._record.plan, (*log, *amendment.add), begun), then)

    def _submit(self, then: Then) -> None:
        """A pair that may be seated while the job runs must stay in its answer."""
        is_seating = self.runner.pairings_hold and not self._record.held
        begun = (*self._seating.begun, *(self._seating.unseated if is_seating else ()))
        log = tuple(self._store.log.values())
        self._background(FormatJob(self._record.plan, log, begun), then)

    def _follow(self, progress: Progress, now: float) -> None:
        for entry in progress.paired:
            self._store.write(entry)
        self._void(frozenset(progress.set_aside))
        self._on_progress(progress)
        due = set(progress.pairings)
        if undone := [pairing for pairing in self._seating.begun if pairing not in due]:
            self._call_off(undone, progress, now)
        self._seating.follow(progress, self.runner.decided_since)
        if self.runner.settled:
            self._on_settled()

    def _call_off(self, undone: Sequence[Pairing], progress: Progress, now: float) -> None:
        """The score of a set that has a result would replace that result, so it is not logged."""
        decided = {(it.key, it.players) for it in progress.decided}
        unfinished = [it for it in undone if (it.key, it.players) not in decided]
        for interruption in self._seating.interruptions(unfinished):
            self._store.write(interruption)
            self.runner.note_amendment()
        self._seating.call_off(undone, now)

    def _void(self, set_aside: frozenset[str]) -> None:
        """A match that a correction has undone counts again if its pairing comes back."""
        if set_aside != (before := self._record.obsolete_matches):
            self._voidings.add(sorted(set_aside - before), "tournament")
            self._voidings.add(sorted(before - set_aside), "tournament", voided=False)
            self._record.obsolete_matches = set_aside
            self._save()
