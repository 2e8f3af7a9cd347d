"""What the console shows of one player, whether or not they are here."""

from datetime import datetime

from msgspec import Struct

from tetris_core.protocol.events import KnownDevice
from tetris_server.players.person import Person
from tetris_server.session.hub import Hub
from tetris_server.session.profile import list_devices


class PlayerReport(Struct, frozen=True):
    id: str
    name: str
    own_name: str
    badge: str
    here: bool
    seen: datetime | None
    renamed: bool
    approved: bool
    muted: bool
    banned: bool
    group: str | None
    """Their class, if they are on a class list."""
    devices: tuple[KnownDevice, ...]
    merged: list[str]
    """The names of those who were merged into them."""


def player_report(hub: Hub, person: Person) -> PlayerReport:
    registry, player = hub.registry, hub.sessions.of(person)
    listed = registry.listing_of(person)
    return PlayerReport(
        person.id, person.name, person.own_name, person.badge, player is not None, person.seen,
        person.is_renamed, person.approved, hub.moderation.is_muted(person),
        hub.moderation.is_banned(person), listed.group if listed else None,
        list_devices(registry, person, player),
        [part.name for part in registry.family(person) if part.merged_into == person.id],
    )  # fmt: skip
