"""A rule set's pieces, recast for searching on sets of cells.

A piece's *anchor* is the number of the bottom left cell of the smallest box around it. Its cells
are then `mask << anchor`, and all the anchors at which it fits make one set.

This is a second way of moving a piece, beside `engine/positions.py`. It is kept because it moves a
whole set of anchors in one step, which the look-ahead needs: `benchmarks/bots/search_speed.py`
measures the gain, and `tests/core/search/test_placements.py` checks that the two ways agree.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tetris_core.engine.pieces import Shape
from tetris_core.engine.positions import (
    NOT_TURNED,
    TURNED,
    TURNED_BY_LAST_KICK,
    Position,
    positions_of,
)
from tetris_core.engine.rotation import (
    ANTICLOCKWISE,
    CLOCKWISE,
    HALF_TURN,
    RotationSystem,
    Tetromino,
)
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.spins import Spin, Spins
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, TOP_ROW, VISIBLE_ROWS
from tetris_core.engine.well import Well
from tetris_core.search import grid


class Kick(NamedTuple):
    sources: int
    """The anchors from which the kicked piece stays between the walls and under the ceiling."""
    up: int
    down: int
    """A kick adds `up` to an anchor and takes away `down`. One of the two is 0."""
    last_move: int


class Turn(NamedTuple):
    rotation: int
    """The one at its other end."""
    kicks: tuple[Kick, ...]


class Pose(NamedTuple):
    """Where a piece is, and all that its next moves depend on."""

    rotation: int
    anchor: int
    last_move: int = NOT_TURNED


@dataclass(frozen=True, slots=True)
class State:
    shape: Shape
    cells: tuple[int, ...]
    """The numbers of its four cells, at anchor 0."""
    in_bounds: int
    turns: tuple[Turn, ...]
    turns_into: tuple[Turn, ...]
    twin: int
    """The first state that has the same outline."""


@dataclass(frozen=True, slots=True)
class Geometry:
    """One kind of piece under one rule set."""

    kind: str
    states: tuple[State, ...]
    spawn: Pose
    spins: Spins
    can_spin: bool
    positions: dict[tuple[int, int, int], Position]

    def fits(self, free: int) -> list[int]:
        """By rotation, the anchors at which all four cells are among the free ones."""
        sets: list[int] = []
        for state in self.states:
            if state.twin < len(sets):
                sets.append(sets[state.twin])
            else:
                a, b, c, d = state.cells
                sets.append(free >> a & free >> b & free >> c & free >> d & state.in_bounds)
        return sets

    def spin(self, bits: int, rotation: int, anchor: int, last_move: int) -> Spin:
        """What the engine would call a lock in this pose."""
        if last_move == NOT_TURNED or not self.can_spin:
            return "none"
        shape = self.states[rotation].shape
        lift, left = divmod(anchor, COLUMNS)
        row, column = BOTTOM_ROW - lift - shape.bottom, left - shape.left
        return self.spins.judge(self.positions[rotation, row, column], Well(bits), last_move)


@lru_cache(maxsize=1 << 14)
def anchor_of(position: Position) -> int:
    (_, a), (_, b), (_, c), (_, d) = position.cells
    return (BOTTOM_ROW - position.bottom) * COLUMNS + min(a, b, c, d)


@lru_cache(maxsize=64)
def geometry(rules: RuleSet, kind: str) -> Geometry:
    return _geometry(rules.rotation, rules.spins, kind)


@lru_cache(maxsize=256)
def _geometry(system: RotationSystem, spins: Spins, kind: str) -> Geometry:
    tetromino = system.pieces[kind]
    masks = [shape.mask for shape in tetromino.states]
    turns = list(_turns(tetromino, system))
    states = tuple(
        State(
            shape,
            tuple(grid.members(shape.mask)),
            _in_bounds(shape, TOP_ROW),
            tuple(Turn(to, kicks) for source, to, kicks in turns if source == rotation),
            tuple(Turn(source, kicks) for source, to, kicks in turns if to == rotation),
            masks.index(shape.mask),
        )
        for rotation, shape in enumerate(tetromino.states)
    )
    (row, column), first = tetromino.spawn, tetromino.states[0]
    spawn = Pose(0, (BOTTOM_ROW - row - first.bottom) * COLUMNS + column + first.left)
    return Geometry(kind, states, spawn, spins, spins.can_spin(kind), positions_of(tetromino))


def _in_bounds(shape: Shape, ceiling: int) -> int:
    lifts = VISIBLE_ROWS - ceiling - (shape.bottom - shape.top)
    lefts = COLUMNS - (shape.right - shape.left)
    return grid.LEFT_COLUMN * ((1 << lefts) - 1) & grid.LOWEST_ROWS[lifts]


def _turns(
    tetromino: Tetromino, system: RotationSystem
) -> Iterator[tuple[int, int, tuple[Kick, ...]]]:
    """Each turn's first and last rotation, and its kicks."""
    states = tetromino.states
    for rotation, quarters in product(range(len(states)), (CLOCKWISE, ANTICLOCKWISE, HALF_TURN)):
        turned = (rotation + quarters) % len(states)
        before, after = states[rotation], states[turned]
        kicks = []
        for index, (down, across) in enumerate(tetromino.kicks[rotation][quarters - 1]):
            right = across + after.left - before.left
            step = (before.bottom - after.bottom - down) * COLUMNS + right
            up, back = max(step, 0), max(-step, 0)
            columns = sum(1 << left for left in range(COLUMNS) if 0 <= left + right < COLUMNS)
            sources = _in_bounds(after, system.ceiling) << back >> up & grid.LEFT_COLUMN * columns
            last = index == system.last_kick and quarters != HALF_TURN
            how = TURNED_BY_LAST_KICK if last else TURNED
            kicks.append(Kick(sources, up, back, how))
        if kicks:
            yield rotation, turned, tuple(kicks)
