"""The organiser's rooms. They have no host, stay when empty, and outlive a restart."""

from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.names import name_key
from tetris_server.players.documents import Documents
from tetris_server.players.mentions import Mentions
from tetris_server.players.player import Player
from tetris_server.rooms.admission import MAX_MEMBERS
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.room import Room
from tetris_server.rooms.room_events import Amended, Changed, RoomEvent, Scored
from tetris_server.rooms.saved_room import SavedRoom
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings

ABSENCE_SECONDS: Final = 600.0
"""How long a set waits for a player who has gone, which is time enough to fetch another device."""
_SAVE_EVERY: Final = 1.0
_PREFIX: Final = "room/"


class StandingRooms:
    def __init__(self, lobby: Lobby, documents: Documents) -> None:
        self.rooms: dict[Room, None] = {}
        self._lobby = lobby
        self._documents = documents
        self._unsaved: dict[Room, None] = {}
        self._save_at = 0.0
        self._expected: dict[str, tuple[Room, bool]] = {}
        """For each person who was in one before the restart: which, and whether to watch."""
        for saved in documents.take(_PREFIX, SavedRoom):
            room = self._open(saved.name, saved.settings)
            saved.restore(room, lobby.registry)
            room.follow_merges(lobby.registry)  # A merge is stored sooner than a room is.
            room.note_change()
            self._expected |= {person: (room, watch) for person, watch in saved.watching.items()}

    def open(self, name: str, settings: RoomSettings, *, is_class: bool = False) -> Room:
        room = self._open(name, settings)
        room.is_class = is_class
        room.note_change()
        self.save(room)
        return room

    def close(self, room: Room, why: events.Error, now: float) -> None:
        self._lobby.shut(room, why, now)
        del self.rooms[room]
        self._unsaved.pop(room, None)
        self._documents.delete(_PREFIX + name_key(room.name))

    def save(self, room: Room) -> None:
        self._unsaved.pop(room, None)
        if room in self.rooms:
            saved = SavedRoom.of(room)
            for person, (expected_in, watch) in self._expected.items():
                if expected_in is room:
                    saved.watching.setdefault(person, watch)
            self._documents.save(_PREFIX + name_key(room.name), saved)

    def forget(self, mentions: Mentions) -> None:
        """A room is stored under its name, so one that is named after a player moves."""
        for room in self.rooms:
            if mentions.found_in(room.name):
                self._documents.delete(_PREFIX + name_key(room.name))
                self._lobby.rename_room(room, mentions.redact_name(room.name))
                self.save(room)

    def place_returning(self, player: Player, now: float) -> None:
        """Put someone back in the room that a restart took, or whose set is waiting for them."""
        expected = [self._expected.pop(id) for id in player.person.ids if id in self._expected]
        if self._lobby.place_of(player):
            return
        # Anyone can ask for a guest's name, so a guest must show the password again.
        expected = [it for it in expected if player.owns_name or not it[0].settings.password]
        if not (expected and player.lost_seat):
            expected = [(room, False) for room in self.rooms if _keeps_seat_for(room, player)]
        for room, watch in expected[:1]:
            if room in self._lobby.places and len(room.players) < MAX_MEMBERS:
                if not player.lost_seat:
                    self._lobby.send_lobby(player)  # A new client waits for one.
                self._lobby.move(player, room, watch, now)

    def run(self, now: float) -> None:
        if self._lobby.clock.attended >= ABSENCE_SECONDS:
            self._expected.clear()
        if self._unsaved and now >= self._save_at:
            self.save(next(iter(self._unsaved)))
            self._save_at = now if self._unsaved else now + _SAVE_EVERY

    def _open(self, name: str, settings: RoomSettings) -> Room:
        room = self._lobby.open_room(
            name, settings, Schedule(settings, self._lobby.timings, ABSENCE_SECONDS), self._hear
        )
        self.rooms[room] = None
        return room

    def _hear(self, room: Room, event: RoomEvent) -> None:
        match event:
            case Changed():
                self._unsaved[room] = None
            case Scored() | Amended():
                self.save(room)


def _keeps_seat_for(room: Room, player: Player) -> bool:
    is_kept = room.schedule.keeps_seat_for(player.person.ids)
    return is_kept and player.owns_name and not room.admission.is_banned(player)
