"""Each tournament's final places. They are stored apart from it, so they outlast its deletion."""

from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tetris_server.players.documents import Documents
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.tournament.tournament import Tournament
from tetris_server.tournament.tournaments import Tournaments

_PREFIX: Final = "placings/"


class Placed(Struct, frozen=True, gc=False, omit_defaults=True):
    person: str
    name: str
    """For a guest, whom the registry does not keep."""
    place: int
    bot: bool = False


class Placings(Struct, frozen=True):
    id: str
    names: tuple[str, ...]
    """Each name under which its matches may be stored. The last is its present one."""
    began: datetime
    """Tournaments can share a name, so a match belongs to the latest that had begun by then."""
    qualifier: str | None = None
    places: tuple[Placed, ...] | None = None
    """Those who came, best first. None unless it has finished."""


class FinalPlaces:
    def __init__(
        self, documents: Documents, tournaments: Tournaments, today: Callable[[], datetime]
    ) -> None:
        self._documents, self._tournaments, self._today = documents, tournaments, today
        self.by_id = {it.id: it for it in documents.take(_PREFIX, Placings)}
        tournaments.on_settled.append(self._follow)

    @property
    def is_behind(self) -> bool:
        """Whether places are still being worked out, after a correction or a restart."""
        return any(
            it.has_started
            and not it.settled
            and (it.record.state == "finished" or it.record.id not in self.by_id)
            for it in self._tournaments
        )

    @property
    def unfinished(self) -> list[str]:
        """The names of the tournaments whose points are still to come."""
        records = (it.record for it in self._tournaments if it.record.state != "finished")
        return [it.name for it in records if it.state != "open" or it.qualifier]

    @property
    def feeding(self) -> frozenset[str]:
        """The ids of the qualifiers whose later stage has yet to finish."""
        records = (it.record for it in self._tournaments if it.record.state != "finished")
        return frozenset(it.qualifier for it in records if it.qualifier)

    def forget(self, ids: Collection[str], mentions: Mentions) -> Iterator[None]:
        """Each step does one tournament. Their places stay, since the others' rest on them."""
        for id in list(self.by_id):
            old = self.by_id[id]
            places = old.places and tuple(
                replace(it, name=ANONYMOUS) if it.person in ids or mentions.is_name(it.name) else it
                for it in old.places
            )
            names = tuple(map(mentions.redact_name, old.names))
            self._save(replace(old, names=names, places=places))
            yield

    def _follow(self, tournament: Tournament) -> None:
        record, progress = tournament.record, tournament.progress
        old, places = self.by_id.get(record.id), None
        if progress and record.state == "finished":
            came = ((record.entrants[it.entrant], it.place) for it in progress.standings if it.came)
            places = tuple(Placed(it.person, it.name, place, it.bot) for it, place in came)
        names = (*(name for name in (old.names if old else ()) if name != record.name), record.name)
        began = old.began if old else record.started or _first_match(tournament) or self._today()
        self._save(Placings(record.id, names, began, record.qualifier, places))

    def _save(self, placings: Placings) -> None:
        if placings != self.by_id.get(placings.id):
            self.by_id[placings.id] = placings
            self._documents.save(_PREFIX + placings.id, placings)


def _first_match(tournament: Tournament) -> datetime | None:
    """The second release stored no start. A match's id begins with its time."""
    first = min(tournament.store.matches, default=None)
    return datetime.strptime(first[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC) if first else None
