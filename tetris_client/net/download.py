"""Fetching a replay from the server, a chunk at a time."""

from collections.abc import Callable

from tetris_core.protocol import events, requests
from tetris_core.replay.records import MAX_UNPACKED
from tetris_core.translation import tr


class Download:
    def __init__(self, match: str, send: Callable[[requests.Request], None]) -> None:
        self.match = match
        self.data: bytes | None = None
        """The file, once all of it is here."""
        self.problem: str | None = None
        self._received = bytearray()
        self._send = send
        self.ask()

    def ask(self) -> None:
        if self.data is None and self.problem is None:
            self._send(requests.FetchReplay(self.match, len(self._received)))

    def on_chunk(self, chunk: events.ReplayChunk) -> None:
        if (chunk.match, chunk.offset) != (self.match, len(self._received)):
            return
        self._received += chunk.data
        if chunk.size > MAX_UNPACKED or not chunk.data:
            self.problem = tr("The server sent a replay of an impossible size.")
        elif len(self._received) >= chunk.size:
            self.data = bytes(self._received)
        self.ask()
