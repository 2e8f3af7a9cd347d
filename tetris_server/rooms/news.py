"""Telling a room's members its state and its chat, a few members on each tick.

A full room's state is tens of kilobytes, and sending it to everyone at once would hold up every
other room. So a change only marks who is behind. Each is later sent the state as it is by then,
with the chat that they have missed, and a rush of changes makes one message.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.framing import Encoded
from tetris_server.players.fan_out import FanOut
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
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
        self.behind = FanOut[Player, bool](MEMBERS_PER_TICK)
        """For each member who is behind, whether they lack the state or only some chat."""
        self._state: Encoded | None = None
        """The state as it was last sent, until the next change."""

    def add(self, player: Player) -> None:
        """Send the state and the recent chat at once, to a newcomer or to a new connection."""
        self._lines_sent[player] = self.chat.first_shown
        self._catch_up(player, lacks_state=True)

    def remove(self, player: Player) -> None:
        del self._lines_sent[player]
        self.behind.discard(player)

    def say(self, speaker: Player, line: events.Chat) -> None:
        self.chat.add(speaker, line)
        self.behind.add(dict.fromkeys(self._lines_sent, False) | self.behind.waiting)

    def relabel(self, person: Person, old: str) -> None:
        has_spoken = self.chat.relabel(person)
        if has_spoken and old != person.name:
            renamed = Encoded(events.ChatRenamed(old, person.name))
            for player in self._lines_sent:
                player.send_encoded(renamed)
        # A name that the organiser has swapped for a nickname must not live on in what was said.
        is_swapped = person.is_renamed and old != person.name == person.nickname
        if is_swapped and (has_spoken or any(it.person is person for it in self._lines_sent)):
            self.forget((), Mentions([old]))

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        """Each member's chat is wiped, and what is left of it is sent again."""
        if self.chat.forget(ids, mentions):
            cleared = Encoded(events.ChatCleared())
            for player in self._lines_sent:
                player.send_encoded(cleared)
                self._lines_sent[player] = self.chat.first_shown
            self.note_change()

    def note_change(self) -> None:
        self._state = None
        self.behind.note_change()

    def hurry(self, first: Iterable[Player] = ()) -> None:
        """Let no time pass before the latest change goes out, beginning with these players."""
        self.behind.hurry(dict.fromkeys(first, True))

    def send_some(self, now: float) -> list[Player]:
        """Returns who was brought up to date."""
        if self.behind.begin_round(now, _SECONDS_PER_MEMBER * len(self._lines_sent)):
            self.behind.add(dict.fromkeys(self._lines_sent, True))
        turn = self.behind.take()
        for player, lacks_state in turn:
            self._catch_up(player, lacks_state)
        return [player for player, _ in turn]

    def _catch_up(self, player: Player, lacks_state: bool) -> None:
        news = self.chat.since(self._lines_sent[player], player)
        self._lines_sent[player] = self.chat.count
        if lacks_state:
            if self._state is None:
                self._state = Encoded(self._describe())
            news.insert(0, self._state)
        if news:
            player.send_encoded(*news)
