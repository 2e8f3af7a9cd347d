"""Every setting that affects how a match plays, apart from its seed."""

from typing import Final

from msgspec import Struct

from tetris_core.engine.game import Game
from tetris_core.engine.gravity import MIN_SPEED, check_speed
from tetris_core.engine.modes import mode_named
from tetris_core.engine.rules import RuleSet, rule_set

MAX_SEATS: Final = 100


class Setup(Struct, frozen=True):
    """Replays and the wire carry this. A new field needs a default that plays as before."""

    rules: str
    rules_version: int
    mode: str = "endless"
    speed: int = MIN_SPEED
    seats: int = 1

    def __post_init__(self) -> None:
        rule_set(self.rules, self.rules_version)
        mode_named(self.mode)
        check_speed(self.speed)
        if not 1 <= self.seats <= MAX_SEATS:
            raise ValueError(f"a match has 1 to {MAX_SEATS} seats")
        if self.versus and self.mode != "endless":
            raise ValueError(f"{self.mode} is played alone")

    @classmethod
    def newest(
        cls, rules: str, mode: str = "endless", speed: int = MIN_SPEED, seats: int = 1
    ) -> "Setup":
        """A setup with the rule set's newest version."""
        return cls(rules, rule_set(rules).version, mode, speed, seats)

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules, self.rules_version)

    @property
    def versus(self) -> bool:
        return self.seats > 1

    def new_game(self, seed: int = 0) -> Game:
        return Game(self.rule_set, seed, mode=self.mode, speed=self.speed, versus=self.versus)
