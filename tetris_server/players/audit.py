"""The log of chat and of the organiser's actions."""

import logging
from collections import deque
from collections.abc import Callable
from datetime import datetime
from typing import Final

from msgspec import Struct

from tetris_core.protocol.names import printable, quoted
from tetris_core.translation import Phrase
from tetris_server.players.mentions import Mentions

RECENT_LINES: Final = 200

log = logging.getLogger("tetris_server.audit")


class AuditLine(Struct, frozen=True):
    date: str
    room: str | None
    speaker: str | None
    """None for something that the organiser did."""
    text: str
    phrase: Phrase | None = None
    """What the organiser did, as the console says it."""


class AuditLog:
    def __init__(self, today: Callable[[], datetime]) -> None:
        self.recent: deque[AuditLine] = deque(maxlen=RECENT_LINES)
        self._today = today

    def chat(self, room: str, speaker: str, text: str) -> None:
        log.info("chat in %s: %s: %s", quoted(room), quoted(speaker), text)
        self._keep(room, speaker, text)

    def action(self, done: Phrase, room: str | None = None) -> None:
        """The English of `done` begins with "You", and the log has the organiser in its place."""
        text = printable(done.text.removeprefix("You "))
        log.info("the organiser %s%s", text, f" in {quoted(room)}" if room else "")
        self._keep(room, None, text, done)

    def forget(self, mentions: Mentions) -> None:
        """What they said goes, and what was done about them. Others' chat only loses the name."""
        lines, redact = list(self.recent), mentions.redact
        self.recent.clear()
        for line in lines:
            if line.speaker is None:
                if not mentions.found_in(f"{line.text} {line.room or ''}"):
                    self.recent.append(line)
            elif not mentions.is_name(line.speaker):
                room, speaker = redact(line.room or ""), redact(line.speaker)
                self.recent.append(AuditLine(line.date, room, speaker, redact(line.text)))

    def _keep(
        self, room: str | None, speaker: str | None, text: str, done: Phrase | None = None
    ) -> None:
        date = self._today().isoformat(timespec="seconds")
        self.recent.append(AuditLine(date, room, speaker, text, done))
