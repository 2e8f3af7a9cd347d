"""What a player is trying to do, which decides what counts as a loss."""

from dataclasses import dataclass, replace
from typing import Final

from tetris_core.engine.game import Game
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.search.evaluation import CAUTIOUS, SPINNING, STEADY, SURGING, Weights


@dataclass(frozen=True, slots=True)
class Goal:
    weights: Weights
    attacks: bool = False
    """Whether spins, four-row clears and streaks are worth anything for their own sake."""
    garbage_row: int = 0
    """What a row of garbage that is still in the well costs."""


def _tolerant(weights: Weights) -> Weights:
    """A bot is told to keep its T for a spin. A player who stacks well without one is not wrong."""
    return replace(weights, wasted_t=0, held_t=0, hole=-200, overhang=90, holed_row=-180)


_CLEAN: Final = replace(
    CAUTIOUS, hole=-200, overhang=90, holed_row=-180, attack=0, height=-10, slots=(120, 160, 0)
)
_RACE: Final = Goal(_CLEAN)
_DIG: Final = Goal(replace(_CLEAN, hole=-120, overhang=30, height=-20), garbage_row=100)
_SURVIVE: Final = Goal(replace(_CLEAN, height=-20))
_SPIN: Final = Goal(_tolerant(SPINNING), attacks=True)
_SURGE: Final = Goal(_tolerant(SURGING), attacks=True)
_STEADY: Final = Goal(STEADY, attacks=True)

_LAST_ROWS: Final = 4
_LAST_TICKS: Final = 3 * TICKS_PER_SECOND


def goal_of(game: Game) -> Goal:
    """Points are earned by the same clears as attack, so one goal serves for both."""
    mode, rules = game.mode, game.rules
    if mode.dig_rows:
        return _DIG
    if mode.ranked_by in ("time", None) and not mode.party:
        return _RACE
    if mode.ranked_by == "survival" or (game.versus and not rules.garbage.percent):
        return _SURVIVE
    if not rules.hold:
        return _STEADY
    return _SURGE if rules.scoring.attack.surge and game.versus else _SPIN


def rows_to_go(game: Game) -> int | None:
    """Until the mode's goal: rows of garbage in a dig. None if it has no such goal."""
    if game.mode.dig_rows:
        return game.status().dig_left
    return game.mode.lines - game.lines if game.mode.lines else None


def is_ending(game: Game) -> bool:
    """Whether the end is so near that the state in which the well is left does not matter."""
    rows = rows_to_go(game)
    if rows is not None and rows <= (1 if game.mode.dig_rows else _LAST_ROWS):
        return True
    end = game.mode.last_tick(game.rules.time_limit)
    return bool(end) and end - game.tick <= _LAST_TICKS
