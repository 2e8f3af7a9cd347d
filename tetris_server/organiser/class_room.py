"""Starting a class: one room that is set up for a lesson, and to which newcomers are led."""

from collections import Counter
from contextlib import suppress
from typing import Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import BadName, cut_name, tidy_name
from tetris_core.protocol.requests import Configure
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.steps import Steps
from tetris_server.players.naming import checked_name, numbered
from tetris_server.rooms.room import Room
from tetris_server.session.hub import Hub

_SETTINGS: Final = Configure(rules="modern", mode="climb", hold_start=True)


def class_room(hub: Hub) -> Room | None:
    return next((room for room in hub.standing_rooms.rooms if room.is_class), None)


def start_class(hub: Hub, usual_name: str) -> Steps[Room]:
    """A class that is going on already is left just as it is."""
    name = (yield from _listed_name(hub)) or checked_name(usual_name)
    # This comes after the steps, in which another console may have started the class.
    if room := class_room(hub):
        return room
    name = numbered(name, lambda key: not hub.lobby.named(key), len(hub.lobby.places))
    room = Rooms(hub).open(name, _SETTINGS, is_class=True)
    if hub.moderation.orders.lower_places:
        People(hub).set_lower_places(False)
    return room


def _listed_name(hub: Hub) -> Steps[str | None]:
    """The only class that has a list, or of several the one with the most pupils here."""
    here: Counter[str] = Counter()
    for person in hub.registry:
        if person.listed:
            here[person.listed.group] += bool(hub.sessions.of(hub.registry.whole(person)))
        yield
    for group, count in here.most_common(1):
        if count or len(here) == 1:
            with suppress(BadName):
                return tidy_name(cut_name(group, MAX_NAME_LENGTH))
    return None
