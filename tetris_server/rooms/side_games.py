"""Games that a room's members play alone while they are out of its match, or waiting for one.

Such a player is sent only a `corner` of the room's match. They stay a member and count as ready,
and the next match that they have a seat in calls them back.
"""

from collections.abc import Collection, Iterator
from typing import Final

from tetris_core.engine.setup import Setup
from tetris_core.protocol import events
from tetris_core.protocol.framing import Encoded
from tetris_server.match.context import MatchContext
from tetris_server.match.handle import MatchHandle
from tetris_server.players.player import Player
from tetris_server.rooms.solo import Occasion, SoloGame

_CORNER_SECONDS: Final = 0.4


class SideGames:
    def __init__(self, context: MatchContext) -> None:
        self._context = context
        self._games: dict[Player, SoloGame] = {}
        self._corner: events.Corner | None = None
        """As it was last sent."""
        self._corner_at = 0.0

    def __bool__(self) -> bool:
        return bool(self._games)

    def __iter__(self) -> Iterator[SoloGame]:
        return iter(list(self._games.values()))

    def of(self, player: Player) -> SoloGame | None:
        return self._games.get(player)

    def begin(self, player: Player, setup: Setup, countdown: float, now: float) -> None:
        if old := self._games.pop(player, None):
            old.leave([player], now, to_solo=True)
        occasion = Occasion(in_room=True)
        self._games[player] = SoloGame(self._context, setup, player, countdown, now, occasion)
        self._corner = None

    def end(self, players: Collection[Player], now: float) -> None:
        for player in players:
            if game := self._games.pop(player, None):
                game.leave([player], now)

    def come_back(self, player: Player, now: float) -> None:
        self._games[player].come_back(player, now)
        self._corner = None

    def run(self, match: MatchHandle | None, now: float) -> None:
        """`match` is the room's latest."""
        for game in self:
            if game.busy and game.is_due(now):
                game.run(now)
        if match and now >= self._corner_at:
            self._corner_at = now + _CORNER_SECONDS
            if (corner := match.corner()) != self._corner:
                self._corner, encoded = corner, Encoded(corner)
                for player in self._games:
                    player.send_encoded(encoded)
