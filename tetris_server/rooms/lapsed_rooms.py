"""Players' rooms that nobody is in, although nobody meant them to close.

A phone drops its link while its owner is sending the invitation, or the server restarts. For a
while, such a room is neither listed nor forgotten: whoever is let into it opens it again.
"""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from tetris_core.protocol import requests
from tetris_core.protocol.limits import FIRST_ROOM
from tetris_core.protocol.names import name_key
from tetris_server.players.mentions import Mentions
from tetris_server.players.player import Player
from tetris_server.rooms.fair_clock import FairClock
from tetris_server.rooms.room import Room
from tetris_server.rooms.room_events import Amended

LAPSE_SECONDS: Final = 15 * 60.0
"""Of fair time."""
MAX_AGE: Final = timedelta(hours=3)
"""Fair time stops on an empty server, and next week's club should not find this week's rooms."""
MAX_LAPSED: Final = 5000


class _Expiry(NamedTuple):
    """A room is forgotten at whichever comes first."""

    fair_time: float
    date: datetime


class LapsedRooms:
    def __init__(
        self, clock: FairClock, today: Callable[[], datetime], on_drop: Callable[[Room], None]
    ) -> None:
        self._clock, self._today, self._on_drop = clock, today, on_drop
        self._until: dict[Room, _Expiry] = {}
        """Oldest first."""
        self._by_name: dict[str, Room] = {}

    def __contains__(self, room: Room) -> bool:
        return room in self._until

    def __iter__(self) -> Iterator[Room]:
        return iter(self._until)

    def add(self, room: Room, since: datetime) -> None:
        self._until[room] = _Expiry(self._clock.attended + LAPSE_SECONDS, since + MAX_AGE)
        self._by_name[name_key(room.name)] = room
        if len(self._until) > MAX_LAPSED:
            self.drop(next(iter(self._until)))

    def asked_for(self, player: Player, request: requests.Join, name: str) -> Room | None:
        """The room that a request for this name would open again, if any."""
        room = self._by_name.get(name_key(name))
        if request.only_new or request.room is None or not room or self._is_expired(room):
            return None
        # Every newcomer to an empty server asks for the first room, and must not find it shut.
        is_shut = room.settings.password or room.admission.is_banned(player)
        if is_shut and name_key(name) == name_key(FIRST_ROOM):
            return None if room.admission.expects(player) is None else room
        return room

    def rename(self, room: Room, name: str) -> None:
        self._free_name(room)
        room.name = name
        self._by_name.setdefault(name_key(name), room)
        room.report(Amended())

    def give_up_name(self, name: str) -> None:
        """Another place has the name now. Those whom the room expects can still come back to it."""
        if (room := self._by_name.pop(name_key(name), None)) and not room.admission.expected:
            self.drop(room)

    def take(self, room: Room) -> None:
        del self._until[room]
        self._free_name(room)

    def drop(self, room: Room) -> None:
        if room in self:
            self.take(room)
            self._on_drop(room)

    def drop_one_expired(self) -> None:
        if (room := next(iter(self._until), None)) and self._is_expired(room):
            self.drop(room)

    def forget(self, ids: Collection[str], mentions: Mentions) -> Iterator[None]:
        """A room that was theirs, or is named after them, stays closed."""
        for room in list(self._until):
            owner = room.members.owner
            if mentions.found_in(room.name) or (owner and owner.person.id in ids):
                self.drop(room)
            elif room in self:
                room.forget(ids, mentions)
            yield

    def _is_expired(self, room: Room) -> bool:
        expiry = self._until[room]
        return self._clock.attended >= expiry.fair_time or self._today() > expiry.date

    def _free_name(self, room: Room) -> None:
        if self._by_name.get(name_key(room.name)) is room:
            del self._by_name[name_key(room.name)]
