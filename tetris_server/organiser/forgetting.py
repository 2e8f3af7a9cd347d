"""Forgetting players, as far as the hub and its documents go. `forgetting/` does the disk.

A forgotten player's id stays wherever others' results hang on it, as an anonymous seat.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.players.person import Person
from tetris_server.session.hub import Hub
from tetris_server.session.sessions import send_muted

_FORGOTTEN: Final = phrase(
    "player_forgotten", "The organiser has removed this player from the server."
)


def names_of(person: Person) -> set[str]:
    """Every name that the registry has for one record, shown or not."""
    listed = (person.listed.name,) if person.listed else ()
    return {*person.names, *person.former, person.asked, person.nickname, *listed} - {""}


def mentions_of(
    hub: Hub, ids: Collection[str], names: Collection[str], mentions: Mentions
) -> Iterator[None]:
    """Fill `mentions`, a step at a time. A name that another player has now is that player's."""
    for name in names:
        mentions.add(name)
        yield
    for person in hub.registry:
        if person.id not in ids:
            for name in person.names:
                mentions.spare(name)
        yield


def forget(
    hub: Hub, ids: Collection[str], mentions: Mentions, now: Callable[[], float]
) -> Iterator[None]:
    """Take every step. Doing it a second time changes nothing."""
    for id in ids:
        _put_out(hub, id, ids, mentions, now())
        yield
    yield from hub.tournaments.forget(ids, mentions)
    # Only now, since a tournament that finishes between two steps copies its entrants' names.
    yield from hub.final_places.forget(ids, mentions)
    hub.standing_rooms.forget(mentions)
    yield from hub.lobby.forget(ids, mentions)
    yield from hub.players_rooms.save_all()
    hub.moderation.forget(ids, mentions)
    hub.audit.forget(mentions)
    hub.records.forget(ids)
    hub.coach.books.forget(ids)
    hub.challenge.forget(ids)
    for player in list(hub.lobby.players):
        if gone := [id for id in player.muted if id in ids]:
            for id in gone:
                del player.muted[id]
            send_muted(player)
        yield


def _put_out(hub: Hub, id: str, ids: Collection[str], mentions: Mentions, now: float) -> None:
    person = hub.registry.record(id)
    player = hub.sessions.of(person)
    hub.registry.forget(id)
    if person:
        hub.claims.forget(person)
        person.name = ANONYMOUS  # Their leaving is logged, and so is a match that it ends.
    if player and (place := hub.lobby.place_of(player)):
        place.forget(ids, mentions)
        place.note_removal([player])
    hub.tournaments.withdraw_everywhere(Person(id, ANONYMOUS), now)
    if player:
        hub.expel(player, ErrorCode.NO_PLAYER, _FORGOTTEN, now)
