"""Keeping the list of rooms live for those who are in none, a few of them on each tick."""

from collections.abc import Callable
from itertools import islice
from typing import Final

from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import Encoded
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
        self._put_out: dict[Player, events.Error] = {}
        self._changed = False
        self._next_at = 0.0

    def add(self, player: Player) -> None:
        """Send the list at once. That also tells a client that it is in no room."""
        self._readers[player] = None
        player.send(self._page(player.browsing))

    def add_later(self, player: Player, why: events.Error) -> None:
        """For someone who was put out of a room, which hundreds can be at once."""
        self._put_out[player] = why

    def remove(self, player: Player) -> None:
        self._readers.pop(player, None)
        self._behind.pop(player, None)
        self._put_out.pop(player, None)

    def note_change(self) -> None:
        self._changed = True

    def send_some(self, now: float) -> None:
        if self._put_out:
            for player in list(islice(self._put_out, PAGES_PER_TICK)):
                player.send(self._put_out.pop(player))
                self.add(player)
            return
        if self._changed and not self._behind and now >= self._next_at:
            self._changed, self._next_at = False, now + NEWS_EVERY
            self._behind = self._readers.copy()
        frames: dict[requests.Browse, Encoded] = {}
        for _ in range(min(SENDS_PER_TICK, len(self._behind))):
            player = next(iter(self._behind))
            if player.browsing not in frames:
                if len(frames) == PAGES_PER_TICK:
                    return
                frames[player.browsing] = Encoded(self._page(player.browsing))
            del self._behind[player]
            if player.transport.backlog:
                self._changed = True  # They get the list once their connection has drained.
            else:
                player.send_encoded(frames[player.browsing])
