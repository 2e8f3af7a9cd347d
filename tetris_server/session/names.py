"""Whose each name is. A name belongs to the token that first used it, known only by its hash.

A name that is someone else's, is in use, or looks like one of those, gets a number.
"""

import hmac
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import name_key
from tetris_server.match.archive import Archive
from tetris_server.session.look_alikes import skeleton, skeletons

MAX_NAMES: Final = 100_000

_IN_ORDER: Final = 200
"""Names are numbered in order up to here. Then the numbers jump, so that no search is long."""
_SUFFIXES: Final = [f" {number}" for number in range(2, _IN_ORDER)]
_NUMBERED: Final = list(zip(_SUFFIXES, skeletons(_SUFFIXES), strict=True))


class NameRegistry:
    def __init__(
        self, owners: dict[str, bytes], archive: Archive, spellings: dict[str, str] | None = None
    ) -> None:
        """Both tables are by a name's key. The first release did not store spellings."""
        self._owners = owners
        self._spellings = spellings or {}
        self._archive = archive
        self._arrivals = count()
        self._present: dict[str, str] = {}
        """The skeleton of each name in use, by its key."""
        self._skeletons = Counter(self._stored_skeletons(owners))
        """How many of the names that are owned, and of those in use, have each skeleton."""

    def owns(self, owner: bytes, name: str) -> bool:
        return hmac.compare_digest(self._owners.get(name_key(name), b""), owner)

    def owner_of(self, name: str) -> bytes | None:
        return self._owners.get(name_key(name))

    def name_for(self, wanted: str, identity: bytes | None) -> str:
        """The name, or else a numbered one."""
        owner = identity or b""
        for name, key, looks in _candidates(wanted, owner, next(self._arrivals)):
            if key in self._present:
                continue
            stored_owner = self._owners.get(key)
            if stored_owner is None:
                if looks not in self._skeletons:
                    return name
            elif hmac.compare_digest(stored_owner, owner):
                # A change of case can make a look-alike, as "Aiice" does with a capital I.
                return self._spellings.get(key, name) if self._is_new_look(key, looks) else name
        raise AssertionError("the candidates never run out")

    def enter(self, name: str) -> None:
        """Note that a player now goes by this name."""
        key = name_key(name)
        self.leave(name)
        self._present[key] = skeleton(name)
        self._skeletons[self._present[key]] += 1
        if key in self._owners and key not in self._spellings:
            self._store(name, self._owners[key])

    def leave(self, name: str) -> None:
        if (looks := self._present.pop(name_key(name), None)) is not None:
            self._uncount([looks])

    def claim(self, name: str, owner: bytes) -> None:
        """Make a name the owner's for good, unless it is new and the registry is full."""
        if name_key(name) in self._owners or len(self._owners) < MAX_NAMES:
            self._store(name, owner)

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key in self._owners:
                self._uncount(self._stored_skeletons([key]))
                del self._owners[key]
                self._spellings.pop(key, None)

    def _store(self, name: str, owner: bytes) -> None:
        key = name_key(name)
        self.forget([key])
        self._owners[key], self._spellings[key] = owner, name
        self._skeletons[skeleton(name)] += 1
        self._archive.claim(name, owner)

    def _is_new_look(self, key: str, looks: str) -> bool:
        """Whether an owned name, spelt another way, would now look like someone else's."""
        return looks in self._skeletons and looks not in self._stored_skeletons([key])

    def _stored_skeletons(self, keys: Collection[str]) -> list[str]:
        """A name whose spelling is unknown is guarded both in small letters and capitalised."""
        spellings = self._spellings
        capitalised = [key.title() for key in keys if key not in spellings]
        return skeletons([spellings.get(key, key) for key in keys] + capitalised)

    def _uncount(self, gone: Iterable[str]) -> None:
        for looks in gone:
            self._skeletons[looks] -= 1
            if self._skeletons[looks] <= 0:
                del self._skeletons[looks]


def _candidates(wanted: str, owner: bytes, arrival: int) -> Iterator[tuple[str, str, str]]:
    """`Ada`, `Ada 2`, `Ada 3` and so on, each with its key and its skeleton."""
    yield wanted, name_key(wanted), skeleton(wanted)
    # Normalising is the costly part, so each length of the name's stem is normalised only once.
    width, stem, stem_key, stem_looks = 0, "", "", ""
    for suffix, suffix_looks in _suffixes(owner, arrival):
        if len(suffix) != width:
            width = len(suffix)
            stem = wanted[: MAX_NAME_LENGTH - width].rstrip()
            stem_key, stem_looks = name_key(stem), f"{skeleton(stem)} ".lstrip()
        yield stem + suffix, stem_key + suffix, stem_looks + suffix_looks


def _suffixes(owner: bytes, arrival: int) -> Iterator[tuple[str, str]]:
    yield from _NUMBERED
    # A token always jumps to the same number first, so it finds the name that it had before.
    number = _IN_ORDER + int.from_bytes(owner[:3])
    for attempt in count():
        yield f" {number}", skeleton(str(number))
        # Python keys the hash of a string with a secret, so nobody can claim these beforehand.
        number = _IN_ORDER + hash(f"{arrival} {attempt}") % 10**7
