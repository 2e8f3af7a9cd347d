"""A board's level and gravity, from its rules, its mode and how far it has come."""

from typing import Protocol

from tetris_core.engine.modes import Mode
from tetris_core.engine.rules import RuleSet


class Progress(Protocol):
    """A game, or its `Status`."""

    @property
    def tick(self) -> int: ...

    @property
    def score(self) -> int: ...

    @property
    def lines(self) -> int: ...

    @property
    def lines_at_fall(self) -> int: ...

    @property
    def speed(self) -> int: ...

    @property
    def gravity_percent(self) -> int: ...


def level_of(rules: RuleSet, mode: Mode, versus: bool, at: Progress) -> int:
    gravity = rules.gravity
    if not mode.party:
        return gravity.level(at.score, at.lines, at.tick, versus)
    level = gravity.first_level + (at.lines - at.lines_at_fall) // mode.party.rows_per_level
    return min(level, gravity.last_level or level)


def gain_of(rules: RuleSet, mode: Mode, versus: bool, at: Progress) -> int:
    """What a piece gains a tick. It falls a row for each `gravity.row` gained."""
    if not mode.gravity:
        return 0
    gain = rules.gravity.gain(level_of(rules, mode, versus, at), at.speed, at.tick, versus)
    return gain * at.gravity_percent // 100
