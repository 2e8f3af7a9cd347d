"""The first tries of one day, and the table that they make.

A try is kept under the id that played it. Merges, hidden names and voidings are applied as the
table is read, so undoing any of them needs nothing from here.
"""

from bisect import bisect_left, insort
from collections.abc import Collection, Iterator, Mapping
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tetris_server.players.documents import Documents
from tetris_server.players.person import Person
from tetris_server.players.registry import Registry

_PREFIX: Final = "daily/try/"


class Try(Struct, frozen=True, omit_defaults=True):
    """It is stored as it begins, so that not even a crash gives a second one."""

    player: str
    number: int
    """Tries are numbered in the order in which they began."""
    match: str
    pace: tuple[int, ...] = ()
    """The score at the end of each second. It is empty unless the game was played and ended."""
    lines: int = 0
    voided: bool = False

    @property
    def score(self) -> int:
        return self.pace[-1]

    @property
    def has_score(self) -> bool:
        return bool(self.pace) and not self.voided


class Table:
    def __init__(self, documents: Documents, registry: Registry, hidden: Mapping[str, str]) -> None:
        """`hidden` has the ids of those whom the organiser has hidden, and is kept current."""
        self._documents, self._registry, self._hidden = documents, registry, hidden
        self._tries = {it.player: it for it in documents.take(_PREFIX, Try)}
        self._scored = sorted((it for it in self._tries.values() if it.has_score), key=_best_first)
        self._last_number = max((it.number for it in self._tries.values()), default=0)

    def __iter__(self) -> Iterator[Try]:
        return iter(list(self._tries.values()))

    def tries_of(self, person: Person) -> list[Try]:
        """Only a merge makes several. The earliest comes first, and is the one that counts."""
        tries = (self._tries[id] for id in person.ids if id in self._tries)
        return sorted(tries, key=lambda it: it.number)

    def begin(self, player: str, match: str) -> None:
        self._last_number += 1
        self._keep(Try(player, self._last_number, match))

    def finish(self, player: str, match: str, pace: tuple[int, ...], lines: int) -> None:
        """Any game but the player's first try of this day is passed over."""
        if (begun := self._tries.get(player)) and begun.match == match:
            self._keep(replace(begun, pace=pace, lines=lines))

    def set_voided(self, matches: Mapping[str, bool]) -> None:
        for it in self:
            if matches.get(it.match, it.voided) != it.voided:
                self._keep(replace(it, voided=not it.voided))

    def remove(self, players: Collection[str]) -> None:
        for player in players:
            if self._tries.pop(player, None):
                self._documents.delete(_PREFIX + player)
        self._scored = [it for it in self._scored if it.player in self._tries]

    def standings(self) -> list[Try]:
        """The tries that count, best first."""
        merged = {id for part in self._registry.merged for id in (part.id, part.merged_into)}
        doubtful = self._tries.keys() & merged | self._tries.keys() & self._hidden.keys()
        left_out = {id for id in doubtful if not self._counts(id)}
        return [it for it in self._scored if it.player not in left_out]

    def _counts(self, player: str) -> bool:
        person = self._registry.get(player)
        if person is None or person.id in self._hidden:
            return False
        return self.tries_of(person)[0].player == player

    def _keep(self, new: Try) -> None:
        if (old := self._tries.get(new.player)) and old.has_score:
            del self._scored[bisect_left(self._scored, _best_first(old), key=_best_first)]
        if new.has_score:
            insort(self._scored, new, key=_best_first)
        self._tries[new.player] = new
        self._documents.save(_PREFIX + new.player, new)


def place_of(it: Try, standings: list[Try]) -> int:
    """Equal scores share a place."""
    return 1 + bisect_left(standings, -it.score, key=lambda other: -other.score)


def _best_first(it: Try) -> tuple[int, int]:
    return -it.score, it.number
