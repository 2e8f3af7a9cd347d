"""Tidying what players say."""

import unicodedata

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MAX_CHAT_LENGTH
from tetris_core.protocol.names import printable
from tetris_server.players.refusal import Refusal


def tidy_chat(text: str) -> str:
    line = printable(" ".join(unicodedata.normalize("NFC", text).split()))
    if not 0 < len(line) <= MAX_CHAT_LENGTH:
        raise Refusal(ErrorCode.BAD_CHAT, f"A line of chat has 1 to {MAX_CHAT_LENGTH} characters.")
    return line
