"""A d-pad or a stick as four keys.

A direction that hard-drops is guarded. It counts only when it is pressed alone, from the centre,
and it is held back for a moment, because a diagonal reaches us as one axis and then the other.
"""

from collections.abc import Callable
from typing import Final

SETTLE_SECONDS: Final = 0.02
_PRESS: Final = 0.55
_RELEASE: Final = 0.35
"""Lower than `_PRESS`, so that a stick resting near the edge does not chatter."""

KeyEvent = tuple[str, bool]
"""A key's name, and whether it went down."""


class DPad:
    def __init__(self, is_guarded: Callable[[str], bool]) -> None:
        self._is_guarded = is_guarded
        self._pushed: list[str] = []
        self._down: list[str] = []
        self._settling: tuple[str, float] | None = None

    def move(self, x: float, y: float, now: float) -> list[KeyEvent]:
        """`y` is up."""
        pushes = {"Pad Left": -x, "Pad Right": x, "Pad Up": y, "Pad Down": -y}
        before = self._pushed
        self._pushed = [
            key for key, push in pushes.items() if push > (_RELEASE if key in before else _PRESS)
        ]
        # A stick is on a diagonal well before its second axis counts as a press.
        straight = min(abs(x), abs(y)) < _RELEASE
        events: list[KeyEvent] = []
        if self._settling and (self._pushed != [self._settling[0]] or not straight):
            if not self._pushed and straight:  # A tap quicker than the wait.
                events += [(self._settling[0], True), (self._settling[0], False)]
            self._settling = None
        events += [(key, False) for key in self._down if key not in self._pushed]
        self._down = [key for key in self._down if key in self._pushed]
        for key in self._pushed:
            if key not in before and not self._is_guarded(key):
                self._down.append(key)
                events.append((key, True))
            elif not before and straight:
                self._settling = key, now + SETTLE_SECONDS
        return events

    def poll(self, now: float) -> list[KeyEvent]:
        if not self._settling or now < self._settling[1]:
            return []
        key, self._settling = self._settling[0], None
        self._down.append(key)
        return [(key, True)]

    def unplug(self) -> list[KeyEvent]:
        self._settling = None
        return self.move(0, 0, 0)
