"""Which names are taken. A name that is someone else's, or looks like one, gets a number."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import cut_name, name_key
from tetris_server.players.look_alikes import skeleton, skeletons
from tetris_server.players.person import Person

_IN_ORDER: Final = 200
"""Names are numbered in order up to here. Then the numbers jump, so that no search is long."""
_SUFFIXES: Final = [f" {number}" for number in range(2, _IN_ORDER)]
_NUMBERED: Final = list(zip(_SUFFIXES, skeletons(_SUFFIXES), strict=True))


class NameIndex:
    def __init__(self) -> None:
        self._holders: dict[str, Person] = {}
        """By the key of each of their `names`."""
        self._sharers: dict[str, list[Person]] = {}
        """All who have a key, where several do. A player may take the name of their own part."""
        self._skeletons = Counter[str]()
        self._searches = count()

    def holder_of(self, name: str) -> Person | None:
        return self._holders.get(name_key(name))

    def all_keys(self) -> list[str]:
        return list(self._holders)

    def add(self, persons: Sequence[Person]) -> None:
        names = [(name, person) for person in persons for name in person.names]
        for name, person in names:
            if (holder := self._holders.setdefault(key := name_key(name), person)) is not person:
                self._share(key, [*self._sharers.get(key, [holder]), person])
        self._skeletons.update(skeletons([name for name, _ in names]))

    def remove(self, person: Person) -> None:
        for key in dict.fromkeys(map(name_key, person.names)):
            if sharers := self._sharers.pop(key, None):
                self._share(key, [it for it in sharers if it is not person])
            else:
                del self._holders[key]
        for looks in skeletons(person.names):
            self._skeletons[looks] -= 1
            if not self._skeletons[looks]:
                del self._skeletons[looks]

    def is_free(self, name: str, among: Sequence[Person] = ()) -> bool:
        """Whether nobody but these has the name, or one that looks like it."""
        holder, looks = self.holder_of(name), skeleton(name)
        own = [it for person in among for it in person.names]
        if holder and holder not in among:
            return False
        return name in own or self._skeletons[looks] <= skeletons(own).count(looks)

    def candidates(self, wanted: str) -> Iterator[tuple[str, Person | None]]:
        """`Ada`, `Ada 2`, `Ada 3` and so on, each with its holder. Look-alikes are left out."""
        for name, key, looks in _numbered(wanted, next(self._searches)):
            if (holder := self._holders.get(key)) or looks not in self._skeletons:
                yield name, holder

    def _share(self, key: str, persons: list[Person]) -> None:
        """The order of their coming does not choose the holder, so a restart chooses the same."""
        self._holders[key] = min(
            persons, key=lambda it: (bool(it.merged_into), name_key(it.name) != key, it.id)
        )
        if len(persons) > 1:
            self._sharers[key] = persons


def _numbered(wanted: str, search: int) -> Iterator[tuple[str, str, str]]:
    """Each name with its key and its skeleton."""
    yield wanted, name_key(wanted), skeleton(wanted)
    # Normalising is the costly part, so each length of the name's stem is normalised only once.
    width, stem, stem_key, stem_looks = 0, "", "", ""
    for suffix, suffix_looks in _suffixes(search):
        if len(suffix) != width:
            width = len(suffix)
            stem = cut_name(wanted, MAX_NAME_LENGTH - width)
            stem_key, stem_looks = name_key(stem), f"{skeleton(stem)} ".lstrip()
        yield stem + suffix, stem_key + suffix, stem_looks + suffix_looks


def _suffixes(search: int) -> Iterator[tuple[str, str]]:
    yield from _NUMBERED
    for attempt in count():
        # Python keys the hash of a string with a secret, so nobody can claim these beforehand.
        number = _IN_ORDER + hash(f"{search} {attempt}") % 10**7
        yield f" {number}", skeleton(str(number))
