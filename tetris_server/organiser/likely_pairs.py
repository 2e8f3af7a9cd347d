"""Players who may well be one person, for the organiser to merge."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct

from tetris_core.protocol.names import name_key
from tetris_server.players.naming import short_forms
from tetris_server.players.person import Person
from tetris_server.players.registry import Registry

Reason = Literal["numbered", "same_device", "class_list"]
_MOST_NAMES: Final = 3
"""A device with more players than this is a shared one."""


class LikelyPair(Struct, frozen=True):
    player: str
    into: str
    reason: Reason


def likely_pairs(registry: Registry) -> Iterator[LikelyPair | None]:
    """Gives None after each player too, so that the caller can rest."""
    absent = defaultdict[str, list[Person]](list)
    """Pupils who have never come, by each short form of their name."""
    for person in registry:
        if person.listed and not person.merged_into and not registry.devices_of(person):
            for key in short_forms(person.listed.name):
                absent[key].append(person)
        yield None
    for person in registry:
        is_alone = not (person.merged_into or person.free or registry.listing_of(person))
        if is_alone and (found := _other_self(registry, person, absent)):
            yield LikelyPair(person.name, found[0].name, found[1])
        yield None


def _other_self(
    registry: Registry, person: Person, absent: dict[str, list[Person]]
) -> tuple[Person, Reason] | None:
    plain = registry.named(person.asked) if person.asked else None
    if plain and plain is not person and not plain.free:
        return plain, "numbered"
    if len(pupils := absent.get(name_key(person.own_name).rstrip("."), [])) == 1:
        return pupils[0], "class_list"
    # Earlier releases made a new player of each new name. One who has not come since is left over.
    for device in () if person.seen else person.devices:
        if len(mates := registry.on_device(device)) <= _MOST_NAMES:
            latest = max(mates, key=lambda it: (it.seen is not None, it.is_renamed, it.id))
            if latest is not person and name_key(latest.asked) != name_key(person.name):
                return latest, "same_device"
    return None
