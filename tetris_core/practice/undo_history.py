"""Undo and redo."""

from typing import Final, Generic, TypeVar

MOST_STEPS: Final = 5000

_T = TypeVar("_T")


class UndoHistory(Generic[_T]):
    """States in order, of which one is current. The caller never changes a state that is kept."""

    def __init__(self, first: _T) -> None:
        self._states = [first]
        self._at = 0

    @property
    def current(self) -> _T:
        return self._states[self._at]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._states) - 1

    def record(self, state: _T, most_steps: int = MOST_STEPS) -> None:
        """Take a step, which drops whatever could be redone."""
        self._states[self._at + 1 :] = [state]
        del self._states[: -most_steps - 1]
        self._at = len(self._states) - 1

    def amend(self, state: _T) -> None:
        """Make this part of the latest step."""
        self._states[self._at :] = [state]

    def undo(self) -> None:
        self._at -= self.can_undo

    def redo(self) -> None:
        self._at += self.can_redo
