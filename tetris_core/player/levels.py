"""The built-in player, and what each of its levels can do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from tetris_core.engine.game import Game
from tetris_core.engine.rules import RuleSet
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import CAUTIOUS, SPINNING, STACKING, STEADY, SURGING
from tetris_core.search.placements import Target


@dataclass(frozen=True, slots=True)
class Level:
    pps: float
    """Pieces a second."""
    skill: Skill

    def skill_under(self, rules: RuleSet) -> Skill:
        """The ambitious styles count on hold, and on the bag to bring what they wait for."""
        weights = self.skill.weights
        if not rules.hold and weights is not CAUTIOUS:
            weights = STEADY
        elif rules.scoring.attack.surge and weights is SPINNING:
            weights = SURGING
        return replace(self.skill, weights=weights)


# Even the best has a little noise, or two of them with the same pieces would play the same game.
LEVELS: Final = {
    1: Level(0.5, Skill(CAUTIOUS, noise=850)),
    2: Level(0.7, Skill(CAUTIOUS, noise=500)),
    3: Level(0.9, Skill(CAUTIOUS, noise=250)),
    4: Level(1.15, Skill(CAUTIOUS, depth=2, width=2, noise=80)),
    5: Level(1.45, Skill(STACKING, depth=2, width=2, noise=60)),
    6: Level(1.8, Skill(STACKING, depth=2, width=3, holds=True, noise=40)),
    7: Level(2.2, Skill(SPINNING, depth=2, width=4, holds=True, noise=30)),
    8: Level(2.7, Skill(SPINNING, depth=3, width=5, holds=True, noise=20)),
    9: Level(3.3, Skill(SPINNING, depth=4, width=10, holds=True, noise=10)),
    10: Level(4.0, Skill(SPINNING, depth=6, width=20, holds=True, noise=10)),
}


def best_skill(rules: RuleSet) -> Skill:
    """The best level's with no noise, for suggestions and hints."""
    return replace(LEVELS[max(LEVELS)].skill_under(rules), noise=0)


@dataclass(frozen=True, slots=True)
class BuiltIn:
    level: Level
    seed: int

    def choose(self, game: Game, rivals: Sequence[Game] = ()) -> Target:
        return best_target(game, self.level.skill_under(game.rules), self.seed)

    def rest(self) -> None:
        """A built-in bot thinks only when asked."""

    def close(self) -> None:
        """A built-in bot has no process to end."""
