"""Who is on the server, which rooms there are, and who is in which."""

from collections.abc import Container
from itertools import count
from typing import Final

from tetris_core.engine.match import Forfeit
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import tidy_name
from tetris_server.player import Player
from tetris_server.refusal import Refusal
from tetris_server.room import Room, checked_setup
from tetris_server.venue import Venue

LISTED_ROOMS: Final = 400
"""With the longest names, this many fit in a frame."""
NEWS_EVERY: Final = 0.25


def checked_name(text: str, *, fatal: bool = False) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise Refusal("bad_name", f"Choose another name: {error}.", fatal=fatal) from None


def numbered(name: str, taken: Container[str]) -> str:
    """The name, or `name 2`, `name 3`... if it is taken. `taken` holds case-folded names."""
    candidate, numbers = name, count(2)
    while candidate.casefold() in taken:
        suffix = f" {next(numbers)}"
        candidate = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


class Lobby:
    def __init__(self, venue: Venue) -> None:
        self.rooms: dict[Room, None] = {}
        """Solo games too. A dict, to have a set that keeps its order."""
        self._venue = venue
        self._players: dict[str, Player] = {}
        self._named_rooms: dict[str, Room] = {}
        self._room_of: dict[Player, Room] = {}
        self._news = False
        self._news_at = 0.0

    def free_name(self, wanted: str) -> str:
        return numbered(checked_name(wanted, fatal=True), self._players)

    def arrive(self, player: Player) -> None:
        self._players[player.name.casefold()] = player
        self._note_change()
        player.send(self._listings())

    def depart(self, player: Player, now: float) -> None:
        del self._players[player.name.casefold()]
        self._note_change()
        self._vacate(player, "left", now)

    def room_of(self, player: Player) -> Room | None:
        return self._room_of.get(player)

    def play_solo(self, player: Player, request: requests.Solo, now: float) -> None:
        setup = checked_setup(request.rules, request.mode, request.speed)
        old = self._room_of.get(player)
        self._vacate(player, "restarted" if old and old.name is None else "left", now)
        self._enter(player, Room(self._venue, None, setup, lambda: None), now)

    def join(self, player: Player, request: requests.Join, now: float) -> None:
        if request.room is None:
            name = numbered(player.name, self._named_rooms)
        else:
            name = checked_name(request.room)
        room = self._named_rooms.get(name.casefold())
        if room is None:
            setup = checked_setup(request.rules, speed=request.speed, seats=request.seats)
            room = self._named_rooms[name.casefold()] = Room(
                self._venue, name, setup, self._note_change
            )
        if room is not self._room_of.get(player):
            self._vacate(player, "left", now)
            self._enter(player, room, now)

    def leave(self, player: Player, now: float) -> None:
        self._vacate(player, "left", now)
        player.send(self._listings())

    def close(self, room: Room) -> list[Player]:
        """Forget a room, whatever state it is in. Returns who was in it."""
        del self.rooms[room]
        if room.name is not None:
            del self._named_rooms[room.name.casefold()]
            self._note_change()
        evicted = [player for player in room.members if self._room_of.get(player) is room]
        for player in evicted:
            del self._room_of[player]
        return evicted

    def send_news(self, now: float) -> None:
        if not self._news or now < self._news_at:
            return
        self._news, self._news_at = False, now + NEWS_EVERY
        idle = [player for player in self._players.values() if player not in self._room_of]
        frame = encode(self._listings()) if idle else b""
        for player in idle:
            if player.outlet.backlog:
                self._news = True
            else:
                player.outlet.send(frame)

    def _enter(self, player: Player, room: Room, now: float) -> None:
        self.rooms[room] = None
        self._room_of[player] = room
        room.enter(player, now)

    def _vacate(self, player: Player, why: Forfeit, now: float) -> None:
        if room := self._room_of.get(player):
            room.leave(player, why, now)
            del self._room_of[player]
            if not room.members:
                self.close(room)

    def _note_change(self) -> None:
        self._news = True

    def _listings(self) -> events.Lobby:
        rooms = [room.listing() for room in self._named_rooms.values()]
        rooms.sort(key=lambda room: room.playing or room.players >= room.seats)
        return events.Lobby(tuple(rooms[:LISTED_ROOMS]), len(self._players))
