"""High scores and personal bests, in memory so that no match waits for the database."""

from collections.abc import Iterable

from tetris_core.engine.modes import mode_named
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Best
from tetris_core.protocol.names import name_key

BestGame = tuple[str, str, Best]
"""A rule set, a mode, and a game of them."""


class Bests:
    def __init__(self, games: Iterable[BestGame] = ()) -> None:
        self._bests: dict[tuple[str, str, str | None], Best] = {}
        for rules, mode, game in games:
            self.add(rules, mode, game)

    def add(self, rules: str, mode: str, game: Best) -> None:
        """Keep a game if it is a best. A tie stays with the one that was added first."""
        for key in ((rules, mode, None), (rules, mode, name_key(game.name))):
            if game.beats(self._bests.get(key), mode_named(mode)):
                self._bests[key] = game

    def record(self, setup: Setup) -> Best | None:
        return self._bests.get((setup.rules, setup.mode, None))

    def personal(self, setup: Setup, name: str) -> Best | None:
        return self._bests.get((setup.rules, setup.mode, name_key(name)))
