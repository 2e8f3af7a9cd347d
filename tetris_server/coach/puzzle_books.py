"""The puzzles that each player has missed, which come back after ever longer gaps.

A puzzle holds its own board, so it outlasts its replay. A merge rewrites nothing: a player has the
books of all of their ids.
"""

from collections.abc import Callable, Collection, Iterator
from datetime import date, datetime, timedelta
from typing import Final

import msgspec
from msgspec import Raw, Struct, field

from tetris_core.review.puzzles import Puzzle
from tetris_server.players.documents import Documents
from tetris_server.players.person import Person
from tetris_server.players.registry import Registry

GAP_DAYS: Final = (1, 3, 7)
"""After a miss, and after each time that it is then solved with no help. Then it is learnt."""
MOST_PUZZLES: Final = 12

_PREFIX: Final = "puzzles/"
_MOST_FIXED: Final = 100


class _Card(Struct):
    key: int
    puzzle: Raw
    """It stays as JSON until it is set, which keeps a server's start quick."""
    due: date
    solved: int = 0


class _Book(Struct):
    player: str
    cards: list[_Card] = field(default_factory=list)
    """The oldest is first."""
    fixed: list[int] = field(default_factory=list)
    """The keys of the latest that were fixed, so that doing one again is not counted again."""


class PuzzleBooks:
    def __init__(
        self, documents: Documents, registry: Registry, today: Callable[[], datetime]
    ) -> None:
        self._documents, self._registry, self._now = documents, registry, today
        self._books = {it.player: it for it in documents.take(_PREFIX, _Book)}

    def count_due(self, person: Person) -> int:
        return len(self._due(person))

    def due(self, person: Person, most: int) -> list[Puzzle]:
        """Those that have waited longest."""
        cards = sorted(self._due(person), key=lambda card: card.due)[:most]
        return [msgspec.json.decode(card.puzzle, type=Puzzle) for card in cards]

    def note_miss(self, person: Person, puzzle: Puzzle) -> None:
        due, held = self._today + timedelta(GAP_DAYS[0]), list(self._holders(person, puzzle))
        for book, card in held:
            card.due, card.solved = due, 0
            self._save(book)
        if not held and (own := self._own_book(person)):
            card = _Card(puzzle.key, Raw(msgspec.json.encode(puzzle)), due)
            own.cards = [*own.cards, card][-MOST_PUZZLES:]
            self._save(own)

    def note_fix(self, person: Person, puzzle: Puzzle) -> bool:
        """Returns whether it is the first time. Only a puzzle that is due gets a longer gap."""
        for book, card in list(self._holders(person, puzzle)):
            if card.due <= self._today:
                card.solved += 1
                if card.solved < len(GAP_DAYS):
                    card.due = self._today + timedelta(GAP_DAYS[card.solved])
                else:
                    book.cards.remove(card)
                self._save(book)
        is_new = not any(puzzle.key in book.fixed for book in self._of(person))
        if is_new and (own := self._own_book(person)):
            own.fixed = [*own.fixed, puzzle.key][-_MOST_FIXED:]
            self._save(own)
        return is_new

    def forget(self, ids: Collection[str]) -> None:
        for id in ids:
            if self._books.pop(id, None):
                self._documents.delete(_PREFIX + id)

    @property
    def _today(self) -> date:
        """Where the server is, which is where its players are."""
        return self._now().astimezone().date()

    def _of(self, person: Person) -> list[_Book]:
        return [self._books[id] for id in person.ids if id in self._books]

    def _due(self, person: Person) -> list[_Card]:
        today = self._today
        cards = {it.key: it for book in self._of(person) for it in book.cards if it.due <= today}
        return list(cards.values())

    def _holders(self, person: Person, puzzle: Puzzle) -> Iterator[tuple[_Book, _Card]]:
        key = puzzle.key
        return ((book, it) for book in self._of(person) for it in book.cards if it.key == key)

    def _own_book(self, person: Person) -> _Book | None:
        """None for someone who has just been forgotten."""
        if not self._registry.record(person.id):
            return None
        return self._books.setdefault(person.id, _Book(person.id))

    def _save(self, book: _Book) -> None:
        self._documents.save(_PREFIX + book.player, book)
