"""Telling a room's members its state and its chat, a few members on each tick.

A full room's state is tens of kilobytes, and sending it to everyone at once would hold up every
other room. So a change only marks who is behind. Each is later sent the state as it is by then,
with the chat that they have missed, and a rush of changes makes one message.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.framing import Encoded
from tetris_server.players.player import Player
from tetris_server.rooms.chat import ChatLog

MEMBERS_PER_TICK: Final = 20

_SECONDS_PER_MEMBER: Final = 0.003
"""Every member hears about every member, so a large room's changes are sent less often."""


class RoomNews:
    def __init__(self, describe: Callable[[], events.RoomState]) -> None:
        self._describe = describe
        self.chat = ChatLog()
        self._lines_sent: dict[Player, int] = {}
        """For every member, the number of the next line of chat."""
        self._behind: dict[Player, bool] = {}
        """In turn, and whether they lack the state or only some chat."""
        self._state: Encoded | None = None
        """As it was last sent, until it next changes."""
        self._changed = False
        self._next_at = 0.0
        self.pending = False
        """Whether `send_some` may have something to send."""

    def add(self, player: Player) -> None:
        """Send the state and the recent chat at once, to a newcomer or to a new connection."""
        self._lines_sent[player] = self.chat.first_shown
        self._catch_up(player, lacks_state=True)

    def remove(self, player: Player) -> None:
        del self._lines_sent[player]
        self._behind.pop(player, None)

    def say(self, speaker: Player, line: events.Chat) -> None:
        self.chat.add(speaker, line)
        for player in self._lines_sent:
            self._behind.setdefault(player, False)
        self.pending = True

    def note_change(self) -> None:
        self._state, self._changed, self.pending = None, True, True

    def hurry(self, first: Iterable[Player] = ()) -> None:
        """Let no time pass before the latest change goes out, beginning with these players."""
        self._behind = dict.fromkeys(first, True) | self._behind
        self._next_at, self.pending = 0.0, True

    def send_some(self, now: float) -> list[Player]:
        """Returns who was brought up to date."""
        if self._changed and now >= self._next_at:
            self._changed, self._next_at = False, now + _SECONDS_PER_MEMBER * len(self._lines_sent)
            self._behind |= dict.fromkeys(self._lines_sent, True)
        players = list(islice(self._behind, MEMBERS_PER_TICK))
        for player in players:
            self._catch_up(player, self._behind.pop(player))
        self.pending = self._changed or bool(self._behind)
        return players

    def _catch_up(self, player: Player, lacks_state: bool) -> None:
        news = self.chat.since(self._lines_sent[player], player)
        self._lines_sent[player] = self.chat.count
        if lacks_state:
            if self._state is None:
                self._state = Encoded(self._describe())
            news.insert(0, self._state)
        if news:
            player.send_encoded(*news)
