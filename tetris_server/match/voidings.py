"""Results that a correction has undone or brought back, until the database has been told.

Each is a document, saved together with the correction that calls for it. So a crash keeps both or
neither, and a disk that is full only delays it.
"""

from collections.abc import Callable, Iterable
from typing import Final

from msgspec import Struct

from tetris_server.players.documents import Documents

_PREFIX: Final = "voiding/"


class Voiding(Struct, frozen=True):
    match: str
    voided: bool
    """False restores the result."""


class Voidings:
    def __init__(self, documents: Documents) -> None:
        self.pending = {it.match: it for it in documents.take(_PREFIX, Voiding)}
        self.on_add: Callable[[], None] = lambda: None
        self._documents = documents

    def add(self, matches: Iterable[str], *, voided: bool = True) -> None:
        """Call this before stopping a live match, since that stores what has been saved so far."""
        for match in matches:
            self.pending[match] = Voiding(match, voided)
            self._documents.save(_PREFIX + match, self.pending[match])
            self.on_add()

    def mark_done(self, voiding: Voiding) -> None:
        """A later correction may have reversed it meanwhile, and that one is still to be done."""
        if self.pending.get(voiding.match) == voiding:
            del self.pending[voiding.match]
            self._documents.delete(_PREFIX + voiding.match)
