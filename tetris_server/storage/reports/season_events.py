"""Events and their final places, from the evenings and from the tournaments' stored standings."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.protocol.names import name_key
from tetris_server.season.placings import Placed, Placings
from tetris_server.season.rule import is_same_evening, room_points, tournament_points
from tetris_server.storage.pacing import paced
from tetris_server.storage.reports.evenings import Evening, Evenings

_Merit = TypeVar("_Merit", int, tuple[int, int])


class Finish(Struct, frozen=True, gc=False):
    player: str
    name: str
    """As it was then."""
    place: int
    points: int
    """What the place is worth, if the event counts for this player."""
    matches: int
    wins: int


class Event(Struct, frozen=True, gc=False):
    id: str
    kind: Literal["tournament", "room"]
    """How it is scored."""
    name: str
    room_key: str | None
    tournament_keys: tuple[str, ...]
    """The names by which a selection finds it."""
    season: int
    date: str
    """When its evening began. For a tournament that took several, that is its last."""
    began: float
    last: float
    finishes: tuple[Finish, ...]
    """Best first."""


class Events:
    """An event is made again only when something that it rests on has changed."""

    def __init__(self, evenings: Evenings) -> None:
        self._evenings = evenings
        self._made: dict[str, tuple[object, Event | None]] = {}
        """By id: what it was made from, and the event."""

    def all(
        self, tournaments: Sequence[Placings], feeding: Collection[str], merges: Mapping[str, str]
    ) -> list[Event]:
        """Oldest first. `feeding` has the qualifiers that wait for a later stage."""
        events: list[Event | None] = []
        played = defaultdict[str, list[Evening]](list)
        for evening in paced(self._evenings.all):
            if evening.tournament:
                played[evening.tournament].append(evening)
            elif evening.tallies:
                events.append(self._kept(evening.id, evening.changed, partial(_of_room, evening)))
        for stages in paced(_stages(tournaments, feeding)):
            own = [evening for stage in stages for evening in played[stage.id]]
            grounds = stages, [it.changed for it in own], merges, self._evenings.seasons
            make = partial(_of_tournament, stages, own, merges, self._evenings.season_at)
            events.append(self._kept(stages[0].id, grounds, make))
        return sorted(filter(None, events), key=attrgetter("began"))

    def _kept(self, id: str, grounds: object, make: Callable[[], Event | None]) -> Event | None:
        if id not in self._made or self._made[id][0] != grounds:
            # After a voiding everything is read again, and nearly all of it comes out the same.
            old, new = self._made.get(id, (None, None))[1], make()
            self._made[id] = grounds, old if old == new else new
        return self._made[id][1]


def _of_tournament(
    stages: Sequence[Placings],
    evenings: Sequence[Evening],
    merges: Mapping[str, str],
    season_at: Callable[[float], int],
) -> Event | None:
    """None if fewer than two people came."""

    def finish(placed: Placed) -> Finish:
        own = [it.tallies[placed.person] for it in evenings if placed.person in it.tallies]
        matches, wins = sum(it.matches for it in own), sum(it.wins for it in own)
        points = tournament_points(placed.place)
        return Finish(placed.person, placed.name, placed.place, points, matches, wins)

    people = [it for it in _places(stages, merges) if not it.bot]
    if len(people) < 2:
        return None
    starts = [(it.began.timestamp(), it.began.timestamp()) for it in stages]
    began, last = _last_evening([*starts, *((it.began, it.last) for it in evenings)])
    date = datetime.fromtimestamp(began, UTC).isoformat(timespec="seconds")
    keys = tuple(name_key(name) for stage in stages for name in stage.names)
    return Event(
        stages[0].id, "tournament", stages[0].names[-1], None, keys, season_at(last), date, began,
        last, tuple(map(finish, people)),
    )  # fmt: skip


def _of_room(evening: Evening) -> Event:
    """Places go by how many rivals each has beaten in all the matches, and then by wins."""
    tallies = evening.tallies
    places = _ranked(
        {player: (-it.beaten, -it.wins - it.extra_wins) for player, it in tallies.items()}
    )
    finishes = tuple(
        Finish(player, it.name, place, room_points(place, len(tallies)), it.matches, it.wins)
        for player, place in places.items()
        for it in [tallies[player]]
    )
    room, tournaments = (None, (evening.key,)) if evening.in_tournament else (evening.key, ())
    return Event(
        evening.id, "room", evening.name, room, tournaments, evening.season, evening.date,
        evening.began, evening.last, finishes,
    )  # fmt: skip


def _ranked(merits: Mapping[str, _Merit]) -> dict[str, int]:
    """The least is best, and equals share a place."""
    places: dict[_Merit, int] = {}
    order = sorted(merits, key=merits.__getitem__)
    return {it: places.setdefault(merits[it], number) for number, it in enumerate(order, 1)}


def _stages(tournaments: Sequence[Placings], feeding: Collection[str]) -> Iterator[list[Placings]]:
    """The stages of each finished event, from the last. A qualifier of two goes with the first."""
    finished = {it.id: it for it in tournaments if it.places is not None}
    feeds: dict[str, str] = {}
    for it in sorted(finished.values(), key=attrgetter("began")):
        if it.qualifier in finished:
            feeds.setdefault(it.qualifier, it.id)
    earlier = {later: finished[qualifier] for qualifier, later in feeds.items()}
    for id, last in finished.items():
        if id not in feeds and id not in feeding:
            stages = [last]
            while stages[-1].id in earlier:
                stages.append(earlier[stages[-1].id])
            yield stages


def _places(stages: Sequence[Placings], merges: Mapping[str, str]) -> Iterable[Placed]:
    """The last stage's places as they stand, and below them the rest of each earlier stage."""
    found: dict[str, Placed] = {}
    for stage in stages:
        rest: dict[str, Placed] = {}
        for it in stage.places or ():
            if (person := merges.get(it.person, it.person)) not in found:
                rest.setdefault(person, it)
        places = {person: it.place for person, it in rest.items()}
        if stage is not stages[0]:
            above = max([len(found), *(it.place for it in found.values())])
            places = {person: above + place for person, place in _ranked(places).items()}
        found |= {it: replace(rest[it], person=it, place=place) for it, place in places.items()}
    return found.values()


def _last_evening(spans: Iterable[tuple[float, float]]) -> tuple[float, float]:
    (began, last), *later = sorted(spans)
    for start, end in later:
        began, last = began if is_same_evening(began, last, start) else start, max(last, end)
    return began, last
