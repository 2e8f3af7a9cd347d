"""What the console shows of the class lists: who has come, and the cards to print."""

from datetime import date, datetime, tzinfo

from msgspec import Struct

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.class_lists.class_list import Card, Line
from tetris_server.organiser.roster import NOT_LISTED, Roster
from tetris_server.organiser.steps import Steps
from tetris_server.players.person import Listed, Person
from tetris_server.players.refusal import Refusal
from tetris_server.session.hub import Hub


class PupilReport(Struct, frozen=True):
    id: str
    name: str
    listed_name: str
    namesake: bool
    code: str
    has_come: bool
    came_today: bool
    here: bool
    seen: datetime | None
    card_name: str
    """This tells namesakes apart even while both are under nicknames."""


class ClassReport(Struct, frozen=True):
    name: str
    pupils: list[PupilReport]


def lines_of(hub: Hub) -> Steps[list[Line]]:
    """All that a new list is matched with."""
    lines = []
    for person, it in (yield from Roster(hub).listed()):
        lines.append(Line(person.id, it.name, it.group, it.key, it.alias))
        yield
    return lines


def class_reports(
    hub: Hub, class_name: str | None, zone: tzinfo | None
) -> Steps[list[ClassReport]]:
    """With no `zone`, today is the server's own."""

    def day_of(time: datetime) -> date:
        return time.astimezone(zone).date()

    today = day_of(hub.today())
    classes: dict[str, ClassReport] = {}
    for person, listed in (yield from _pupils(hub, class_name)):
        seen = max((it.seen for it in hub.registry.family(person) if it.seen), default=None)
        player = hub.sessions.of(person)
        report = PupilReport(
            person.id, person.name, listed.name, bool(listed.tag), listed.card,
            has_come=bool(player or seen or hub.registry.devices_of(person)),
            came_today=bool(player or (seen and day_of(seen) == today)),
            here=bool(player and not player.away),
            seen=seen,
            card_name=_card(person, listed).name,
        )  # fmt: skip
        group = classes.setdefault(name_key(listed.group), ClassReport(listed.group, []))
        group.pupils.append(report)
        yield
    return list(classes.values())


def cards_of(hub: Hub, class_name: str | None) -> Steps[list[Card]]:
    cards = []
    for person, listed in (yield from _pupils(hub, class_name)):
        cards.append(_card(person, listed))
        yield
    return cards


def card_of(hub: Hub, person: Person) -> Card:
    if listed := hub.registry.listing_of(person):
        return _card(person, listed)
    raise Refusal(ErrorCode.NO_PLAYER, NOT_LISTED)


def _card(person: Person, listed: Listed) -> Card:
    name = f"{listed.name} {listed.tag}".rstrip()
    return Card(person.id, name, person.name, listed.group, listed.card)


def _pupils(hub: Hub, class_name: str | None) -> Steps[list[tuple[Person, Listed]]]:
    """Each player once, though a merge may have given them two lines."""
    found = []
    for record, listed in (yield from Roster(hub).listed()):
        person = hub.registry.whole(record)
        is_wanted = class_name is None or name_key(listed.group) == name_key(class_name)
        if is_wanted and hub.registry.listing_of(person) is listed:
            found.append((person, listed))
        yield
    if class_name and not found:
        why = phrase("no_such_class", "No class list has that name.")
        raise Refusal(ErrorCode.NO_PLAYER, why)
    return found
