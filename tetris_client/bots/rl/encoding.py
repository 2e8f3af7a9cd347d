"""Games as arrays, and placements as numbers.

An action is an index into an array of the shape `ACTION_SHAPE`, so a number means the same place
on every turn: whether hold is used, whether it is a spin, the piece's outline, and the row and
column of the bottom left corner of the box around it.
"""

from functools import cache
from math import prod
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_core.engine.game import Game
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.rotation import SRS
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.search import grid
from tetris_core.search.placements import Placement, Target, route, targets

ROWS: Final = VISIBLE_ROWS + 4
"""The visible rows, and as many hidden ones as a piece can stand in."""
ACTION_SHAPE: Final = (2, 2, 4, ROWS, COLUMNS)
ACTIONS: Final = prod(ACTION_SHAPE)

_MOST_COUNTED: Final = 40
"""Garbage, combo and streak are shown as no more than this."""

Observation = dict[str, Any]
Moves = dict[int, Target]
"""What each action that the mask allows stands for."""


def action_of(placement: Placement) -> int:
    """The action that plays a placement, so that a Python bot can play in an environment."""
    action = _action(Target.of(placement))
    if action is None:
        raise ValueError(f"no action places a piece above row {ROWS} from the floor")
    return action


def _action(target: Target) -> int | None:
    bottom = max(row for row, _ in target.cells)
    lift, left = VISIBLE_ROWS - 1 - bottom, min(column for _, column in target.cells)
    if lift >= ROWS:
        return None
    outline = _outlines()[grid.bits_of(target.cells) >> lift * COLUMNS + left]
    place = (int(target.hold), int(target.spin != "none"), outline, ROWS - 1 - lift, left)
    action = 0
    for size, index in zip(ACTION_SHAPE, place, strict=True):
        action = action * size + index
    return action


@cache
def _outlines() -> dict[int, int]:
    """For every rule set alike, the first of `modern`'s states that has each outline."""
    outlines: dict[int, int] = {}
    for tetromino in SRS.pieces.values():
        for rotation, shape in enumerate(tetromino.states):
            outlines.setdefault(shape.mask, rotation)
    return outlines


def moves_of(game: Game) -> Moves:
    """Where one place can be had as a mini spin or as a full one, the action is the full one."""
    ordered = sorted(targets(game), key=lambda target: target.spin == "full")
    return {action: target for target in ordered if (action := _action(target)) is not None}


def placement_for(game: Game, moves: Moves, action: int) -> Placement | None:
    """None if the mask forbids the action."""
    target = moves.get(int(action))
    return route(game, target) if target else None


def well_space() -> spaces.Space[Any]:
    return spaces.Box(0, 1, (ROWS, COLUMNS), np.int8)


def count_space() -> spaces.Space[Any]:
    return spaces.Box(0, _MOST_COUNTED, (1,), np.int8)


def board_spaces(rules: RuleSet) -> dict[str, spaces.Space[Any]]:
    # Only surge makes the streak's length matter, and other rules keep the spaces that they had.
    streak: dict[str, spaces.Space[Any]] = (
        {"streak": count_space()} if rules.scoring.attack.surge else {}
    )
    return streak | {
        "well": well_space(),
        "piece": spaces.Discrete(len(KINDS)),
        "hold": spaces.Discrete(len(KINDS) + 1),
        "previews": spaces.MultiDiscrete([len(KINDS)] * rules.previews),
        "garbage": count_space(),
        "combo": count_space(),
        "back_to_back": spaces.Discrete(2),
        "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8),
    }


def well_array(game: Game) -> NDArray[np.int8]:
    """1 for a locked cell, top row first."""
    packed = (game.well.bits & grid.LOWEST_ROWS[ROWS]).to_bytes(ROWS * COLUMNS // 8, "little")
    cells = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    return cells.reshape(ROWS, COLUMNS)[::-1].astype(np.int8)


def count_array(count: int) -> NDArray[np.int8]:
    return np.array([min(count, _MOST_COUNTED)], np.int8)


def mask_array(moves: Moves) -> NDArray[np.int8]:
    mask = np.zeros(ACTIONS, np.int8)
    mask[list(moves)] = 1
    return mask


def observe(game: Game, moves: Moves) -> Observation:
    has_surge = game.rules.scoring.attack.surge is not None
    streak: Observation = {"streak": count_array(game.streaks.back_to_back)} if has_surge else {}
    return streak | {
        "well": well_array(game),
        "piece": np.int64(KINDS.index(game.piece.kind)),
        "hold": np.int64(KINDS.index(game.hold) if game.hold else len(KINDS)),
        "previews": np.array([KINDS.index(kind) for kind in game.previews], np.int64),
        "garbage": count_array(game.pending),
        "combo": count_array(game.streaks.clears),
        "back_to_back": np.int64(game.streaks.back_to_back > 0),
        "action_mask": mask_array(moves),
    }


def describe(game: Game, placement: Placement | None = None, illegal: bool = False) -> Observation:
    """A step's `info`."""
    return {
        "score": game.score,
        "lines": game.lines,
        "pieces": game.pieces,
        "attack": placement.attack if placement else 0,
        "illegal": illegal,
    }


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError('the only render mode is "ansi"')
    return render_mode
