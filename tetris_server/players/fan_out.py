"""Telling a crowd something a few at a time, so that no tick is long."""

from collections.abc import Mapping
from itertools import islice
from typing import Generic, TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class FanOut(Generic[_K, _V]):
    """Who waits to be told, in turn, and what each is owed. Nobody is in the queue twice.

    Either `add` some news at once, or `note_change` and add everyone when `begin_round` allows.
    A rush of changes then makes one message for each.
    """

    def __init__(self, per_tick: int) -> None:
        self.waiting: dict[_K, _V] = {}
        self.pending = False
        """Whether anyone waits or a round is to come. A field, because every tick reads it."""
        self._per_tick = per_tick
        self._changed = False
        self._next_round_at = 0.0

    def add(self, owed: Mapping[_K, _V]) -> None:
        """Someone who waits already keeps their turn, and is owed this instead."""
        self.waiting |= owed
        self._update()

    def hurry(self, first: Mapping[_K, _V]) -> None:
        """Put these at the front, and let the next round begin at once."""
        self.waiting, self._next_round_at = {**first, **self.waiting}, 0.0
        self._update()

    def discard(self, key: _K) -> None:
        self.waiting.pop(key, None)
        self._update()

    def note_change(self) -> None:
        self._changed = self.pending = True

    def begin_round(self, now: float, gap: float) -> bool:
        """Whether a change is to go out now. If so, no other will for `gap` seconds."""
        if not self._changed or now < self._next_round_at:
            return False
        self._changed, self._next_round_at = False, now + gap
        self._update()
        return True

    def peek(self) -> list[tuple[_K, _V]]:
        """Those whose turn comes on this tick."""
        return list(islice(self.waiting.items(), self._per_tick))

    def take(self) -> list[tuple[_K, _V]]:
        """As `peek`, and they wait no longer."""
        turn = self.peek()
        for key, _ in turn:
            del self.waiting[key]
        self._update()
        return turn

    def _update(self) -> None:
        self.pending = self._changed or bool(self.waiting)
