"""A player whose every key matters to the tick, so that one which arrives late changes the well.

It soft-drops each piece one column beside its target, waits out the lock delay (or, under rules
with none, the last row of gravity), and slides it home on the last tick on which a key can act.
It hard-drops every other piece at once after that, and leaves the rest to lock by themselves.
Where no slide reaches the target, the hard drop is what waits for the last tick.
"""

from collections import deque
from typing import Final

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.search.placements import Target, route

_SIDESTEPS: Final[tuple[tuple[Key, Key], ...]] = (("left", "right"), ("right", "left"))


class LastMomentPlayer:
    """It is used as a `KeyScheduler` is."""

    def __init__(self) -> None:
        self._pieces = -1
        self._at_once: deque[Key] = deque()
        self._at_last: deque[Key] = deque()
        self._last_tick = 0
        self._waiting = False

    @property
    def next_tick(self) -> int | None:
        return self._last_tick if self._at_last else None

    def needs_target(self, game: Game) -> bool:
        return game.active and game.pieces != self._pieces

    def aim(self, game: Game, target: Target) -> None:
        placement = route(game, target)
        steering = placement.keys[:-1] if placement else ()
        at_once: tuple[Key, ...] = (*steering, "floor")
        at_last: tuple[Key, ...] = ("drop",)
        for aside, back in _SIDESTEPS:
            if _slides_home(game, (*steering, aside, "floor"), back, target):
                at_once = (*steering, aside, "floor")
                at_last = (back, "drop") if game.pieces % 2 else (back,)
                break
        self._pieces, self._at_once, self._at_last = game.pieces, deque(at_once), deque(at_last)
        self._last_tick, self._waiting = _on_last_tick(game, at_once).tick, True

    def next_key(self, game: Game) -> Key | None:
        if game.pieces != self._pieces:
            self._at_last.clear()
        elif self._at_once:
            return self._at_once.popleft()
        elif self._at_last and game.tick >= self._last_tick:
            # It goes by what it sees now, in case a correction has put off the lock.
            self._last_tick = _on_last_tick(game, ()).tick if self._waiting else game.tick
            if game.tick >= self._last_tick:
                self._waiting = False
                return self._at_last.popleft()
        return None


def _slides_home(game: Game, keys: tuple[Key, ...], slide: Key, target: Target) -> bool:
    trial = _on_last_tick(game, keys)
    if not (trial.press(slide) and trial.press("drop") and trial.last_lock):
        return False
    return trial.last_lock.cells == target.cells


def _on_last_tick(game: Game, keys: tuple[Key, ...]) -> Game:
    """A copy after these keys, on the last tick before its piece locks by itself."""
    trial = game.copy()
    for key in keys:
        trial.press(key)
    while True:
        trial.advance(trial.ticks_to_event() - 1)
        after = trial.copy()
        after.advance(1)
        if after.pieces != game.pieces or not after.active:
            return trial
        trial = after
