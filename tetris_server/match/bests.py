"""High scores and personal bests, in memory so that no match waits for the database."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import product

from tetris_core.engine.modes import MODES, mode_named
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Best
from tetris_core.protocol.names import name_key

BestGame = tuple[str, str, Best]
"""A rule set, a mode, and a game of them."""


class Bests:
    def __init__(
        self, games: Iterable[BestGame] = (), hidden: Mapping[str, str] | None = None
    ) -> None:
        self.hidden = dict(hidden or {})
        """The names that the organiser has hidden, by key. Their games are shown to nobody."""
        self.corrections = 0
        self._bests: dict[tuple[str, str, str | None], Best] = {}
        self._added_meanwhile: list[BestGame] | None = None
        for rules, mode, game in games:
            self.add(rules, mode, game)

    def add(self, rules: str, mode: str, game: Best) -> None:
        """Keep a game if it is a best. A tie stays with the one that was added first."""
        if self._added_meanwhile is not None:
            self._added_meanwhile.append((rules, mode, game))
        if (player := name_key(game.name)) not in self.hidden:
            for key in ((rules, mode, None), (rules, mode, player)):
                if game.beats(self._bests.get(key), mode_named(mode)):
                    self._bests[key] = game

    @contextmanager
    def correcting(self, player: str) -> Iterator[list[BestGame]]:
        """Replace every record and one player's bests with the games that are put in the list.

        Games that end while those are being read are kept too. Use one at a time.
        """
        self.corrections += 1
        stored: list[BestGame] = []
        meanwhile = self._added_meanwhile = []
        try:
            yield stored
        finally:
            self._added_meanwhile = None
        for key in product(RULE_SETS, MODES, (None, player)):
            self._bests.pop(key, None)
        for game in (*stored, *meanwhile):
            self.add(*game)

    def shown(self, game: Best | None) -> Best | None:
        return None if game and name_key(game.name) in self.hidden else game

    def record(self, setup: Setup) -> Best | None:
        return self._bests.get((setup.rules, setup.mode, None))

    def personal(self, setup: Setup, name: str) -> Best | None:
        return self._bests.get((setup.rules, setup.mode, name_key(name)))
