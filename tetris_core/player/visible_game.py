"""A game made from what a board shows, to be played on without knowing more than its player."""

from tetris_core.engine.game import Game
from tetris_core.engine.garbage import Garbage
from tetris_core.engine.positions import NOT_TURNED
from tetris_core.engine.state import Private, Status
from tetris_core.engine.units import TOP_ROW
from tetris_core.engine.well import Well
from tetris_core.search import grid


def visible_game(
    like: Game, well: Well, status: Status, combo: int, last_move: int = NOT_TURNED
) -> Game:
    """Under the rules and mode of `like`. It runs out of pieces where the previews end.

    Garbage that has yet to rise is given its hole under the highest column. That is where a hole
    is hardest to reach, so a search gains nothing from the guess.
    """
    hole = rows_to_dig = 0
    if status.garbage or status.dig_left:
        heights = grid.column_heights(well.bits)
        hole, rows_to_dig = heights.index(max(heights)), status.dig_left - well.garbage_rows()
    private = Private(
        upcoming="",
        garbage=tuple(Garbage(rows, hole, ready_at) for rows, ready_at in status.garbage),
        dig_holes=(hole,) * rows_to_dig,
        fall=0,
        last_move=last_move,
        clears=combo,
        back_to_back=status.streak > 0,
        lowest=TOP_ROW,
        waited=0,
        resets=0,
        touched=False,
        rested=False,
    )
    return like.restored(well, status, private)
