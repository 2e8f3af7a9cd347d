"""The log of chat and of the organiser's actions."""

import logging
from collections import deque
from collections.abc import Callable
from datetime import datetime
from typing import Final, NamedTuple

from tetris_core.protocol.names import printable

RECENT_LINES: Final = 200

log = logging.getLogger("tetris_server.audit")


class AuditLine(NamedTuple):
    date: str
    room: str | None
    speaker: str | None
    """None for something that the organiser did."""
    text: str


class AuditLog:
    def __init__(self, today: Callable[[], datetime]) -> None:
        self.recent: deque[AuditLine] = deque(maxlen=RECENT_LINES)
        self._today = today

    def chat(self, room: str, speaker: str, text: str) -> None:
        log.info("chat in %r: %r: %s", room, speaker, text)
        self._keep(room, speaker, text)

    def action(self, text: str, room: str | None = None) -> None:
        log.info("the organiser %s%s", printable(text), f" in {room!r}" if room else "")
        self._keep(room, None, printable(text))

    def _keep(self, room: str | None, speaker: str | None, text: str) -> None:
        date = self._today().isoformat(timespec="seconds")
        self.recent.append(AuditLine(date, room, speaker, text))
