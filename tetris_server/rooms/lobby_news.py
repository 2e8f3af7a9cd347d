"""Keeping the list of rooms live for those who are in none, a few of them on each tick."""

from collections.abc import Callable
from typing import Final

from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode
from tetris_server.players.player import Player

NEWS_EVERY: Final = 0.25
SENDS_PER_TICK: Final = 60
PAGES_PER_TICK: Final = 2
"""A search reads the whole directory, so only this many different pages are made on a tick."""


class LobbyNews:
    def __init__(self, page: Callable[[requests.Browse], events.LobbyState]) -> None:
        self._page = page
        self._readers: dict[Player, None] = {}
        self._behind: dict[Player, None] = {}
        self._changed = False
        self._next_at = 0.0

    def add(self, player: Player) -> None:
        """Send the list at once. That also tells a client that it is in no room."""
        self._readers[player] = None
        player.send(self._page(player.browsing))

    def remove(self, player: Player) -> None:
        self._readers.pop(player, None)
        self._behind.pop(player, None)

    def note_change(self) -> None:
        self._changed = True

    def send_some(self, now: float) -> None:
        if self._changed and not self._behind and now >= self._next_at:
            self._changed, self._next_at = False, now + NEWS_EVERY
            self._behind = self._readers.copy()
        frames: dict[requests.Browse, bytes] = {}
        for _ in range(min(SENDS_PER_TICK, len(self._behind))):
            player = next(iter(self._behind))
            if player.browsing not in frames:
                if len(frames) == PAGES_PER_TICK:
                    return
                frames[player.browsing] = encode(self._page(player.browsing))
            del self._behind[player]
            if player.transport.backlog:
                self._changed = True  # They get the list once their connection has drained.
            else:
                player.transport.send(frames[player.browsing])
