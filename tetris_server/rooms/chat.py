"""A room's chat."""

from collections import Counter, deque
from collections.abc import Collection
from itertools import islice
from typing import Final, NamedTuple

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Encoded
from tetris_core.protocol.limits import MAX_CHAT_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.protocol.unicode_14 import normalised
from tetris_core.translation import phrase
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal

HISTORY: Final = 20
"""The lines that a newcomer is shown."""
_KEPT: Final = 100
"""In a flood, a member whom the news has not reached for this many lines misses the oldest."""
_MAX_UNTIDY: Final = 3 * MAX_CHAT_LENGTH
"""Normalising can take time with the square of a text's length, so longer ones are not tried."""


def tidy_chat(text: str) -> str:
    line = " ".join(text.split())
    if len(line) <= _MAX_UNTIDY:
        line = printable(normalised("NFC", line))
    if not 0 < len(line) <= MAX_CHAT_LENGTH:
        raise Refusal(
            ErrorCode.BAD_CHAT,
            phrase(
                "chat_length", "A line of chat has 1 to {limit} characters.", limit=MAX_CHAT_LENGTH
            ),
        )
    return line


def chat_line(player: Player, text: str, now: float) -> events.Chat:
    """What a player says, tidied. Raises Refusal if they may not say it."""
    line = tidy_chat(text)
    if not player.chat.spend(now):
        raise Refusal(
            ErrorCode.TOO_FAST, phrase("chat_too_fast", "Chat is limited to 5 lines in 10 seconds.")
        )
    return events.Chat(player.name, line)


class _Line(NamedTuple):
    speaker: str
    """Their id."""
    name: str
    text: str
    encoded: Encoded


class ChatLog:
    def __init__(self) -> None:
        self.count = 0
        """How many lines have ever been said."""
        self._lines: deque[_Line] = deque(maxlen=_KEPT)
        self._speakers = Counter[str]()

    @property
    def first_shown(self) -> int:
        """The number of the first line that a newcomer is shown."""
        return max(0, self.count - HISTORY)

    def add(self, speaker: Player, line: events.Chat) -> None:
        if len(self._lines) == _KEPT:
            self._speakers -= Counter([self._lines[0].speaker])
        self._lines.append(_Line(speaker.person.id, line.name, line.text, Encoded(line)))
        self._speakers[speaker.person.id] += 1
        self.count += 1

    def clear(self) -> None:
        self._lines.clear()
        self._speakers.clear()

    def relabel(self, person: Person) -> bool:
        """Returns whether they have said anything."""
        if self._speakers.keys().isdisjoint(person.ids):
            return False
        for number, line in enumerate(list(self._lines)):
            if line.speaker in person.ids:
                renamed = Encoded(events.Chat(person.name, line.text))
                self._lines[number] = line._replace(name=person.name, encoded=renamed)
        return True

    def forget(self, ids: Collection[str], mentions: Mentions) -> bool:
        """Their lines go, and their names leave the others'. Returns whether there were any."""
        lines = [line for line in self._lines if line.speaker not in ids]
        is_changed = len(lines) < len(self._lines)
        self.clear()
        for line in lines:
            if (text := mentions.redact(line.text)) != line.text:
                line = line._replace(text=text, encoded=Encoded(events.Chat(line.name, text)))
                is_changed = True
            self._lines.append(line)
            self._speakers[line.speaker] += 1
        return is_changed

    def since(self, number: int, reader: Player) -> list[Encoded]:
        """The lines from this number on, but for those of anyone whom the reader has muted."""
        skipped = max(0, len(self._lines) - (self.count - number))
        lines = islice(self._lines, skipped, None)
        unheard = {id for person in reader.unheard for id in person.ids} if reader.muted else ()
        return [line.encoded for line in lines if line.speaker not in unheard]
