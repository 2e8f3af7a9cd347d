"""What each player has achieved outside the rankings, as whole numbers under short keys.

A key, such as `stars/3`, holds a highest, a lowest or a count, and always the same one of those.
Its writer must keep the number of keys bounded. A merge rewrites nothing: the records of all of a
player's ids are joined as they are read.
"""

from collections.abc import Callable, Collection
from operator import add
from typing import Final, Literal

from msgspec import Struct, field

from tetris_core.practice.bests import LESSON, drill_records
from tetris_core.protocol.limits import BOT_LEVELS
from tetris_core.protocol.progress import Progress
from tetris_server.players.documents import Documents
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.registry import Registry

Kind = Literal["highest", "lowest", "count"]

MISTAKES_FIXED: Final = "mistakes_fixed"
"""A count."""

_PREFIX: Final = "records/"
_JOIN: Final[dict[Kind, Callable[[int, int], int]]] = {"highest": max, "lowest": min, "count": add}


def stars_key(level: int) -> str:
    return f"stars/{level}"


class _Kept(Struct):
    player: str
    values: dict[str, tuple[Kind, int]] = field(default_factory=dict)


class Records:
    def __init__(self, documents: Documents, registry: Registry) -> None:
        self._documents, self._registry = documents, registry
        self._kept = {it.player: it for it in documents.take(_PREFIX, _Kept)}
        self.puzzles_due: Callable[[Person], int] = lambda person: 0
        """The coach, who keeps the puzzles, puts its own here."""

    def of(self, person: Person) -> dict[str, int]:
        joined: dict[str, int] = {}
        for kept in filter(None, map(self._kept.get, person.ids)):
            for key, (kind, value) in kept.values.items():
                joined[key] = _JOIN[kind](joined[key], value) if key in joined else value
        return joined

    def note(self, player: Player, key: str, kind: Kind, value: int) -> bool:
        """Offer a best, or add to a count. Returns whether the player's record changed.

        A guest has no records, since their name may be another's tomorrow.
        """
        person = player.person
        if not (player.owns_name and self._registry.record(person.id)):
            return False
        before, told = self.of(person).get(key), self.progress(person)
        kept = self._kept.setdefault(person.id, _Kept(person.id))
        own = kept.values.get(key)
        kept.values[key] = kind, _JOIN[kind](own[1], value) if own else value
        if kept.values[key] != own:
            self._documents.save(_PREFIX + person.id, kept)
        if self.progress(person) != told:
            self.send_progress(player)
        return self.of(person)[key] != before

    def progress(self, person: Person) -> Progress:
        records = self.of(person)
        stars = (records.get(stars_key(level), 0) for level in range(1, BOT_LEVELS + 1))
        drills = {it.key: it.value for it in drill_records(records)}
        return Progress(tuple(stars), LESSON in records, self.puzzles_due(person), drills=drills)

    def send_progress(self, player: Player) -> None:
        player.send(self.progress(player.person))

    def forget(self, ids: Collection[str]) -> None:
        for id in ids:
            if self._kept.pop(id, None):
                self._documents.delete(_PREFIX + id)
