"""Free play and the drills side by side, each left as it is while another is played."""

from collections.abc import Callable
from random import Random
from typing import Final

from tetris_core.practice.bests import Bests
from tetris_core.practice.dig_drill import DigDrill
from tetris_core.practice.exercise import Exercise
from tetris_core.practice.finesse_drill import FinesseDrill
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.perfect_clear_drill import PerfectClearDrill
from tetris_core.words.practice import EXERCISE_TITLES

FREE_PLAY: Final = "free_play"
_DRILLS: Final[dict[str, Callable[[str, float, Random, Bests], Exercise]]] = {
    "finesse": FinesseDrill,
    "perfect_clear": PerfectClearDrill,
    "dig": DigDrill,
}
TITLES: Final = {name: title.as_phrase() for name, title in EXERCISE_TITLES.items()}


class Exercises:
    """An exercise's name is its key in `TITLES`. The drills play by free play's rules."""

    def __init__(self, free_play: FreePlay, random: Random, bests: Bests | None = None) -> None:
        self.free_play = free_play
        self.names = (FREE_PLAY,) if free_play.taken_over else (FREE_PLAY, *_DRILLS)
        self.name = FREE_PLAY
        self.current: Exercise = free_play
        self.bests = Bests() if bests is None else bests
        self._random = random
        self._drills: dict[tuple[str, str], Exercise] = {}

    @property
    def rules(self) -> str:
        return self.free_play.game.rules.name

    def choose(self, name: str, now: float) -> None:
        self.current.wait_for_key()
        if name != FREE_PLAY and (name, self.rules) not in self._drills:
            self._drills[name, self.rules] = _DRILLS[name](
                self.rules, now, self._random, self.bests
            )
        self.name, self.current = name, self._drills.get((name, self.rules), self.free_play)

    def change_rules(self, rules: str, now: float) -> None:
        self.free_play.change_rules(rules)
        self.choose(self.name, now)

    def paste(self, text: str, now: float) -> None:
        """A drill sets its own board, so a fumen always goes to free play."""
        self.free_play.paste(text)
        self.choose(FREE_PLAY, now)
