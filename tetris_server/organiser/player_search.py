"""Finding players by a part of a name, whether or not they are here, a page at a time.

No sorted index is kept, since every server would pay for it in memory. A search reads all the names
instead, a few at a step, and keeps only those that could be on its page.
"""

import heapq
import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Final

from msgspec import Struct

from tetris_core.protocol.names import name_key
from tetris_server.players.person import Person
from tetris_server.session.hub import Hub

_NAMES_A_STEP: Final = 250
_ACCENTS: Final = re.compile(r"[\u0300-\u036f]")


class FoundPlayer(Struct, frozen=True):
    id: str
    name: str
    own_name: str
    badge: str
    here: bool
    seen: datetime | None
    renamed: bool
    muted: bool
    banned: bool
    group: str | None


class PlayerPage(Struct, frozen=True):
    players: list[FoundPlayer]
    next: str | None
    """The `after` of the next page."""


def search_players(hub: Hub, text: str, after: str, size: int) -> Iterator[PlayerPage | None]:
    """In the order of their own names, or of the name that matched. Accents do not count.

    The last step gives the page.
    """
    names = hub.registry.names
    wanted, start = _plain(name_key(text.strip())), (_plain(after), after)

    def player_under(key: str) -> Person | None:
        """A player with several names that match is listed under the first alone."""
        person = names.holder_of(key)
        if not person or person.merged_into:
            return None
        if (player := hub.sessions.of(person)) and player.role != "player":
            return None
        own = map(name_key, (person.own_name, *person.names))
        matching = (it for it in own if wanted in _plain(it) and names.holder_of(it) is person)
        return person if next(matching, None) == key else None

    keys = names.all_keys()
    best: list[tuple[str, str]] = []
    for at in range(0, len(keys), _NAMES_A_STEP):
        some = keys[at : at + _NAMES_A_STEP]
        plain = _plain("\n".join(some)).split("\n")
        found = [it for it in zip(plain, some, strict=True) if wanted in it[0] and it > start]
        listed = (it for it in sorted(found) if player_under(it[1]))
        best = list(islice(heapq.merge(best, listed), size + 1))
        yield None
    page = filter(None, (player_under(key) for _, key in best[:size]))
    yield PlayerPage(
        [_found(hub, it) for it in page], best[size - 1][1] if len(best) > size else None
    )


def _plain(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def _found(hub: Hub, person: Person) -> FoundPlayer:
    listed, moderation = hub.registry.listing_of(person), hub.moderation
    return FoundPlayer(
        person.id, person.name, person.own_name, person.badge,
        hub.sessions.of(person) is not None, person.seen, person.is_renamed,
        moderation.is_muted(person), moderation.is_banned(person), listed.group if listed else None,
    )  # fmt: skip
