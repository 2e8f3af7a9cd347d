"""Turning a bot's choices into keystrokes at a steady pace.

The scheduler does no I/O and reads no clock but the game's, so the arena and the network player
share it. It simulates each move on a copy of the game, and presses the keys a little apart, as a
person would, when gravity leaves time for that. If the piece is ever not where the simulation had
it, the keys are searched afresh from where it is; if there are none, the bot is asked again.
"""

from collections import deque
from math import ceil
from typing import Final, NamedTuple

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Piece
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.search.placements import Target, route

MAX_PPS: Final = 30.0
"""A faster bot could pass a server's limit on keystrokes."""

_WIDEST_GAP: Final = 12
"""Ticks between the keys of one move."""
_CATCH_UP_TICKS: Final = 4
"""A drop up to this many ticks late is made up for with the next piece."""


class _Step(NamedTuple):
    tick: int
    key: Key
    piece: Piece
    """As it should be before the key is pressed."""


class KeyScheduler:
    """Plays one game."""

    def __init__(self, pps: float) -> None:
        self._interval = TICKS_PER_SECOND / pps
        self._due = 0.0
        """The tick on which the piece in play should be dropped."""
        self._pieces = -1
        self._bits = 0
        self._target: Target | None = None
        self._steps: deque[_Step] = deque()

    @property
    def next_tick(self) -> int | None:
        """When the next key is due, if one is."""
        return self._steps[0].tick if self._steps else None

    def needs_target(self, game: Game) -> bool:
        self._follow(game)
        return game.active and self._target is None

    def aim(self, game: Game, target: Target) -> None:
        """Head for a target. If it is out of reach by now, a new one is needed."""
        self._follow(game)
        placement = route(game, target._replace(hold=target.hold and not game.hold_used))
        if placement is None:
            self._abandon()
            return
        keys, drop_at = placement.keys, max(game.tick, ceil(self._due))
        gap = min(_WIDEST_GAP, (drop_at - game.tick) // len(keys))
        spread = [drop_at - gap * later for later in reversed(range(len(keys)))]
        steps, end = _simulate(game, spread, keys)
        lock = end.last_lock if end.pieces > game.pieces else None
        if not lock or (lock.cells, lock.spin) != (target.cells, target.spin):
            # Steered at once, the piece can only fall straight to where it would be dropped.
            steps, _ = _simulate(game, [game.tick] * (len(keys) - 1) + [drop_at], keys)
        self._target, self._steps = target, steps

    def next_key(self, game: Game) -> Key | None:
        """A key to press now, if any. Press it before asking again."""
        self._follow(game)
        if self._target and self._is_due(game) and game.piece != self._steps[0].piece:
            self.aim(game, self._target)
        return self._steps.popleft().key if self._is_due(game) else None

    def _is_due(self, game: Game) -> bool:
        return game.active and bool(self._steps) and self._steps[0].tick <= game.tick

    def _follow(self, game: Game) -> None:
        if game.pieces != self._pieces:
            # Time saved by a piece that locked early is spent on the next, to hold the pace.
            late = game.tick - self._due > _CATCH_UP_TICKS
            start = game.tick if late else min(self._due, game.tick + self._interval)
            self._due = start + self._interval
        elif game.well.bits == self._bits:
            return
        self._pieces, self._bits = game.pieces, game.well.bits
        self._abandon()

    def _abandon(self) -> None:
        self._target = None
        self._steps.clear()


def _simulate(game: Game, ticks: list[int], keys: tuple[Key, ...]) -> tuple[deque[_Step], Game]:
    """Press keys on a copy until its piece locks. Returns those that were pressed, and the copy."""
    twin, steps = game.copy(), deque[_Step]()
    for tick, key in zip(ticks, keys, strict=True):
        while twin.tick < tick and twin.active and twin.pieces == game.pieces:
            twin.advance(min(tick - twin.tick, twin.ticks_to_event()))
        if twin.pieces != game.pieces or not twin.active:
            break
        steps.append(_Step(tick, key, twin.piece))
        twin.press(key)
    return steps, twin
