"""The mapping from the server's clock to a match's ticks."""

from math import floor
from typing import Annotated

from msgspec import Meta, Struct

from tetris_core.engine.units import MAX_TICKS, TICKS_PER_SECOND

Tick = Annotated[int, Meta(ge=0, le=2 * MAX_TICKS)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]
"""A reading of a monotonic clock. The bounds keep out infinities and NaN."""


class Timeline(Struct, frozen=True):
    """The match stands on `tick` until the time `at`, and then runs, as far as `until` if set."""

    tick: Tick
    at: Seconds
    until: Tick | None = None

    @property
    def paused(self) -> bool:
        return self.until is not None

    def tick_at(self, time: float) -> int:
        """The tick that is open for keystrokes at this time."""
        # The hair added makes `tick_at(time_of(n))` equal n despite rounding.
        passed = floor((time - self.at) * TICKS_PER_SECOND + 1e-6)
        tick = self.tick + passed if passed > 0 else self.tick
        return tick if self.until is None else min(tick, self.until)

    def time_of(self, tick: int) -> float:
        """When a tick opens, were there no pause."""
        return self.at + (tick - self.tick) / TICKS_PER_SECOND

    def stopped_on(self, tick: int) -> "Timeline":
        return Timeline(self.tick, self.at, max(tick, self.tick))

    def delayed(self, seconds: float) -> "Timeline":
        return Timeline(self.tick, self.at + seconds, self.until)
