"""A game outside any match, which is neither recorded nor ranked."""

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.view import BoardView
from tetris_core.protocol.timeline import Timeline
from tetris_core.replay.practice_board import PracticeBoard


class Practice:
    """A game, or a seat taken over from a replay, on the player's own clock."""

    def __init__(self, game: Game | PracticeBoard, now: float) -> None:
        self.practice_board = game if isinstance(game, PracticeBoard) else PracticeBoard.of(game)
        self.counts_ticks = True
        """Without it, no time passes in the game but what `run_to` is given."""
        self._timeline = Timeline(self.game.tick, now)

    @property
    def game(self) -> Game:
        return self.practice_board.seat.game

    @property
    def paused(self) -> bool:
        return self._timeline.paused

    def pause(self) -> None:
        self._timeline = self._timeline.stopped_on(self.game.tick)

    def resume(self, now: float) -> None:
        self._timeline = Timeline(self.game.tick, now)

    def view(self) -> BoardView:
        return self.practice_board.view()

    def update(self, now: float) -> None:
        if self.counts_ticks:
            self.practice_board.run_to(self._timeline.tick_at(now))

    def run_to(self, tick: int, now: float) -> None:
        """For a player whose clock is at the other end of a connection."""
        if not self.paused and tick > self.game.tick:
            self.practice_board.run_to(tick)
        self.update(now)

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        self.update(now)
        return not self.paused and self.practice_board.press(key, repeat)
