"""A room's chat."""

import unicodedata
from collections import deque
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import MAX_CHAT_LENGTH
from tetris_core.protocol.names import printable
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal

HISTORY: Final = 20
"""The lines that a newcomer is shown."""


def chat_line(player: Player, text: str, now: float) -> events.Chat:
    """What a player says, tidied. Raises Refusal if they may not say it."""
    line = printable(" ".join(unicodedata.normalize("NFC", text).split()))
    if not 0 < len(line) <= MAX_CHAT_LENGTH:
        raise Refusal(ErrorCode.BAD_CHAT, f"A line of chat has 1 to {MAX_CHAT_LENGTH} characters.")
    if not player.chat.spend(now):
        raise Refusal(ErrorCode.TOO_FAST, "Chat is limited to 5 lines in 10 seconds.")
    return events.Chat(player.name, line)


class ChatLog:
    def __init__(self) -> None:
        self._frames: deque[bytes] = deque(maxlen=HISTORY)

    def add(self, line: events.Chat) -> bytes:
        self._frames.append(encode(line))
        return self._frames[-1]

    def history(self) -> bytes:
        return b"".join(self._frames)
