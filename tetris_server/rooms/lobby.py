"""Who is on the server, which rooms there are, and who is in which."""

from collections.abc import Collection
from typing import Final

from tetris_core.engine.match import ForfeitReason
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.match.archive import StorageProblem
from tetris_server.match.context import MatchContext
from tetris_server.players.naming import checked_name, numbered
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.announcements import Announcements
from tetris_server.rooms.directory import Directory
from tetris_server.rooms.lobby_news import LobbyNews
from tetris_server.rooms.lounge import Gathering, Lounge
from tetris_server.rooms.room import Room
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings, checked_setup
from tetris_server.rooms.solo import SoloGame

Named = Room | Lounge
Place = Named | SoloGame
"""Where a player can be, apart from the lobby."""

_REFRESHES_PER_TICK: Final = 20
_DESERTED: Final = events.Error.of(
    ErrorCode.ROOM_CLOSED, phrase("room_deserted", "Everyone has left that room.")
)


class Lobby:
    """Its sets are dicts, which keep their order, so that a simulation repeats exactly."""

    def __init__(self, context: MatchContext) -> None:
        self.players: dict[Player, None] = {}
        self.rooms: dict[Place, None] = {}
        self.busy: dict[Place, None] = {}
        """Those that have something to do on a tick. The rest cost nothing."""
        self._context = context
        self._named_rooms: dict[str, Named] = {}
        self._room_of: dict[Player, Place] = {}
        self._inviters: dict[str, Player] = {}
        self._directory = Directory()
        self._news = LobbyNews(lambda browsing: self._directory.page(browsing, len(self.players)))
        self._announcements = Announcements()
        self._storage_problem: StorageProblem | None = None
        self._stale: list[Named] = []

    def arrive(self, player: Player) -> None:
        self.players[player] = None
        if player.invitation:
            self._inviters[player.invitation] = player
        self._news.note_change()

    def forget_invitation(self, player: Player) -> None:
        self._inviters.pop(player.invitation, None)

    def depart(self, player: Player, now: float) -> None:
        del self.players[player]
        self.forget_invitation(player)
        self._news.remove(player)
        self._news.note_change()
        self._vacate(player, "left", now)

    def room_of(self, player: Player) -> Place | None:
        return self._room_of.get(player)

    def play_solo(self, player: Player, request: requests.Solo, now: float) -> None:
        setup = checked_setup(request.rules, request.mode, request.speed, seats=1)
        old = self._room_of.get(player)
        self._vacate(player, "restarted" if isinstance(old, SoloGame) else "left", now)
        self._place(player, SoloGame(self._context, setup, player, request.countdown, now))

    def join(self, player: Player, request: requests.Join, now: float) -> None:
        if request.room is None:
            name = numbered(player.name, lambda key: key not in self._named_rooms, len(self.rooms))
        else:
            name = checked_name(request.room)
        room, here = self.named(name), self._room_of.get(player)
        if room is None:
            room = self._new_room(name, request)
        elif isinstance(room, Lounge):
            self._join_lounge(player, room, request, now)
            return
        elif room is not here:
            inviter = self._inviters.get(request.invitation)
            room.admission.check(player, room.settings, request.password, inviter, now)
        self._enter(player, room, request.watch, now)

    def move(self, player: Player, room: Named, watch: bool, now: float) -> None:
        """Put a player somewhere that they did not ask for just now."""
        old = self._room_of.get(player)
        if isinstance(old, SoloGame) or (old and old.live and old is not room):
            # A client shows a match until a lobby or another match comes.
            self.leave(player, now)
        self._enter(player, room, watch, now)

    def named(self, name: str) -> Named | None:
        return self._named_rooms.get(name_key(name))

    def free_name(self, name: str) -> str:
        """The name tidied. Raises Refusal if it cannot be a new room's."""
        if self.named(name := checked_name(name)):
            raise Refusal(
                ErrorCode.NAME_TAKEN,
                phrase("room_name_taken", "A room or a tournament has that name already."),
            )
        return name

    def open_room(self, name: str, settings: RoomSettings, schedule: Schedule) -> Room:
        """One with no host, which stays until it is shut."""
        room = Room(self._context, name, settings, self.note_change, schedule)
        self._add(room)
        room.note_change()
        return room

    def open_lounge(self, name: str, gathering: Gathering) -> Lounge:
        lounge = Lounge(name, gathering, self.note_change)
        self._add(lounge)
        lounge.note_change()
        return lounge

    def shut(self, room: Place, why: events.Error, now: float) -> None:
        """Stop its match, put everyone out, and forget it."""
        if room in self.rooms:
            room.stop(now)
            self.put_out(room, list(room.players), why, now)
        if room in self.rooms:
            self.close(room)

    def tell_everyone(self, event: events.Event) -> None:
        self._announcements.add(event, self.players)

    def clear_chat(self) -> None:
        for room in self._named_rooms.values():
            room.news.chat.clear()
        self.tell_everyone(events.ChatCleared())

    def transfer(self, old: str, new: str) -> None:
        """A person has moved to another token, and their places in sets go with them."""
        for room in self._named_rooms.values():
            for member in room.schedule.lineup if isinstance(room, Room) else ():
                if member.player.person == old and member.player not in self.players:
                    member.player.person = new

    def leave(self, player: Player, now: float) -> None:
        self._vacate(player, "left", now)
        self.send_lobby(player)

    def put_out(
        self, room: Place, players: Collection[Player], why: events.Error, now: float
    ) -> None:
        self._take_out(room, players, "left", now)
        for player in players:
            self._news.add_later(player, why)

    def close(self, room: Place) -> list[Player]:
        """Forget a room, whatever state it is in. Returns who was in it."""
        del self.rooms[room]
        self.busy.pop(room, None)
        if not isinstance(room, SoloGame):
            del self._named_rooms[name_key(room.name)]
            self._directory.remove(room.name)
            self._news.note_change()
        evicted = [player for player in room.players if self._room_of.get(player) is room]
        for player in evicted:
            del self._room_of[player]
        return evicted

    def send_lobby(self, player: Player) -> None:
        if player not in self._room_of:
            self._news.add(player)

    def run(self, room: Place, now: float) -> None:
        room.run(now)
        if not room.busy:
            del self.busy[room]

    def send_news(self, now: float) -> None:
        self._news.send_some(now)
        self._announcements.send_some()
        # Whether the next match is ranked depends on the storage, so every room says it again.
        if self._storage_problem != self._context.archive.problem:
            self._storage_problem = self._context.archive.problem
            self._stale = list(self._named_rooms.values())
        for _ in range(min(_REFRESHES_PER_TICK, len(self._stale))):
            if (room := self._stale.pop()) in self.rooms:
                room.note_change()

    def _new_room(self, name: str, request: requests.Join) -> Room:
        if not request.create:
            raise Refusal(
                ErrorCode.NO_ROOM, phrase("no_such_room", "There is no room of that name.")
            )
        settings = RoomSettings(
            request.rules, "endless", request.speed, request.seats, password=request.password
        )
        room = Room(self._context, name, settings, self.note_change)
        self._add(room)
        return room

    def _add(self, room: Named) -> None:
        self.rooms[room], self._named_rooms[name_key(room.name)] = None, room

    def _join_lounge(
        self, player: Player, lounge: Lounge, request: requests.Join, now: float
    ) -> None:
        here = self._room_of.get(player)
        in_own_set = (
            isinstance(here, Room)
            and here.tournament == lounge.name
            and here.members.by_player[player].seated
            and here.schedule.series.undecided
        )
        if here is not lounge and not in_own_set:
            lounge.check_entry(player, request.password, now)
        lounge.gathering.on_join(player, request.watch, now)
        if not in_own_set:  # A client that joins again after a restart must not forfeit by it.
            self._enter(player, lounge, request.watch, now)

    def _enter(self, player: Player, room: Named, watch: bool, now: float) -> None:
        if room is not self._room_of.get(player):
            self._vacate(player, "left", now)
            self._place(player, room)
            room.enter(player, watch, now)
        elif isinstance(room, Room):
            room.set_watching(player, watch)

    def _place(self, player: Player, room: Place) -> None:
        self.rooms[room] = self.busy[room] = None
        self._room_of[player] = room
        self._news.remove(player)

    def _vacate(self, player: Player, why: ForfeitReason, now: float) -> None:
        if room := self._room_of.get(player):
            self._take_out(room, [player], why, now)

    def _take_out(
        self, room: Place, players: Collection[Player], why: ForfeitReason, now: float
    ) -> None:
        room.leave(players, why, now)
        for player in players:
            del self._room_of[player]
        if isinstance(room, SoloGame) or not (room.players or room.stays):
            self.close(room)
        elif isinstance(room, Room) and room.members.deserted:
            # A projector would keep the room open, with its old settings and password.
            self.shut(room, _DESERTED, now)

    def note_change(self, room: Named) -> None:
        if room not in self.rooms:
            return
        self.busy[room] = None
        if self._directory.put(room.listing()):
            self._news.note_change()
