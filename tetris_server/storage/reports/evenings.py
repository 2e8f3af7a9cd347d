"""Stored matches, added up by evening. Each is read once, until a correction changes an old one."""

import sqlite3
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Final, NamedTuple

from msgspec import Struct

from tetris_core.protocol.names import name_key
from tetris_server.season.placings import Placings
from tetris_server.season.rule import FOUND_DUELS, is_same_evening
from tetris_server.storage.pacing import paced

MATCHES_A_PAGE: Final = 500
"""So that no other lookup waits long for one."""

_SEATS: Final = """
    SELECT id, date, room, room_key, tournament, tournament_key, voided,
           player, name, place, won, bot, outcome, played_as
    FROM matches CROSS JOIN standings ON match = id
    WHERE matches.rowid > ? AND matches.rowid <= ? AND (seats > 1 OR tournament != '')
          AND room != ? AND mode != 'boss'
    ORDER BY matches.rowid
"""


class _Seat(NamedTuple):
    player: str
    name: str
    place: int
    won: int
    bot: int
    outcome: str
    played_as: str | None


# There can be as many of these as results, and a garbage collection that walked them all would
# miss a tick. None is in a cycle.
class Tally(Struct, gc=False):
    name: str
    matches: int = 0
    wins: int = 0
    beaten: int = 0
    extra_wins: int = 0
    """Those that corrections to the scores of sets have given or taken away."""


class Evening(Struct, gc=False):
    """The matches of one room, or of all the rooms of one tournament, up to a long break."""

    id: str
    """That of its first match. A voiding moves neither it nor the evening's end."""
    name: str
    key: str
    in_tournament: bool
    tournament: str | None
    """The tournament's id. There is none if the second release deleted it."""
    season: int
    date: str
    began: float
    last: float
    """When its latest match began."""
    tallies: dict[str, Tally]
    changed: int = 0
    """What `Evenings.changes` was when a match was last added."""


class Start(NamedTuple):
    time: float
    key: str
    tournament: str


def starts_of(tournaments: Iterable[Placings]) -> frozenset[Start]:
    """A match's date has no fraction of a second, so a start must have none."""
    return frozenset(
        Start(it.began.timestamp() // 1, name_key(name), it.id)
        for it in paced(tournaments)
        for name in it.names
    )


class Evenings:
    """Only one thread at a time may use it."""

    def __init__(self) -> None:
        self.all: list[Evening] = []
        self.changes = 0
        """It goes up whenever `all` or anything in it changes."""
        self._open: dict[tuple[bool, str, str | None], Evening] = {}
        self._read, self._revision, self._latest = 0, -1, 0.0
        self.seasons: Sequence[float] = ()
        self._starts: frozenset[Start] = frozenset()
        self._extra_wins: Mapping[str, Mapping[str, int]] = {}
        self._starts_by_key: dict[str, list[Start]] = {}

    def season_at(self, time: float) -> int:
        return 1 + bisect_left(self.seasons, time)

    def divide(self, seasons: Sequence[float], starts: frozenset[Start]) -> None:
        """Say when the seasons and the tournaments began. No evening spans such a time."""
        moved = [*{*seasons} ^ {*self.seasons}, *(it.time for it in starts ^ self._starts)]
        if moved and min(moved) <= self._latest:
            self._clear()
        if starts != self._starts:
            self._starts_by_key = defaultdict(list)
            for start in sorted(starts):
                self._starts_by_key[start.key].append(start)
        self.seasons, self._starts = seasons, starts

    def correct(self, extra_wins: Mapping[str, Mapping[str, int]]) -> None:
        """As `CorrectedSets` has them."""
        if extra_wins != self._extra_wins:
            self._clear()
            self._extra_wins = extra_wins

    def read_more(self, db: sqlite3.Connection) -> bool:
        """Returns whether there is still more to read."""
        query = "SELECT revision, (SELECT coalesce(max(rowid), 0) FROM matches) FROM corrections"
        revision, stored = db.execute(query).fetchone()
        if revision != self._revision:
            self._clear()
            self._revision = revision
        until = min(stored, self._read + MATCHES_A_PAGE)
        rows = db.execute(_SEATS, (self._read, until, FOUND_DUELS)).fetchall()
        self.changes += bool(rows)
        for (*match, voided), seats in paced(groupby(rows, itemgetter(slice(7)))):
            evening = self._evening_of(*match)
            evening.changed = self.changes
            if not voided:
                extra_wins = self._extra_wins.get(match[0], {})
                _count(evening, [_Seat(*row[7:]) for row in seats], extra_wins)
        self._read = until
        return bool(until < stored)

    def _clear(self) -> None:
        self._open.clear()
        for _ in paced(range(len(self.all))):  # Freeing them all at once would miss a tick.
            self.all.pop()
        self._read, self._latest = 0, 0.0
        self.changes += 1

    def _evening_of(
        self, match: str, date: str, room: str, room_key: str, tournament: str, tournament_key: str
    ) -> Evening:
        time = datetime.fromisoformat(date).timestamp()
        starts = self._starts_by_key.get(tournament_key, ())
        begun = bisect_right(starts, time, key=itemgetter(0))
        where = (
            bool(tournament),
            tournament_key or room_key,
            starts[begun - 1][2] if begun else None,
        )
        evening, season = self._open.get(where), self.season_at(time)
        if not (
            evening
            and evening.season == season
            and is_same_evening(evening.began, evening.last, time)
        ):
            in_tournament, key, id = where
            evening = self._open[where] = Evening(
                match, tournament or room, key, in_tournament, id, season, date, time, time, {}
            )
            self.all.append(evening)
        evening.last, self._latest = max(evening.last, time), max(self._latest, time)
        return evening


def _count(evening: Evening, seats: Sequence[_Seat], extra_wins: Mapping[str, int]) -> None:
    """People are placed among themselves. Those who only beat bots together have beaten nobody."""
    # Two who met, and were merged later, count once, at the better place.
    worst_first = sorted(seats, key=itemgetter(2), reverse=True)
    people = {it.player: it for it in worst_first if not it.bot}.values()
    places = sorted(it.place for it in people)
    if len(people) < 2 or any(it.outcome == "stopped" for it in seats):
        return
    if places[0] == places[-1] and any(it.bot for it in seats):
        return
    for seat in people:
        tally = evening.tallies.setdefault(seat.player, Tally(seat.name))
        tally.name = seat.name
        tally.matches += 1
        tally.wins += seat.won
        tally.beaten += len(places) - bisect_right(places, seat.place)
        if extra := extra_wins.get(seat.played_as or seat.player):
            tally.extra_wins += extra
            tally.beaten += extra * max(1, len(places) - places.count(seat.place))
