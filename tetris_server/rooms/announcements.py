"""Messages for every person on the server, sent to a few on each tick."""

from collections import deque
from collections.abc import Iterable
from typing import Final

from tetris_core.protocol.events import Event
from tetris_core.protocol.framing import Encoded
from tetris_server.players.player import Player

_SENDS_PER_TICK: Final = 60


class Announcements:
    def __init__(self) -> None:
        self._unsent: deque[tuple[Player, Encoded]] = deque()

    def add(self, event: Event, players: Iterable[Player]) -> None:
        encoded = Encoded(event)
        self._unsent.extend((player, encoded) for player in players if not player.bot)

    def send_some(self) -> None:
        for _ in range(min(_SENDS_PER_TICK, len(self._unsent))):
            player, event = self._unsent.popleft()
            player.send_encoded(event)
