"""All that decides how one board plays, as plain data for a client that knows no rule set.

`msgspec.to_builtins` writes it and `msgspec.convert` reads it back. docs/rules.md says how to play
by it.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tetris_core.engine.game import Game
from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.modes import Mode
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.setup import Setup
from tetris_core.engine.units import COLUMNS, HIDDEN_ROWS, TICKS_PER_SECOND, VISIBLE_ROWS

_UNITS = (COLUMNS, VISIBLE_ROWS, HIDDEN_ROWS, TICKS_PER_SECOND)


class RuleData(Struct, frozen=True):
    version: Literal[1]
    rules: RuleSet
    """With the match's options applied."""
    mode: Mode
    versus: bool
    """Whether seats trade garbage, and the match speeds up with time."""
    columns: Annotated[int, Meta(ge=4, le=32)]
    visible_rows: Annotated[int, Meta(ge=4, le=32)]
    hidden_rows: Annotated[int, Meta(ge=0, le=32)]
    ticks_per_second: Annotated[int, Meta(ge=TICKS_PER_SECOND, le=TICKS_PER_SECOND)]

    def __post_init__(self) -> None:
        if (self.columns, self.visible_rows, self.hidden_rows, self.ticks_per_second) != _UNITS:
            raise ValueError("this engine has another size of well or length of tick")

    @classmethod
    def of(cls, setup: Setup) -> "RuleData":
        return cls(1, setup.rule_set, setup.game_mode, setup.battle, *_UNITS)

    @classmethod
    def of_game(cls, game: Game) -> "RuleData":
        return cls(1, game.rules, game.mode, game.versus, *_UNITS)

    def new_game(self, seed: int = 0, speed: int = MIN_SPEED) -> Game:
        return Game(self.rules, seed, mode=self.mode, speed=speed, versus=self.versus)
