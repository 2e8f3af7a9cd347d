"""The modes, as data: what ends a game and what makes one better than another."""

from dataclasses import dataclass
from typing import Final, Literal

from tetris_core.engine.units import TICKS_PER_MINUTE

DIG_ROWS_AT_ONCE: Final = 10
"""The rest follow as these are cleared, which leaves every rule set's pieces room to appear."""


@dataclass(frozen=True, slots=True)
class Mode:
    name: str
    summary: str
    ranked_by: Literal["score", "time"] | None = "score"
    lines: int | None = None
    ticks: int | None = None
    dig_rows: int = 0
    gravity: bool = True
    attacks: bool = False
    """Whether seats that play it together trade garbage."""

    @property
    def timed(self) -> bool:
        """Whether time to think is worth something, so that a pause spoils the ranking."""
        return self.ranked_by == "time" or self.ticks is not None


MODES: Final = {
    mode.name: mode
    for mode in (
        Mode("endless", "Play until the well fills", attacks=True),
        Mode("marathon", "Score all you can in 150 rows", lines=150),
        Mode("sprint", "Clear 40 rows against the clock", "time", lines=40),
        Mode("ultra", "Score all you can in 2 minutes", ticks=2 * TICKS_PER_MINUTE),
        Mode("dig", "Clear 18 garbage rows against the clock", "time", dig_rows=18),
        Mode("zen", "No gravity and no ranking", None, gravity=False),
    )
}
"""Those that are played alone."""

ROOM_MODES: Final = {
    "endless": MODES["endless"],
    "race": Mode("race", "First to 40 rows, with no garbage", "time", lines=40),
}


def mode_named(name: str) -> Mode:
    mode = MODES.get(name) or ROOM_MODES.get(name)
    if mode is None:
        raise ValueError(f"unknown mode: choose from {', '.join(MODES)}")
    return mode
