"""A tournament's own time, which passes only while it is not held and a player is on the server."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Final

from tetris_server.tournament.record import TournamentRecord, TournamentStore

LEFT_FOR_LONG: Final = timedelta(minutes=30)
"""After this long with no player it is held, or the first to return would win by forfeit."""
_SAVE_EVERY: Final = 10.0


class TournamentClock:
    def __init__(
        self,
        record: TournamentRecord,
        store: TournamentStore,
        today: Callable[[], datetime],
        on_held: Callable[[], None],
    ) -> None:
        self._record = record
        self._store = store
        self._today = today
        self._on_held = on_held
        self._counted_to: float | None = None
        self._saved_at = 0.0

    @property
    def was_left(self) -> bool:
        """Whether the tournament has had no player for `LEFT_FOR_LONG`."""
        active = self._record.active
        return active is not None and self._today() - active > LEFT_FOR_LONG

    def run(self, fair: float) -> None:
        record = self._record
        passed, self._counted_to = fair - (self._counted_to or fair), fair
        self.hold_if_left()
        if record.held or not passed:
            return
        record.elapsed += passed
        if fair >= self._saved_at + _SAVE_EVERY:
            self._saved_at, record.active = fair, self._today()
            self._store.save(record)

    def hold_if_left(self) -> None:
        record = self._record
        if record.state == "running" and not record.held and self.was_left:
            record.held = record.held_by_itself = True
            self._on_held()

    def set_finished(self, finished: bool) -> None:
        """A tournament that is reopened long after its end is held, as its entrants have gone."""
        record = self._record
        record.state = "finished" if finished else "running"
        self.hold_if_left()
        if not record.held_by_itself:
            record.active = self._today()
        elif finished:
            record.held = record.held_by_itself = False
