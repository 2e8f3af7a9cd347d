"""One board, played outside any match."""

from msgspec.structs import replace

from tetris_core.engine.game import Game
from tetris_core.engine.seat import Seat
from tetris_core.engine.setup import NO_HANDICAP
from tetris_core.engine.view import BoardView


class PracticeBoard:
    """A seat with its statistics kept, whose attacks reach nobody."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.gravity = True
        """Without it the piece neither falls nor locks by itself, though the clock runs."""

    @staticmethod
    def of(game: Game) -> "PracticeBoard":
        return PracticeBoard(Seat(0, game, 0, NO_HANDICAP))

    def restore(self, seat: Seat) -> None:
        """Play on from another state of the seat, such as a copy that was kept."""
        self.seat = seat

    def press(self, key: str, repeat: bool = False) -> bool:
        """Returns whether the keystroke changed anything."""
        return self.seat.game.active and self.seat.press(key, repeat)

    def run_to(self, tick: int) -> None:
        game = self.seat.game
        if not self.gravity:
            game.hover(tick - game.tick)
        while game.running and game.tick < tick:
            self.seat.advance(min(tick - game.tick, game.ticks_to_event()), eventful=True)

    def view(self) -> BoardView:
        view = BoardView.of(self.seat)
        lock = view.status.last_lock
        status = replace(view.status, last_lock=lock and replace(lock, sent=0))
        return replace(view, status=status, target=None)

    def views(self) -> list[BoardView]:
        """Every board that there is to show, by seat."""
        return [self.view()]
