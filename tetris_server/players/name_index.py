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
        self._skeletons = Counter[str]()
        self._searches = count()

    def holder_of(self, name: str) -> Person | None:
        return self._holders.get(name_key(name))

    def all_keys(self) -> list[str]:
        return list(self._holders)

    def add(self, persons: Sequence[Person]) -> None:
        names = [(name, person) for person in persons for name in person.names]
        for name, person in names:
            if name == person.name and not person.merged_into:
                self._holders[name_key(name)] = person
            else:
                self._holders.setdefault(name_key(name), person)
        self._skeletons.update(skeletons([name for name, _ in names]))

    def remove(self, person: Person) -> None:
        for name, looks in zip(person.names, skeletons(person.names), strict=True):
            if self.holder_of(name) is person:
                del self._holders[name_key(name)]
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
