"""The modes, as data: what ends a game and what makes one better than another."""

from collections.abc import Callable
from functools import partial
from string import digits
from typing import Final, Literal

from msgspec import Struct

from tetris_core.engine.bounds import Positive
from tetris_core.engine.state import Outcome
from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND
from tetris_core.translation import LazyText, marked

_STEADY_LEVEL: Final = 5
"""Where gravity stops rising in the long modes, which would otherwise become tests of gravity."""
_TITLES: Final = {"sprint": LazyText("Sprint {rows}"), "dig": LazyText("Dig {rows}")}
"""Of the families that have several lengths."""


class GarbageFeed(Struct, frozen=True):
    """Single rows that a solo game sends itself, ever faster."""

    first_gap: int
    """Ticks until the first row."""
    halved_at: Positive
    """The tick by which the gap between rows has halved."""

    def gap_after(self, tick: int) -> int:
        return max(1, self.first_gap * self.halved_at // (self.halved_at + tick))


class Party(Struct, frozen=True):
    """A party mode is one in which nobody is out: a top-out is a fall, and anyone can join late."""

    fall_ticks: Positive = 2 * TICKS_PER_SECOND
    """From a fall, or from joining, until the next piece comes into an empty well."""
    rows_per_level: Positive = 10
    """Only the rows since the last fall count, under any rule set."""
    boss: bool = False
    """Whether the seats fight a boss together, rather than each other."""


class Mode(Struct, frozen=True):
    name: str
    group: str
    """The English heading in a menu. Modes that differ only in length share one."""
    summary: str
    ranked_by: Literal["score", "time", "survival"] | None = "score"
    """The highest score, the shortest time to finish, or the longest time alive."""
    lines: int | None = None
    ticks: int | None = None
    dig_rows: int = 0
    dig_rows_at_once: int = 10
    """The rest follow as these are cleared, which leaves every rule set's pieces room to appear."""
    feed: GarbageFeed | None = None
    gravity: bool = True
    last_level: int | None = None
    attacks: bool = False
    """Whether seats that play it together trade garbage."""
    split_rows: int = 0
    """A split is timed at each multiple of this many rows, up to the goal. 0 for no splits."""
    party: Party | None = None

    @property
    def takes_teams(self) -> bool:
        return self.attacks or (self.party is not None and not self.party.boss)

    def last_tick(self, time_limit: int) -> int:
        """The tick on which a game ends, or 0. A time limit can also lengthen a party mode."""
        if self.party and time_limit:
            return time_limit
        return min(filter(None, (self.ticks, time_limit)), default=0)

    @property
    def family(self) -> str:
        """The name of the usual mode of this one's group, such as `sprint` for `sprint20`."""
        return self.name.rstrip(digits)

    @property
    def length(self) -> int | None:
        """The rows that tell this mode from the rest of its family, or None if it has no other."""
        return (self.lines or self.dig_rows) if len(MODE_GROUPS.get(self.family, ())) > 1 else None

    @property
    def title(self) -> str:
        """Such as "Ultra" or "Sprint 1,000", in the current language."""
        return self.lazy_title()

    @property
    def lazy_title(self) -> Callable[[], str]:
        if self.length:
            return partial(_TITLES[self.family], rows=self.length)
        return LazyText(self.group)

    @property
    def timed(self) -> bool:
        """Whether time to think is worth something, so that a pause spoils the ranking."""
        return self.ranked_by in ("time", "survival") or self.ticks is not None

    def can_rank(self, outcome: Outcome) -> bool:
        """Whether a game that ended so has a place among the others."""
        return outcome == "finished" if self.ranked_by == "time" else self.ranked_by is not None

    def merit(self, score: int, ticks: int) -> int:
        """Of two games that can rank, the one with the higher merit is better."""
        if self.ranked_by == "time":
            return -ticks
        return ticks if self.ranked_by == "survival" else score


def _sprint(
    name: str, rows: int, summary: str, split_rows: int = 10, last_level: int | None = None
) -> Mode:
    group = marked("Sprint")
    return Mode(name, group, summary, "time", rows, split_rows=split_rows, last_level=last_level)


def _dig(name: str, rows: int, summary: str, last_level: int | None = None) -> Mode:
    return Mode(name, marked("Dig"), summary, "time", dig_rows=rows, last_level=last_level)


def _party(name: str, group: str, summary: str, party: Party) -> Mode:
    return Mode(name, group, summary, None, ticks=3 * TICKS_PER_MINUTE, last_level=10, party=party)


MODES: Final = {
    mode.name: mode
    for mode in (
        Mode("endless", marked("Endless"), marked("Play until the well fills"), attacks=True),
        Mode("marathon", marked("Marathon"), marked("Score all you can in 150 rows"), lines=150),
        _sprint("sprint20", 20, marked("Clear 20 rows against the clock")),
        _sprint("sprint", 40, marked("Clear 40 rows against the clock")),
        _sprint("sprint100", 100, marked("Clear 100 rows against the clock"), 10, _STEADY_LEVEL),
        _sprint(
            "sprint1000", 1000, marked("Clear 1,000 rows against the clock"), 100, _STEADY_LEVEL
        ),
        Mode(
            "ultra",
            marked("Ultra"),
            marked("Score all you can in 2 minutes"),
            ticks=2 * TICKS_PER_MINUTE,
        ),
        _dig("dig10", 10, marked("Clear 10 garbage rows against the clock")),
        _dig("dig", 18, marked("Clear 18 garbage rows against the clock")),
        _dig("dig100", 100, marked("Clear 100 garbage rows against the clock"), _STEADY_LEVEL),
        Mode(
            "survival",
            marked("Survival"),
            marked("Last as long as you can while garbage comes ever faster"),
            "survival",
            feed=GarbageFeed(first_gap=4 * TICKS_PER_SECOND, halved_at=TICKS_PER_MINUTE),
            last_level=_STEADY_LEVEL,
        ),
        Mode("zen", marked("Zen"), marked("No gravity and no ranking"), None, gravity=False),
    )
}
"""The modes that are played alone."""

MODE_GROUPS: Final = {
    mode.family: tuple(other for other in MODES.values() if other.family == mode.family)
    for mode in MODES.values()
}
"""The same by family, shortest first."""

ROOM_MODES: Final = {
    "endless": MODES["endless"],
    "race": Mode(
        "race",
        marked("Race"),
        marked("First to 40 rows, with no garbage"),
        "time",
        40,
        split_rows=10,
    ),
    "climb": _party(
        "climb", marked("Climb"), marked("Clear rows to climb. Nobody is ever out"), Party()
    ),
    "boss": _party(
        "boss", marked("Boss"), marked("Everyone together against one boss"), Party(boss=True)
    ),
}


def mode_named(name: str) -> Mode:
    mode = MODES.get(name) or ROOM_MODES.get(name)
    if mode is None:
        raise ValueError(f"unknown mode: choose from {', '.join(MODES | ROOM_MODES)}")
    return mode
