"""Who is on the server, which rooms there are, and who is in which."""

from collections.abc import Collection
from typing import Final

from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_server.match.context import MatchContext
from tetris_server.players.naming import checked_name, numbered
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.directory import Directory
from tetris_server.rooms.lobby_news import LobbyNews
from tetris_server.rooms.room import Room
from tetris_server.rooms.settings import RoomSettings, checked_setup
from tetris_server.rooms.solo import SoloGame

Place = Room | SoloGame
"""Where a player can be, apart from the lobby."""

_REFRESHES_PER_TICK: Final = 20
_NEEDS_UPGRADE: Final = events.Error(
    ErrorCode.NEEDS_UPGRADE, "That room's rules are newer than your game: upgrade it to join."
)


class Lobby:
    """Its sets are dicts, which keep their order, so that a simulation repeats exactly."""

    def __init__(self, context: MatchContext) -> None:
        self.players: dict[Player, None] = {}
        self.rooms: dict[Place, None] = {}
        self.busy: dict[Place, None] = {}
        """Those that have something to do on a tick. The rest cost nothing."""
        self._context = context
        self._named_rooms: dict[str, Room] = {}
        self._room_of: dict[Player, Place] = {}
        self._inviters: dict[str, Player] = {}
        self._directory = Directory()
        self._news = LobbyNews(lambda browsing: self._directory.page(browsing, len(self.players)))
        self._storage_problem: str | None = None
        self._stale: list[Room] = []

    def arrive(self, player: Player) -> None:
        self.players[player] = None
        if player.invitation:
            self._inviters[player.invitation] = player
        self._news.note_change()
        self.send_lobby(player)

    def depart(self, player: Player, now: float) -> None:
        del self.players[player]
        self._inviters.pop(player.invitation, None)
        self._news.remove(player)
        self._news.note_change()
        self._vacate(player, "left", now)

    def room_of(self, player: Player) -> Place | None:
        return self._room_of.get(player)

    def play_solo(self, player: Player, request: requests.Solo, now: float) -> None:
        setup = checked_setup(request.rules, request.mode, request.speed, seats=1)
        player.understands |= setup.features
        old = self._room_of.get(player)
        self._vacate(player, "restarted" if isinstance(old, SoloGame) else "left", now)
        self._place(player, SoloGame(self._context, setup, player, request.countdown, now))

    def join(self, player: Player, request: requests.Join, now: float) -> None:
        if request.room is None:
            name = numbered(player.name, lambda key: key not in self._named_rooms, len(self.rooms))
        else:
            name = checked_name(request.room)
        if request.rules in RULE_SETS:
            player.understands |= Setup.newest(request.rules).features
        room = self._named_rooms.get(name_key(name))
        if room is None:
            settings = RoomSettings(
                request.rules, "endless", request.speed, request.seats, password=request.password
            )
            room = Room(self._context, name, settings, player, self._note_change)
        elif room is self._room_of.get(player):
            room.set_watching(player, request.watch)
            return
        elif not room.features <= player.understands:
            raise Refusal(ErrorCode.NEEDS_UPGRADE, _NEEDS_UPGRADE.message)
        else:
            inviter = self._inviters.get(request.invitation)
            room.admission.check(player, room.settings, request.password, inviter, now)
        self._vacate(player, "left", now)
        self._named_rooms[name_key(name)] = room
        self._place(player, room)
        room.enter(player, request.watch, now)

    def leave(self, player: Player, now: float) -> None:
        self._vacate(player, "left", now)
        self.send_lobby(player)

    def put_out(
        self, room: Place, players: Collection[Player], why: events.Error, now: float
    ) -> None:
        self._take_out(room, players, "left", now)
        for player in players:
            self._news.add_later(player, why)

    def put_out_outdated(self, room: Place, now: float) -> None:
        """Put out those whose clients could not show the room's matches."""
        features = room.features
        if outdated := [player for player in room.players if not features <= player.understands]:
            self.put_out(room, outdated, _NEEDS_UPGRADE, now)

    def close(self, room: Place) -> list[Player]:
        """Forget a room, whatever state it is in. Returns who was in it."""
        del self.rooms[room]
        self.busy.pop(room, None)
        if isinstance(room, Room):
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
        # Whether the next match is ranked depends on the storage, so every room says it again.
        if self._storage_problem != self._context.archive.problem:
            self._storage_problem = self._context.archive.problem
            self._stale = list(self._named_rooms.values())
        for _ in range(min(_REFRESHES_PER_TICK, len(self._stale))):
            if (room := self._stale.pop()) in self.rooms:
                room.note_change()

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
        if isinstance(room, SoloGame) or not room.players:
            self.close(room)

    def _note_change(self, room: Room) -> None:
        self.busy[room] = None
        if self._directory.put(room.listing()):
            self._news.note_change()
