"""High scores and personal bests, in memory so that no match waits for the database."""

from collections.abc import Iterable

from tetris_core.engine.modes import mode_named
from tetris_core.engine.result import Result
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Best
from tetris_core.replay.records import Header


def is_ranked(header: Header, result: Result, paused: bool) -> bool:
    """Whether a game can be a high score or a personal best."""
    mode = mode_named(header.setup.mode)
    if header.setup.versus or header.players[0].bot or (paused and mode.timed):
        return False
    if mode.ranked_by == "time":
        return result.standings[0].outcome == "finished"
    return mode.ranked_by is not None


class Bests:
    def __init__(self, games: Iterable[tuple[str, str, Best]] = ()) -> None:
        """`games` are (rules, mode, game), oldest first: a tie stays with whoever got it first."""
        self._bests: dict[tuple[str, str, str | None], Best] = {}
        for rules, mode, game in games:
            self.add(rules, mode, game)

    def add(self, rules: str, mode: str, game: Best) -> None:
        for key in ((rules, mode, None), (rules, mode, game.name.casefold())):
            if game.beats(self._bests.get(key), mode_named(mode)):
                self._bests[key] = game

    def record(self, setup: Setup) -> Best | None:
        return self._bests.get((setup.rules, setup.mode, None))

    def personal(self, setup: Setup, name: str) -> Best | None:
        return self._bests.get((setup.rules, setup.mode, name.casefold()))
