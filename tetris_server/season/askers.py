"""The players who are waiting for the season's table. One reading of it answers them all."""

from collections.abc import Callable

from tetris_server.players.player import Player


class Askers:
    def __init__(self) -> None:
        self.on_ask: Callable[[], None] = lambda: None
        self._waiting: dict[Player, None] = {}

    def add(self, player: Player) -> None:
        """Someone who asks again while they wait gets one answer."""
        self._waiting[player] = None
        self.on_ask()

    def take(self) -> list[Player]:
        waiting, self._waiting = self._waiting, {}
        return list(waiting)
