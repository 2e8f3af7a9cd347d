"""The rule sets, as data. The engine reads these fields and never a rule set's name.

Replays name a rule set and its version. To change how one plays, add a version to `_VERSIONS`
and leave the old one there.
"""

from dataclasses import dataclass
from typing import Final

from tetris_core.engine.gravity import BY_LINES, BY_SCORE, Gravity
from tetris_core.engine.lock_delay import LockDelay
from tetris_core.engine.rotation import CENTRE, PIVOT, SECOND_SEGMENT, SRS, RotationSystem
from tetris_core.engine.scoring import SPINS_AND_COMBOS, SQUARES, Scoring
from tetris_core.engine.seeded_random import Randomizer, bag, uniform


@dataclass(frozen=True, slots=True, eq=False)
class RuleSet:
    name: str
    version: int
    summary: str
    rotation: RotationSystem
    randomizer: Randomizer = uniform
    gravity: Gravity = BY_SCORE
    scoring: Scoring = SQUARES
    previews: int = 1
    hold: bool = False
    lock_delay: LockDelay | None = None
    """Without one, a piece locks when a step down is blocked."""
    steps_in: bool = False
    """Whether a new piece steps down a row at once, if it can."""
    lock_out: bool = False
    """Whether a piece that locks wholly in the hidden rows, clearing nothing, ends the game."""
    style: str = "classic"
    """Which keys and panels a client offers. It has no bearing on play."""


_VERSIONS: Final = (
    RuleSet("classic", 1, "Pieces turn about a pivot cell", PIVOT),
    RuleSet("bricks", 1, "Flat pieces; I, S and Z have two states", SECOND_SEGMENT),
    RuleSet("centered", 1, "Pieces turn about their centre", CENTRE),
    RuleSet(
        "modern",
        1,
        "Bags, hold, wall kicks, T-spins and combos",
        SRS,
        randomizer=bag,
        gravity=BY_LINES,
        scoring=SPINS_AND_COMBOS,
        previews=5,
        hold=True,
        lock_delay=LockDelay(ticks=30, resets=15),
        steps_in=True,
        lock_out=True,
        style="modern",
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
