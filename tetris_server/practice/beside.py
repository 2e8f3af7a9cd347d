"""Exercises that a room's members do between its matches, without leaving it.

As with a solo game beside the room, the next match calls them back.
"""

from typing import NamedTuple

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.match.handle import MatchHandle
from tetris_server.players.player import Player
from tetris_server.players.recipient import Transport
from tetris_server.players.refusal import Refusal
from tetris_server.practice.place import PracticePlace
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.place import Place


class _Aside(NamedTuple):
    place: PracticePlace
    room: Place
    match: MatchHandle | None
    transport: Transport
    """The room's match and the player's connection, as they were when the exercise began."""


class BesideRooms:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._asides: dict[Player, _Aside] = {}

    def of(self, player: Player) -> PracticePlace | None:
        aside = self._asides.get(player)
        return aside.place if aside and self._holds(player, aside) else None

    def begin(self, place: PracticePlace, room: Place) -> None:
        player = place.player
        if room.activity_of(player) == "playing":
            why = phrase("practice_in_match", "You are playing a match. Try again when it ends.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        self._asides[player] = _Aside(place, room, room.live, player.transport)

    def end(self, player: Player, now: float) -> bool:
        """Returns whether there was one."""
        if aside := self._asides.pop(player, None):
            aside.place.leave([player], now)
        return aside is not None

    def run(self, now: float) -> None:
        for player, aside in list(self._asides.items()):
            if not self._holds(player, aside):
                self.end(player, now)
            elif aside.place.is_due(now):
                try:
                    aside.place.run(now)
                except Exception:  # The hub logs it, and it must not come again on every tick.
                    self.end(player, now)
                    raise

    def _holds(self, player: Player, aside: _Aside) -> bool:
        room = aside.room
        is_here = self._lobby.place_of(player) is room and player.transport is aside.transport
        return is_here and aside.place.is_open and room.live in (None, aside.match)
