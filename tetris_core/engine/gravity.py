"""Levels, and how fast a piece falls at each."""

from dataclasses import dataclass
from typing import Final

from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND

MIN_SPEED: Final = 1
MAX_SPEED: Final = 20
"""The speed slider's range, in rows a second."""

MARGIN_TIME: Final = 2 * TICKS_PER_MINUTE
_SPEED_UP_EVERY: Final = 10 * TICKS_PER_SECOND


@dataclass(frozen=True, slots=True)
class Gravity:
    """A piece gains `gains[level - first_level]` a tick, and falls a row for each `row` gained."""

    row: int
    gains: tuple[int, ...]
    first_level: int
    last_level: int | None = None
    points_per_level: int | None = None
    lines_per_level: int | None = None
    """Counts only outside versus."""

    def level(self, score: int, lines: int, tick: int, versus: bool) -> int:
        level = self.first_level
        if self.points_per_level:
            level += score // self.points_per_level
        if versus:
            level += (tick - MARGIN_TIME) // _SPEED_UP_EVERY if tick > MARGIN_TIME else 0
        elif self.lines_per_level:
            level += lines // self.lines_per_level
        return level if self.last_level is None or level < self.last_level else self.last_level

    def gain(self, level: int, speed: int) -> int:
        """The gain a tick, with `speed` rows a second as a floor."""
        step, least = level - self.first_level, speed * self.row // TICKS_PER_SECOND
        at_level = self.gains[step if step < len(self.gains) else -1]
        return at_level if at_level > least else least


def ticks_to_speed_up(tick: int) -> int:
    """Ticks until a versus match next gains a level for lasting so long."""
    if tick < MARGIN_TIME:
        return MARGIN_TIME + _SPEED_UP_EVERY - tick
    return _SPEED_UP_EVERY - (tick - MARGIN_TIME) % _SPEED_UP_EVERY


def check_speed(speed: int) -> int:
    if not isinstance(speed, int) or not MIN_SPEED <= speed <= MAX_SPEED:
        raise ValueError(f"a speed is a whole number from {MIN_SPEED} to {MAX_SPEED}")
    return speed


BY_SCORE: Final = Gravity(
    row=1200,
    gains=tuple(20 + 19 * level for level in range(21)),
    first_level=0,
    last_level=20,
    points_per_level=2000,
)

# A row takes (0.8 - 0.007 (n - 1)) ** (n - 1) seconds at level n, down to 20 rows a tick. The
# gains are written out so that no platform's floating point can change a game.
BY_LINES: Final = Gravity(
    row=1_200_000,
    gains=(
        20_000, 25_221, 32_374, 42_308, 56_307, 76_335, 105_443,
        148_440, 213_033, 311_762, 465_374, 708_776, 1_101_727, 1_748_353,
        2_833_417, 4_690_919, 7_936_244, 13_725_530, 24_000_000,
    ),
    first_level=1,
    lines_per_level=10,
)  # fmt: skip
