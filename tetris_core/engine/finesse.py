"""The fewest presses that put a piece where it can be dropped into place."""

from collections import deque
from functools import lru_cache
from typing import Final

from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.positions import Position, spawn_positions
from tetris_core.engine.rotation import TURN_KEYS, RotationSystem
from tetris_core.engine.rules import RuleSet

_EMPTY_WELL: Final = 0
_OPEN_AIR: Final = 10
"""Rows above the floor at which neither it nor a ceiling is in the way of a turn."""


@lru_cache(maxsize=8192)
def fewest_presses(rules: RuleSet, kind: str, cells: Cells, half_turns: bool = False) -> int:
    """A tap, a hold to the wall and a turn each cost 1. Only the cells' shape and columns count."""
    return len(finesse_keys(rules, kind, cells, half_turns))


def finesse_keys(
    rules: RuleSet, kind: str, cells: Cells, half_turns: bool = False
) -> tuple[Key, ...]:
    """Those presses, for a piece that nothing is in the way of."""
    return _routes(rules.rotation, kind, half_turns)[_footprint(cells)]


def _footprint(cells: Cells) -> Cells:
    top = cells[0][0]
    return tuple([(row - top, column) for row, column in cells])


@lru_cache(maxsize=256)
def _routes(system: RotationSystem, kind: str, half_turns: bool) -> dict[Cells, tuple[Key, ...]]:
    """Of routes that are as short, the one that moves before it turns wins, as players learn it."""
    turns = TURN_KEYS if half_turns else TURN_KEYS[:2]
    start = spawn_positions(system)[kind].vertical[_OPEN_AIR]
    routes: dict[Cells, tuple[Key, ...]] = {}
    paths: dict[Position, tuple[Key, ...]] = {start: ()}
    frontier = deque(paths)
    while frontier:
        here = frontier.popleft()
        routes.setdefault(_footprint(here.cells), paths[here])
        moves: list[tuple[Key, Position | None]] = [("left", here.left), ("right", here.right)]
        moves += [("left_wall", here.leftmost(_EMPTY_WELL))]
        moves += [("right_wall", here.rightmost(_EMPTY_WELL))]
        moves += [(key, to[0]) for key, by in turns if (to := here.turned(_EMPTY_WELL, by, system))]
        for key, moved in moves:
            if moved is not None and moved not in paths:
                paths[moved] = (*paths[here], key)
                frontier.append(moved)
    return routes
