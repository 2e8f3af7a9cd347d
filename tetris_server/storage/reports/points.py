"""The points table: which of each player's events count, and what they add up to."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from tetris_server.season.rule import is_same_evening
from tetris_server.storage.pacing import paced
from tetris_server.storage.reports.season_events import Event, Finish
from tetris_server.storage.reports.selection import Selection


class Wanted(NamedTuple):
    """The table is worked out as if these were the only events."""

    selection: Selection
    season: int | None

    def among(self, events: Iterable[Event]) -> Iterator[Event]:
        names, (low, high) = self.selection.names(), self.selection.span()
        room, tournament = names.get("room_key"), names.get("tournament_key")
        return (
            it
            for it in paced(events)
            if self.season in (None, it.season)
            and low <= it.date < high
            and room in (None, it.room_key)
            and tournament in (None, *it.tournament_keys)
        )


class Award(Struct, gc=False):
    event: Event
    finish: Finish
    counts: bool = True

    @property
    def points(self) -> int:
        return self.finish.points if self.counts else 0


class Total(Struct, frozen=True, gc=False):
    player: str
    name: str
    """As it was in their latest event."""
    points: int
    matches: int
    wins: int
    awards: tuple[Award, ...]
    """Oldest first."""


class PointsRow(Struct, frozen=True, gc=False):
    place: int
    name: str
    points: int
    matches: int
    wins: int
    events: int
    player: str
    """The id, which is the same under any name."""


class Table(NamedTuple):
    totals: Mapping[str, Total]
    """By id, best first. Hidden players are not in it."""
    places: Mapping[int, int]
    """By points, so equals share one."""
    events: Sequence[Event]
    """Oldest first, with those that are left out."""

    def row(self, it: Total, name: str) -> PointsRow:
        place = self.places[it.points]
        return PointsRow(place, name, it.points, it.matches, it.wins, len(it.awards), it.player)


class Totals:
    """Only the players of an event that has changed are added up again."""

    def __init__(self) -> None:
        self._events: dict[str, Event] = {}
        self._by_player: dict[str, Total] = {}

    def table(
        self, events: Sequence[Event], left_out: Collection[str], hidden: Collection[str]
    ) -> Table:
        self._follow({it.id: it for it in paced(events) if it.id not in left_out})
        shown = [it for it in paced(self._by_player.values()) if it.player not in hidden]
        shown.sort(key=attrgetter("player"))
        shown.sort(key=attrgetter("points"), reverse=True)
        totals: dict[str, Total] = {}
        places: dict[int, int] = {}
        for number, total in paced(enumerate(shown, 1)):
            totals[total.player] = total
            places.setdefault(total.points, number)
        return Table(totals, places, events)

    def _follow(self, events: dict[str, Event]) -> None:
        before, self._events = self._events, events
        gone = {id for id, it in paced(before.items()) if events.get(id) is not it}
        added: dict[str, list[Award]] = {it.player: [] for id in gone for it in before[id].finishes}
        for event in paced(events.values()):
            if before.get(event.id) is not event:
                for finish in event.finishes:
                    added.setdefault(finish.player, []).append(Award(event, finish))
        for player in paced(list(added)):
            awards = added.pop(player)
            if old := self._by_player.pop(player, None):
                # They are copied, since an earlier table may still be being read.
                awards += (
                    Award(it.event, it.finish) for it in old.awards if it.event.id not in gone
                )
            if awards:
                self._by_player[player] = _total(player, awards)


def _total(player: str, awards: list[Award]) -> Total:
    awards.sort(key=attrgetter("event.began", "event.id"))
    _choose_rooms([it for it in awards if it.event.kind == "room"])
    finishes = [it.finish for it in awards]
    matches, wins = sum(it.matches for it in finishes), sum(it.wins for it in finishes)
    points = sum(it.points for it in awards)
    return Total(player, finishes[-1].name, points, matches, wins, tuple(awards))


def _choose_rooms(awards: Sequence[Award]) -> None:
    """One room counts in each evening, and one room of two in each season: whichever add most."""
    duels: dict[int, tuple[int, Award, Award | None]] = {}
    """By season: what the best room of two adds, that room, and the one that it displaces."""
    for evening in _evenings(awards):
        larger = (it for it in evening if len(it.event.finishes) > 2)
        best = max(larger, key=attrgetter("finish.points"), default=None)
        for it in evening:
            it.counts = it is best
            gain = it.finish.points - (best.finish.points if best else 0)
            if gain > duels.get(it.event.season, (0,))[0]:
                duels[it.event.season] = gain, it, best
    for _, duel, displaced in duels.values():
        duel.counts = True
        if displaced:
            displaced.counts = False


def _evenings(awards: Iterable[Award]) -> list[list[Award]]:
    evenings: list[list[Award]] = []
    last = 0.0
    for it in awards:
        event, first = it.event, evenings[-1][0].event if evenings else None
        if (
            first
            and first.season == event.season
            and is_same_evening(first.began, last, event.began)
        ):
            evenings[-1].append(it)
            last = max(last, event.last)
        else:
            evenings.append([it])
            last = event.last
    return evenings
