"""The rule sets, as data. The engine reads these fields and never a rule set's name.

Replays name a rule set and its version. To change how one plays, add a version to `_VERSIONS`
and leave the old one there.
"""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.engine.garbage import GarbageRules, Growth, Opener
from tetris_core.engine.gravity import BY_LINES, BY_LINES_OR_SECONDS, BY_SCORE, Gravity
from tetris_core.engine.lock_delay import LockDelay
from tetris_core.engine.rotation import (
    CENTRE,
    HALF_TURN,
    PIVOT,
    SECOND_SEGMENT,
    SRS,
    SRS_PLUS,
    RotationSystem,
)
from tetris_core.engine.scoring import CLASSIC, LEAGUE, MODERN, Scoring
from tetris_core.engine.seeded_random import Randomizer
from tetris_core.engine.spins import Spins
from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND
from tetris_core.translation import marked


class RuleSet(Struct, frozen=True, cache_hash=True):
    """A plain value: two that are equal play alike, and share whatever is cached for either."""

    name: str
    version: int
    summary: str
    rotation: RotationSystem
    randomizer: Randomizer = "uniform"
    gravity: Gravity = BY_SCORE
    spins: Spins = Spins("none")
    scoring: Scoring = CLASSIC
    garbage: GarbageRules = GarbageRules()
    previews: int = 1
    hold: bool = False
    lock_delay: LockDelay | None = None
    """Without one, a piece locks when a step down is blocked."""
    steps_in: bool = False
    """Whether a new piece steps down a row at once, if it can."""
    lock_out: bool = False
    """Whether a piece that locks wholly in the hidden rows, clearing nothing, ends the game."""
    lifts_after_clear: bool = False
    """Whether a new piece that does not fit is lifted until it does, if the last lock cleared."""
    time_limit: int = 0
    """The tick on which the game ends, or 0 for none."""
    style: str = "classic"
    """Which keys and panels a client offers. It has no bearing on play."""

    @property
    def half_turn(self) -> bool:
        return bool(self.rotation.pieces["T"].kicks[0][HALF_TURN - 1])


_MODERN_1: Final = RuleSet(
    "modern",
    1,
    marked("Bags, hold, wall kicks, T-spins and combos"),
    SRS,
    randomizer="bag",
    gravity=BY_LINES,
    spins=Spins("t"),
    scoring=MODERN,
    previews=5,
    hold=True,
    lock_delay=LockDelay(ticks=30, resets=15),
    steps_in=True,
    lock_out=True,
    style="modern",
)

_VERSIONS: Final = (
    RuleSet("classic", 1, marked("Pieces turn about a pivot cell"), PIVOT),
    RuleSet("bricks", 1, marked("Flat pieces; I, S and Z have two states"), SECOND_SEGMENT),
    RuleSet("centered", 1, marked("Pieces turn about their centre"), CENTRE),
    _MODERN_1,
    replace(
        _MODERN_1,
        name="league",
        summary=marked("All-spins, multiplying combos and surge"),
        rotation=SRS_PLUS,
        gravity=BY_LINES_OR_SECONDS,
        # A quarter turn from state 0 or 2 ends in state 1 or 3.
        spins=Spins("all", full_by_last_kick=(1, 3)),
        scoring=LEAGUE,
        garbage=GarbageRules(
            growth=Growth(start=3 * TICKS_PER_MINUTE, every=TICKS_PER_SECOND, per_mille=8),
            opener=Opener(pieces=14, factor=2),
        ),
        lock_out=False,
        lifts_after_clear=True,
    ),
)

RULE_SETS: Final = {rules.name: rules for rules in _VERSIONS}
"""The newest version of each."""


def rule_set(name: str, version: int | None = None) -> RuleSet:
    if name not in RULE_SETS:
        raise ValueError(f"unknown rule set: choose from {', '.join(RULE_SETS)}")
    for rules in reversed(_VERSIONS):
        if rules.name == name and version in (None, rules.version):
            return rules
    raise ValueError(f"version {version} of the {name} rules needs a newer release")
