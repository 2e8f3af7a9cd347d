"""Results that a correction has undone or brought back, until the database has been told.

Each is a document, saved together with the correction that calls for it. So a crash keeps both or
neither, and a disk that is full only delays it.
"""

from collections.abc import Callable, Iterable
from typing import Final, Literal

from msgspec import Struct

from tetris_server.players.documents import Documents

VoidCause = Literal["hand", "round", "tournament"]
"""The organiser voided it, its round was played again, or its tournament's set no longer counts.

A result is void while any cause holds, so undoing one leaves the others.
"""

_PREFIX: Final = "voiding/"


class Voiding(Struct, frozen=True):
    match: str
    cause: VoidCause
    voided: bool
    """False takes the cause away."""

    @property
    def key(self) -> str:
        return f"{_PREFIX}{self.match}/{self.cause}"


class Voidings:
    def __init__(self, documents: Documents) -> None:
        self.pending = {it.key: it for it in documents.take(_PREFIX, Voiding)}
        self.on_add: Callable[[], None] = lambda: None
        self._documents = documents

    def add(self, matches: Iterable[str], cause: VoidCause, voided: bool = True) -> None:
        """Call this before stopping a live match, since that stores what has been saved so far."""
        for match in matches:
            voiding = Voiding(match, cause, voided)
            self.pending[voiding.key] = voiding
            self._documents.save(voiding.key, voiding)
            self.on_add()

    def mark_done(self, voiding: Voiding) -> None:
        """A later correction may have reversed it meanwhile, and that one is still to be done."""
        if self.pending.get(voiding.key) == voiding:
            del self.pending[voiding.key]
            self._documents.delete(voiding.key)
