"""The fewest presses that put a piece where it can be dropped into place."""

from collections import deque
from functools import lru_cache
from typing import Final

from tetris_core.engine.pieces import Cells
from tetris_core.engine.positions import Position, spawn_positions
from tetris_core.engine.rotation import ANTICLOCKWISE, CLOCKWISE, HALF_TURN, RotationSystem
from tetris_core.engine.rules import RuleSet

_EMPTY_WELL: Final = 0
_OPEN_AIR: Final = 10
"""Rows above the floor at which neither it nor a ceiling is in the way of a turn."""


@lru_cache(maxsize=8192)
def fewest_presses(rules: RuleSet, kind: str, cells: Cells, half_turns: bool = False) -> int:
    """A tap, a hold to the wall and a turn each cost 1. Only the cells' shape and columns count."""
    return _costs(rules.rotation, kind, half_turns)[_footprint(cells)]


def _footprint(cells: Cells) -> Cells:
    top = cells[0][0]
    return tuple([(row - top, column) for row, column in cells])


@lru_cache(maxsize=256)
def _costs(system: RotationSystem, kind: str, half_turns: bool) -> dict[Cells, int]:
    turns = (CLOCKWISE, ANTICLOCKWISE, HALF_TURN) if half_turns else (CLOCKWISE, ANTICLOCKWISE)
    start = spawn_positions(system)[kind].vertical[_OPEN_AIR]
    costs: dict[Cells, int] = {}
    seen = {start}
    frontier = deque([(start, 0)])
    while frontier:
        here, cost = frontier.popleft()
        costs.setdefault(_footprint(here.cells), cost)
        moves: list[Position | None] = [here.left, here.right]
        moves += [here.leftmost(_EMPTY_WELL), here.rightmost(_EMPTY_WELL)]
        moves += [turn[0] for by in turns if (turn := here.turned(_EMPTY_WELL, by, system))]
        for moved in moves:
            if moved is not None and moved not in seen:
                seen.add(moved)
                frontier.append((moved, cost + 1))
    return costs
