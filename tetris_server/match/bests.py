"""High scores and personal bests, in memory so that no match waits for the database."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

from msgspec import json

from tetris_core.engine.modes import MODES, mode_named
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Best

BestGame = tuple[str, str, str, Best]
"""A rule set, a mode, a player's id, and their game."""


class OwnedBest(NamedTuple):
    player: str
    game: Best
    """Its name is the one that the player had then."""


class Bests:
    def __init__(
        self,
        games: Iterable[BestGame] = (),
        hidden: Mapping[str, str] | None = None,
        stored: dict[str, str] | None = None,
    ) -> None:
        """`stored` has personal bests as JSON, by "RULES MODE PLAYER". Each is read when needed."""
        self.hidden = dict(hidden or {})
        """By id, the players whom the organiser has hidden, each with a name that they have had."""
        self._stored = stored or {}
        self._bests: dict[tuple[str, str, str | None], OwnedBest] = {}
        self._added_meanwhile: list[BestGame] | None = None
        for game in games:
            self.add(*game)

    def add(self, rules: str, mode: str, player: str, game: Best) -> None:
        """Keep a game if it is a best. A tie stays with the one that was added first."""
        if self._added_meanwhile is not None:
            self._added_meanwhile.append((rules, mode, player, game))
        if player not in self.hidden:
            for key in ((rules, mode, None), (rules, mode, player)):
                best = self._get(*key)
                if game.beats(best.game if best else None, mode_named(mode)):
                    self._bests[key] = OwnedBest(player, game)

    @contextmanager
    def correcting(self, player: str) -> Iterator[list[BestGame]]:
        """Replace every record and one player's bests with the games that are put in the list.

        Games that end while those are being read are kept too. Use one at a time.
        """
        stored: list[BestGame] = []
        meanwhile = self._added_meanwhile = []
        try:
            yield stored
        finally:
            self._added_meanwhile = None
        for rules, mode, owner in product(RULE_SETS, MODES, (None, player)):
            self._bests.pop((rules, mode, owner), None)
            self._stored.pop(f"{rules} {mode} {player}", None)
        for game in (*stored, *meanwhile):
            self.add(*game)

    def record(self, setup: Setup) -> OwnedBest | None:
        return self._bests.get((setup.rules, setup.mode, None))

    def personal(self, setup: Setup, player: str) -> OwnedBest | None:
        return None if player in self.hidden else self._get(setup.rules, setup.mode, player)

    def _get(self, rules: str, mode: str, player: str | None) -> OwnedBest | None:
        if player and (game := self._stored.pop(f"{rules} {mode} {player}", None)):
            self._bests[rules, mode, player] = OwnedBest(player, json.decode(game, type=Best))
        return self._bests.get((rules, mode, player))
