"""Who is on the server, which rooms there are, and who is in which."""

from typing import Final

from tetris_core.engine.match import ForfeitReason
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.names import name_key
from tetris_server.match.context import MatchContext
from tetris_server.players.naming import checked_name, numbered
from tetris_server.players.player import Player
from tetris_server.rooms.room import Room
from tetris_server.rooms.settings import RoomSettings, checked_setup
from tetris_server.rooms.solo import SoloGame

NEWS_EVERY: Final = 0.25

Place = Room | SoloGame
"""Where a player can be, apart from the lobby."""


class Lobby:
    def __init__(self, context: MatchContext) -> None:
        self.players: dict[str, Player] = {}
        """By the key of their name."""
        self.rooms: dict[Place, None] = {}
        """A dict, to have a set that keeps its order."""
        self._context = context
        self._named_rooms: dict[str, Room] = {}
        self._room_of: dict[Player, Place] = {}
        self._listings: list[events.Listing] | None = None
        self._news = False
        self._news_at = 0.0

    def arrive(self, player: Player) -> None:
        self.players[name_key(player.name)] = player
        self._news = True
        self.send_lobby(player)

    def depart(self, player: Player, now: float) -> None:
        del self.players[name_key(player.name)]
        self._news = True
        self._vacate(player, "left", now)

    def room_of(self, player: Player) -> Place | None:
        return self._room_of.get(player)

    def play_solo(self, player: Player, request: requests.Solo, now: float) -> None:
        setup = checked_setup(request.rules, request.mode, request.speed, seats=1)
        old = self._room_of.get(player)
        self._vacate(player, "restarted" if isinstance(old, SoloGame) else "left", now)
        self._place(player, SoloGame(self._context, setup, player, now))

    def join(self, player: Player, request: requests.Join, now: float) -> None:
        if request.room is None:
            name = numbered(player.name, lambda key: key not in self._named_rooms, len(self.rooms))
        else:
            name = checked_name(request.room)
        room = self._named_rooms.get(name_key(name))
        if room is None:
            settings = RoomSettings(
                request.rules, "endless", request.speed, request.seats, password=request.password
            )
            room = Room(self._context, name, settings, self._note_change)
        elif room is self._room_of.get(player):
            room.set_watching(player, request.watch)
            return
        else:
            room.check_entry(player, request.password, now)
        self._vacate(player, "left", now)
        self._named_rooms[name_key(name)] = room
        self._place(player, room)
        room.enter(player, request.watch, now)

    def leave(self, player: Player, now: float) -> None:
        self._vacate(player, "left", now)
        self.send_lobby(player)

    def close(self, room: Place) -> list[Player]:
        """Forget a room, whatever state it is in. Returns who was in it."""
        del self.rooms[room]
        if isinstance(room, Room):
            del self._named_rooms[name_key(room.name)]
            self._note_change()
        evicted = [player for player in room.players if self._room_of.get(player) is room]
        for player in evicted:
            del self._room_of[player]
        return evicted

    def send_lobby(self, player: Player) -> None:
        """Send the list of rooms, which also tells a client that it is in none."""
        if player not in self._room_of:
            player.send(self._page(player.browsing))

    def send_news(self, now: float) -> None:
        if not self._news or now < self._news_at:
            return
        self._news, self._news_at = False, now + NEWS_EVERY
        frames: dict[requests.Browse, bytes] = {}
        for player in self.players.values():
            if player in self._room_of:
                continue
            if player.transport.backlog:
                self._news = True
                continue
            if player.browsing not in frames:
                frames[player.browsing] = encode(self._page(player.browsing))
            player.transport.send(frames[player.browsing])

    def _place(self, player: Player, room: Place) -> None:
        self.rooms[room] = None
        self._room_of[player] = room

    def _vacate(self, player: Player, why: ForfeitReason, now: float) -> None:
        if room := self._room_of.get(player):
            room.leave(player, why, now)
            del self._room_of[player]
            if isinstance(room, SoloGame) or not room.players:
                self.close(room)

    def _note_change(self) -> None:
        self._news, self._listings = True, None

    def _page(self, browsing: requests.Browse) -> events.LobbyState:
        if self._listings is None:
            self._listings = sorted(
                (room.listing() for room in self._named_rooms.values()),
                key=lambda room: (room.playing or room.players >= room.seats, room.locked),
            )
        rooms = self._listings
        if search := name_key(browsing.search.strip()):
            rooms = [r for r in rooms if search in name_key(f"{r.name}\n{r.host}\n{r.rules}")]
        offset = min(browsing.offset, max(0, len(rooms) - 1))
        page = tuple(rooms[offset : offset + PAGE])
        return events.LobbyState(page, len(self.players), len(rooms), offset)
