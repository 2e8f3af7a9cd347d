"""The built-in bots that a host or the organiser has added to a room.

Each is a member who is always ready, and who stays until they are removed or the room closes.
"""

from collections.abc import Iterator
from itertools import count
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.players.naming import numbered
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.bots import bot_player, load_of
from tetris_server.rooms.members import Member
from tetris_server.rooms.room_parts import RoomParts

MOST_FOR_A_HOST: Final = 15
_HOSTS_LOAD: Final = load_of([10, 10])
"""So that one host leaves enough for everyone else."""


class RoomBots:
    def __init__(self, room: RoomParts) -> None:
        self._room = room

    def __iter__(self) -> Iterator[Player]:
        return iter(self._room.members.bots)

    @property
    def levels(self) -> list[int]:
        return [it.level for it in self]

    def check_space(self, level: int, *, is_limited: bool) -> None:
        """Raises Refusal. The organiser, and a host at the server's own machine, have no limit."""
        room, levels = self._room, [*self.levels, level]
        taken = {*room.members.seated, *room.schedule.reserved}
        if room.tournament:
            why = phrase("no_bots_in_set", "A tournament's room is for its two players.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        if len(taken) >= room.settings.seats:
            why = phrase("no_seat_for_bot", "Every seat is taken, so there is none for a bot.")
            raise Refusal(ErrorCode.NO_SEAT, why)
        if is_limited and (len(levels) > MOST_FOR_A_HOST or load_of(levels) > _HOSTS_LOAD):
            why = phrase("enough_bots", "This room has as many bots as it may. Remove one first.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)

    def add(self, level: int, number: int | None = None) -> Member:
        """One that was removed between a set's rounds comes back as itself, with its wins."""
        room, used = self._room, {-it.ticket for it in self}
        player = bot_player(level, number or next(n for n in count(1) if n not in used))
        self._name(player)
        room.members.add(member := room.schedule.member_for(room.members, player), watch=False)
        return member

    def make_way_for(self, name: str) -> None:
        """Clients find themselves in a room by name, so a bot gives up one that a client has."""
        for bot in [it for it in self if it.key == name_key(name)]:
            self._name(bot, unless=name)

    def _name(self, bot: Player, unless: str = "") -> None:
        keys = {name_key(unless), *(it.player.key for it in self._room.members)}
        usual = bot_player(bot.level, 1).name
        bot.person.name = numbered(usual, lambda key: key not in keys, len(keys))
