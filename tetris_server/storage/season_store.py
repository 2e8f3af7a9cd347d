"""The points table, for the organiser and for players. No answer is older than its question.

Each question first reads whatever has been stored since the last. The table is worked out again,
on a thread, only if something that it rests on has changed.
"""

from sqlite3 import Connection
from typing import Final, NamedTuple

import trio

from tetris_server.season.placings import FinalPlaces, Placings
from tetris_server.season.seasons import Calendar, Seasons
from tetris_server.storage.pacing import paced
from tetris_server.storage.reports.evenings import Evenings, starts_of
from tetris_server.storage.reports.points import Table, Totals, Wanted
from tetris_server.storage.reports.season_events import Events
from tetris_server.storage.result_store import DatabaseJobs

SETTLE_SECONDS: Final = 5.0
"""How long an answer waits for a tournament's standings to be worked out."""
_TABLES_KEPT: Final = 4


class _Grounds(NamedTuple):
    """All that a table rests on."""

    changes: int
    calendar: Calendar
    tournaments: tuple[Placings, ...]
    feeding: frozenset[str]
    merges: dict[str, str]
    hidden: frozenset[str]


class SeasonStore:
    def __init__(self, jobs: DatabaseJobs, seasons: Seasons, places: FinalPlaces) -> None:
        self._jobs, self._seasons, self._places = jobs, seasons, places
        self._evenings = Evenings()
        self._turn = trio.Lock()
        self._events = Events(self._evenings)
        self._kept: dict[Wanted, tuple[_Grounds, Totals, Table]] = {}
        """The tables that were last asked for, with the latest at the end."""

    async def table(self, wanted: Wanted) -> Table:
        """Raises Refusal for a disk fault."""
        with trio.move_on_after(SETTLE_SECONDS):
            while self._places.is_behind:
                await trio.sleep(0.02)
        async with self._turn:
            grounds = await self._read()
            kept = self._kept.pop(wanted, None)
            if not kept or kept[0] != grounds:
                totals = kept[1] if kept else Totals()
                table = await trio.to_thread.run_sync(self._work_out, grounds, wanted, totals)
                kept = grounds, totals, table
            self._kept[wanted] = kept
            if len(self._kept) > _TABLES_KEPT:
                del self._kept[next(iter(self._kept))]
            return kept[2]

    async def _read(self) -> _Grounds:
        evenings, calendar, feeding = self._evenings, self._seasons.calendar, self._places.feeding
        tournaments = tuple(self._places.by_id.values())
        extra_wins = self._seasons.corrected_sets.extra_wins

        def divide(db: Connection) -> None:
            evenings.divide([it.timestamp() for it in calendar.starts], starts_of(tournaments))
            evenings.correct(extra_wins)

        def read(db: Connection) -> _Grounds | None:
            if evenings.read_more(db):
                return None
            merges = dict(db.execute("SELECT part, whole FROM merges"))
            hidden = frozenset(id for (id,) in paced(db.execute("SELECT player FROM hidden")))
            return _Grounds(evenings.changes, calendar, tournaments, feeding, merges, hidden)

        await self._jobs.look_up(divide)
        while not (grounds := await self._jobs.look_up(read)):
            pass
        return grounds

    def _work_out(self, grounds: _Grounds, wanted: Wanted, totals: Totals) -> Table:
        events = self._events.all(grounds.tournaments, grounds.feeding, grounds.merges)
        return totals.table(list(wanted.among(events)), grounds.calendar.left_out, grounds.hidden)
