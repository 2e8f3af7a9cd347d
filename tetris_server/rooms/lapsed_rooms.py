"""Rooms with a password that closed because the last player's link was down for too long.

A phone drops its link while its owner is sending the invitation. For a while, such a room is
neither listed nor forgotten: whoever asks for it needs the password, and that opens it again.
"""

from collections.abc import Collection, Iterator
from typing import Final

from tetris_core.protocol.limits import FIRST_ROOM
from tetris_core.protocol.names import name_key
from tetris_server.players.mentions import Mentions
from tetris_server.rooms.room import Room

LAPSE_SECONDS: Final = 15 * 60.0
MAX_LAPSED: Final = 1000


class LapsedRooms:
    def __init__(self) -> None:
        self._rooms: dict[str, tuple[Room, float]] = {}
        """By the key of the name, oldest first, each with the time at which it is forgotten."""

    def add(self, room: Room, now: float) -> None:
        # Every newcomer to an empty server asks for the first room, and must not find it shut.
        if room.settings.password and (key := name_key(room.name)) != name_key(FIRST_ROOM):
            self._rooms[key] = room.emptied(), now + LAPSE_SECONDS
            if len(self._rooms) > MAX_LAPSED:
                del self._rooms[next(iter(self._rooms))]

    def named(self, name: str, now: float) -> Room | None:
        room, until = self._rooms.get(name_key(name), (None, now))
        return room if now < until else None

    def discard(self, name: str) -> None:
        self._rooms.pop(name_key(name), None)

    def forget(self, ids: Collection[str], mentions: Mentions) -> Iterator[None]:
        """A room that was theirs, or is named after them, stays closed."""
        for room, _ in list(self._rooms.values()):
            room.admission.forget(ids, mentions)
            owner = room.members.owner
            if mentions.found_in(room.name) or (owner and owner.person.id in ids):
                self.discard(room.name)
            yield
