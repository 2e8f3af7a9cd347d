"""A game that runs on this machine alone. It is not recorded and not ranked."""

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.view import BoardView
from tetris_core.protocol.timeline import Timeline


class Practice:
    def __init__(self, game: Game, now: float) -> None:
        self.game = game
        self._timeline = Timeline(game.tick, now)

    def view(self) -> BoardView:
        return BoardView(self.game.well, self.game.status())

    def update(self, now: float) -> None:
        self.game.advance(max(0, self._timeline.tick_at(now) - self.game.tick))

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        self.update(now)
        return self.game.press(key)
