"""Held keys into keystrokes, timed in milliseconds and not in frames.

Not every event has a time of its own, and after a stutter such a release looks later than it was.
Repeats are therefore made only up to a time at which the key is known to have been down: by `poll`,
which the window calls with a time read before it took in the waiting events, or with an event's own
time; and on a key event, only if the last poll was so recent that it cannot have waited for long.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Protocol

from tetris_client.controls.initial_actions import InitialActions
from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.units import COLUMNS

FRESH_SECONDS: Final = 0.025

_TAPS: Final[dict[str, Key]] = {
    "turn_left": "ccw",
    "turn_right": "cw",
    "half_turn": "flip",
    "hold": "hold",
}
_SHIFTS: Final[dict[str, tuple[Key, Key]]] = {
    "left": ("left", "left_wall"),
    "right": ("right", "right_wall"),
}
PLAY_ACTIONS: Final = frozenset({*_TAPS, *_SHIFTS, "soft_drop", "hard_drop"})


@dataclass(frozen=True, slots=True)
class Handling:
    """Times are in milliseconds."""

    das: float = 167
    arr: float = 33
    soft_drop: float = 20
    """Times gravity. Infinity is instant."""
    das_cut: float = 0
    drop_guard: float = 117


class Playable(Protocol):
    @property
    def game(self) -> Game | None: ...

    def update(self, now: float) -> None: ...

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        """Returns whether the keystroke was taken. A repeat that changes nothing is not."""


class AutoRepeat:
    def __init__(
        self,
        target: Playable,
        handling: Handling,
        counting_down: Callable[[], bool] = lambda: False,
    ) -> None:
        self.handling = handling
        self._counting_down = counting_down
        self._initial = InitialActions()
        self._target = target
        self._held: dict[str, str] = {}
        """Each key that is down and its action, oldest first."""
        self._charged_at: dict[str, float] = {}
        """When each held direction starts to repeat."""
        self._shift_at = 0.0
        self._down_at = math.inf
        self._cut_until = self._guard_until = self._polled_at = -math.inf
        self._piece = (0, False)

    def key_down(self, key: str, action: str, now: float) -> None:
        if key in self._held:
            return
        self._catch_up(now)
        self._held[key] = action
        if action in _SHIFTS:
            self._shift_at = self._charged_at[action] = now + self.handling.das / 1000
            self._press(_SHIFTS[action][0], now)
        elif action == "soft_drop":
            self._start_soft_drop(now)
        elif action in _TAPS and self._counting_down():
            self._initial.key_down(key, _TAPS[action])
        elif action in _TAPS:
            self._press(_TAPS[action], now)
        elif now >= self._guard_until:
            self._press("drop", now)

    def key_up(self, key: str, now: float) -> None:
        if key not in self._held:
            return
        self._catch_up(now)
        direction = self._direction()
        del self._held[key]
        self._initial.key_up(key)
        if (older := self._direction()) and older != direction:
            self._shift_at = max(now, self._charged_at[older])
        if "soft_drop" not in self._held.values():
            self._down_at = math.inf

    def keys_to_carry_over(self) -> list[tuple[str, str]]:
        """The held keys that count in a next game, and their actions, oldest first."""
        return [(key, action) for key, action in self._held.items() if action in _SHIFTS | _TAPS]

    def release_all(self) -> None:
        self._held.clear()
        self._initial = InitialActions()
        self._down_at = math.inf

    def poll(self, now: float) -> None:
        """Make the repeats that are due, in the order of their times."""
        self._polled_at = max(now, self._polled_at)
        self._update(now)
        while True:
            direction = self._direction()
            shift_at = max(self._shift_at, self._cut_until) if direction else math.inf
            if min(shift_at, self._down_at) > now:
                break
            if direction and shift_at <= self._down_at:
                self._repeat_shift(direction, shift_at, now)
            else:
                self._repeat_down(now)

    def _catch_up(self, now: float) -> None:
        if now - self._polled_at <= FRESH_SECONDS:
            polled_at = self._polled_at
            self.poll(now)
            self._polled_at = polled_at
        else:
            self._update(now)

    def _update(self, now: float) -> None:
        self._track_piece(now)
        if not self._counting_down():
            for key in self._initial.take():
                self._press(key, now)

    def _direction(self) -> str | None:
        return next((held for held in reversed(self._held.values()) if held in _SHIFTS), None)

    def _repeat_shift(self, direction: str, due: float, now: float) -> None:
        step, slide = _SHIFTS[direction]
        if not self.handling.arr:
            self._press(slide, now, repeat=True)
            self._shift_at = math.nextafter(now, math.inf)
            return
        interval = self.handling.arr / 1000
        self._press(step, now, repeat=True)
        self._shift_at = max(due, now - COLUMNS * interval) + interval

    def _start_soft_drop(self, now: float) -> None:
        game, instant = self._target.game, math.isinf(self.handling.soft_drop)
        locks = game is not None and not game.rules.lock_delay
        # Where a blocked step locks, an instant drop waits as a direction does before it steps.
        wait = self.handling.das / 1000 if instant and locks else self._down_interval()
        self._down_at = now + wait
        landed = locks and game is not None and not game.copy().press("floor")
        self._press("floor" if instant and not landed else "down", now)

    def _repeat_down(self, now: float) -> None:
        game, interval = self._target.game, self._down_interval()
        to_floor = not interval and game is not None and game.rules.lock_delay is not None
        self._down_at = self._down_at + interval if interval else math.nextafter(now, math.inf)
        if not self._press("floor" if to_floor else "down", now, repeat=True):
            self._down_at = max(self._down_at, math.nextafter(now, math.inf))

    def _down_interval(self) -> float:
        game = self._target.game
        return 1 / (self.handling.soft_drop * max(1.0, game.rows_per_second if game else 1.0))

    def _press(self, key: Key, now: float, repeat: bool = False) -> bool:
        taken = self._target.press(key, now, repeat=repeat)
        if taken and not self.handling.arr and (direction := self._direction()):
            self._shift_at = self._charged_at[direction]  # The way to the wall may have opened.
        self._track_piece(now)
        return taken

    def _track_piece(self, now: float) -> None:
        """Start the DAS cut and the drop guard if a new piece has appeared."""
        self._target.update(now)
        game = self._target.game
        if game is None or (game.pieces, game.hold_used) == self._piece:
            return
        locked = game.pieces > self._piece[0]
        self._piece = (game.pieces, game.hold_used)
        self._cut_until = now + self.handling.das_cut / 1000
        if not game.rules.lock_delay:
            self._down_at = math.inf
        if locked and game.last_lock and game.last_lock.by_itself:
            self._guard_until = now + self.handling.drop_guard / 1000
