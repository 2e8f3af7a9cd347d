"""Storing the rooms that players make, so that a restart loses only the round in play.

After a restart each is one of the lobby's lapsed rooms: it is in no list and costs no tick until
one of its players comes back, and it is forgotten if none does.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import count, islice
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tetris_server.match.context import MatchContext
from tetris_server.players.documents import Documents
from tetris_server.players.player import Player
from tetris_server.players.room_password import SALT_BYTES, UNKNOWN_PASSWORD, RoomPassword
from tetris_server.rooms.admission import MAX_MEMBERS
from tetris_server.rooms.lapsed_rooms import LAPSE_SECONDS, MAX_AGE
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.room import Room
from tetris_server.rooms.room_events import Changed, RoomEvent, Said
from tetris_server.rooms.saved_room import SavedRoom

_PREFIX: Final = "players-room/"
_SAVE_EVERY: Final = 1.0
_PER_TICK: Final = 2
_HASH_EVERY: Final = 0.1
"""The rest between two hashes, so that a host who keeps changing a password cannot fill a core."""


class SavedPlayersRoom(Struct, frozen=True):
    number: int
    room: SavedRoom
    owner: str | None
    expected: dict[str, bool]
    """As `room.watching`, for those who have not been back since an earlier restart."""
    changed: datetime


class PlayersRooms:
    def __init__(
        self,
        lobby: Lobby,
        documents: Documents,
        context: MatchContext,
        in_thread: Callable[[Callable[[], bool], Callable[[bool, float], None]], None],
    ) -> None:
        self._lobby, self._documents, self._context = lobby, documents, context
        self._in_thread = in_thread
        self._saved: dict[Room, SavedPlayersRoom] = {}
        self._unsaved: dict[Room, None] = {}
        self._unhashed: dict[Room, None] = {}
        self._save_at = 0.0
        self._hash_at: float | None = 0.0
        """None while a password is being hashed."""
        self._was_in: dict[str, Room] = {}
        """By a player's id, until they first come after the restart."""
        self._restored: dict[Room, None] = {}
        """Those that still expect their players, with the oldest first."""
        self._frozen = False
        stored = sorted(documents.take(_PREFIX, SavedPlayersRoom), key=lambda it: it.changed)
        self._numbers = count(1 + max((it.number for it in stored), default=0))
        for saved in stored:
            if context.today() - saved.changed > MAX_AGE:
                documents.delete(f"{_PREFIX}{saved.number}")
            else:
                self._restore(saved)
        lobby.keep_players_rooms(self._hear)

    def place_returning(self, player: Player, now: float) -> None:
        """Put someone back in the room that a restart took, or whose set is waiting for them.

        A bot joins again by itself, and so must a guest, since anyone can ask for a guest's name.
        """
        if player.bot or not player.owns_name:
            return
        lobby, ids = self._lobby, player.person.ids
        for room in [self._was_in.pop(id) for id in ids if id in self._was_in]:
            watch = room.admission.expects(player)
            if watch is None or lobby.place_of(player) or not self._exists(room):
                continue
            in_set = room.schedule.keeps_seat_for(ids)
            if (player.lost_seat or in_set) and len(room.players) < MAX_MEMBERS:
                if not player.lost_seat:
                    lobby.send_lobby(player)  # A new client waits for one.
                if room in lobby.lapsed:
                    lobby.reopen(room)
                lobby.move(player, room, watch, now)

    def save_all(self) -> Iterator[None]:
        """Each step stores one room that has changed."""
        for room in list(self._unsaved):
            self._save(room)
            yield

    def freeze(self) -> None:
        """The server is stopping. Its rooms stay stored as they are, although everyone now goes."""
        for _ in self.save_all():
            pass
        self._frozen = True

    def run(self, now: float) -> None:
        for room in list(islice(self._restored, _PER_TICK)):
            if room not in self._saved or self._lobby.clock.attended >= LAPSE_SECONDS:
                del self._restored[room]
                for id in room.admission.expected:
                    if self._was_in.get(id) is room:
                        del self._was_in[id]
                room.admission.expected.clear()
                self._lobby.lapsed.drop(room)
        if self._unsaved and now >= self._save_at:
            for room in list(islice(self._unsaved, _PER_TICK)):
                self._save(room)
            self._save_at = now if self._unsaved else now + _SAVE_EVERY
        if self._unhashed and self._hash_at is not None and now >= self._hash_at:
            self._hash(next(iter(self._unhashed)))

    def _restore(self, saved: SavedPlayersRoom) -> None:
        registry = self._lobby.registry
        room = self._lobby.players_room(saved.room.name, saved.room.settings)
        saved.room.restore(room, registry)
        if saved.owner and (person := registry.get(saved.owner)):
            room.members.owner = Player.absent(person, bot=False)
            room.members.owner.owns_name = True
        room.admission.expected = saved.expected | saved.room.watching
        self._was_in |= {id: room for id in saved.expected if id not in self._was_in}
        self._was_in |= dict.fromkeys(saved.room.watching, room)
        self._saved[room], self._restored[room] = saved, None
        self._lobby.lapsed.add(room, saved.changed)

    def _exists(self, room: Room) -> bool:
        return room in self._lobby.places or room in self._lobby.lapsed

    def _hear(self, room: Room, event: RoomEvent) -> None:
        if isinstance(event, Changed):
            self._unsaved[room] = None
        elif not isinstance(event, Said):
            self._save(room)

    def _save(self, room: Room) -> None:
        self._unsaved.pop(room, None)
        old = self._saved.get(room)
        if self._frozen:
            return
        if not self._exists(room):
            self._unhashed.pop(room, None)
            if old:
                self._documents.delete(f"{_PREFIX}{self._saved.pop(room).number}")
            return
        state, owner, today = SavedRoom.of(room), room.members.owner, self._context.today()
        if state.settings.password and not state.settings.password.is_hashed:
            # If the server dies before the hash is ready, the room is locked to all but its own.
            state = replace(state, settings=replace(state.settings, password=UNKNOWN_PASSWORD))
            self._unhashed[room] = None
        new = SavedPlayersRoom(
            old.number if old else next(self._numbers), state,
            owner.person.id if owner and owner.owns_name else None, dict(room.admission.expected),
            old.changed if old else today,
        )  # fmt: skip
        if new != old:
            self._saved[room] = new = replace(new, changed=today)
            self._documents.save(f"{_PREFIX}{new.number}", new)

    def _hash(self, room: Room) -> None:
        del self._unhashed[room]
        if (password := room.settings.password) and not password.is_hashed:
            self._hash_at = None
            salt = self._context.random_bits(8 * SALT_BYTES).to_bytes(SALT_BYTES)
            self._in_thread(partial(_hash, password, salt), partial(self._on_hashed, room))

    def _on_hashed(self, room: Room, _: bool, now: float) -> None:
        self._hash_at = now + _HASH_EVERY
        self._save(room)


def _hash(password: RoomPassword, salt: bytes) -> bool:
    password.hash_slowly(salt)
    return True
