"""Levels, and how fast a piece falls at each."""

from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from tetris_core.engine.bounds import Positive
from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND

MIN_SPEED: Final = 1
MAX_SPEED: Final = 20
"""The speed slider's range, in rows a second."""


class SpeedUp(Struct, frozen=True):
    """How gravity rises with time in versus: by one step for each `every` after `margin_time`."""

    margin_time: int = 2 * TICKS_PER_MINUTE
    every: Positive = 10 * TICKS_PER_SECOND
    levels: int = 1
    """What a step adds to the level."""
    first_gain: int = 0
    gain: int = 0
    """Unless `first_gain` is 0, it stands in for the level's gain, and each step adds `gain`."""

    def steps(self, tick: int) -> int:
        return (tick - self.margin_time) // self.every if tick > self.margin_time else 0

    def ticks_to_step(self, tick: int) -> int:
        if tick < self.margin_time:
            return self.margin_time + self.every - tick
        return self.every - (tick - self.margin_time) % self.every


class Gravity(Struct, frozen=True):
    """A piece gains `gains[level - first_level]` a tick, and falls a row for each `row` gained."""

    row: Positive
    gains: Annotated[tuple[int, ...], Meta(min_length=1)]
    first_level: int
    last_level: int | None = None
    points_per_level: int | None = None
    lines_per_level: int | None = None
    """Counts only outside versus."""
    speed_up: SpeedUp = SpeedUp()

    def level(self, score: int, lines: int, tick: int, versus: bool) -> int:
        level = self.first_level
        if self.points_per_level:
            level += score // self.points_per_level
        if versus:
            if tick > self.speed_up.margin_time:
                level += self.speed_up.steps(tick) * self.speed_up.levels
        elif self.lines_per_level:
            level += lines // self.lines_per_level
        return level if self.last_level is None or level < self.last_level else self.last_level

    def gain(self, level: int, speed: int, tick: int, versus: bool) -> int:
        """The gain a tick, with `speed` rows a second as a floor."""
        if versus and self.speed_up.first_gain:
            gain = self.speed_up.first_gain + self.speed_up.steps(tick) * self.speed_up.gain
        else:
            index = level - self.first_level
            gain = self.gains[index if index < len(self.gains) else -1]
        least = speed * self.row // TICKS_PER_SECOND
        return gain if gain > least else least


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

# In versus this is 0.02 rows a tick, and 0.0025 more for each second after the first minute.
BY_LINES_OR_SECONDS: Final = replace(
    BY_LINES,
    speed_up=SpeedUp(TICKS_PER_MINUTE, TICKS_PER_SECOND, levels=0, first_gain=24_000, gain=3_000),
)
