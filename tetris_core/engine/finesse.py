"""The fewest presses that put a piece where it can be dropped into place."""

from collections import deque
from functools import cache

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.rules import RuleSet

_MOVES: tuple[Key, ...] = ("left", "right", "left_wall", "right_wall", "cw", "ccw")


@cache
def fewest_presses(rules: RuleSet, kind: str, cells: Cells, half_turns: bool = False) -> int:
    """A tap, a hold to the wall and a turn each cost 1. Only the cells' shape and columns count."""
    return _costs(rules, kind, half_turns)[_footprint(cells)]


def _footprint(cells: Cells) -> Cells:
    top = cells[0][0]
    return tuple([(row - top, column) for row, column in cells])


@cache
def _costs(rules: RuleSet, kind: str, half_turns: bool) -> dict[Cells, int]:
    start = Game(rules, queue=kind)
    for _ in range(8):  # Clear of the ceiling, under which some rule sets cannot turn.
        start.press("down")
    moves = (*_MOVES, "flip") if half_turns else _MOVES
    costs: dict[Cells, int] = {}
    seen = {start.piece}
    frontier = deque([(start, 0)])
    while frontier:
        game, cost = frontier.popleft()
        costs.setdefault(_footprint(game.piece.cells), cost)
        for key in moves:
            moved = game.copy()
            moved.press(key)
            if moved.piece not in seen:
                seen.add(moved.piece)
                frontier.append((moved, cost + 1))
    return costs
