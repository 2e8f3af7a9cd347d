"""The placements that a game's piece can reach, each with its shortest keys.

Keys are pressed within one tick, from where the piece now is, so gravity plays no part.
"""

from collections import deque
from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.positions import NOT_TURNED, Position
from tetris_core.engine.rotation import ANTICLOCKWISE, CLOCKWISE, HALF_TURN, RotationSystem
from tetris_core.engine.spins import Spin
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS
from tetris_core.search import grid
from tetris_core.search.geometry import Pose, geometry
from tetris_core.search.reach import Landing, landings

_TURNS: Final[tuple[tuple[Key, int], ...]] = (
    ("cw", CLOCKWISE),
    ("ccw", ANTICLOCKWISE),
    ("flip", HALF_TURN),
)


class Placement(Struct, frozen=True):
    """One way to lock a piece."""

    kind: str
    cells: Cells
    """(row, column) pairs in reading order, before any rows clear."""
    spin: Spin
    hold: bool
    """Whether it begins by swapping the piece in play with the held one."""
    rows: int
    """How many it clears."""
    attack: int
    """Before cancelling."""
    keys: tuple[Key, ...]
    """The fewest that do it. The last is `drop`."""


class Target(NamedTuple):
    """What tells one placement from another."""

    cells: Cells
    spin: Spin
    hold: bool

    @classmethod
    def of(cls, placement: Placement) -> "Target":
        return cls(placement.cells, placement.spin, placement.hold)


class Choice(NamedTuple):
    """A piece that can be played now: the one in play, or the one that hold brings."""

    position: Position
    last_move: int
    hold: bool

    @property
    def pose(self) -> Pose:
        position = self.position
        left = min(column for _, column in position.cells)
        anchor = (BOTTOM_ROW - position.bottom) * COLUMNS + left
        return Pose(position.rotation, anchor, self.last_move)


def choices(game: Game) -> list[Choice]:
    if not game.active:
        return []
    in_play, swapped = Choice(game.position, game.private().last_move, hold=False), game.copy()
    if swapped.press("hold") and swapped.active:
        return [in_play, Choice(swapped.position, NOT_TURNED, hold=True)]
    return [in_play]


def placements(game: Game) -> tuple[Placement, ...]:
    """All of them, tucks and spins included: those without hold first, then by fewest keys."""
    return tuple(
        _placement(game, choice, landing, keys)
        for choice in choices(game)
        for landing, keys in routes(game, choice)
    )


def targets(game: Game) -> list[Target]:
    """What `placements` lists, in no set order and without the cost of finding keys."""
    return [
        Target(grid.cells_of(cells), spin, choice.hold)
        for choice in choices(game)
        for cells, spin in landings(
            geometry(game.rules, choice.position.kind), game.well.bits, choice.pose
        )
    ]


def route(game: Game, target: Target) -> Placement | None:
    """The placement that hits a target, if the piece can still get there."""
    for choice in choices(game):
        if choice.hold == target.hold:
            wanted = grid.bits_of(target.cells), target.spin
            for landing, keys in routes(game, choice):
                if landing == wanted:
                    return _placement(game, choice, landing, keys)
    return None


def _placement(game: Game, choice: Choice, landing: Landing, keys: tuple[Key, ...]) -> Placement:
    cells, spin = landing
    well, cleared = game.well.place_and_clear(cells, 0)
    award, rows = game.award_for(cleared, spin, perfect=not well.bits), len(cleared)
    attack = game.rules.garbage.scaled(award.attack, game.tick, game.versus)
    return Placement(
        choice.position.kind, grid.cells_of(cells), spin, choice.hold, rows, attack, keys
    )


def routes(game: Game, choice: Choice) -> Iterator[tuple[Landing, tuple[Key, ...]]]:
    """Each landing once, by a breadth-first search, so that the nearest cost the least to find."""
    rules, well = game.rules, game.well
    can_spin = rules.spins.can_spin(choice.position.kind)
    start = choice.position, choice.last_move if can_spin else NOT_TURNED
    paths: dict[tuple[Position, int], tuple[Key, ...]] = {start: ("hold",) if choice.hold else ()}
    frontier = deque(paths)
    listed: set[Landing] = set()
    while frontier:
        here, last_move = state = frontier.popleft()
        floor = here.landing(well.bits)
        spin = rules.spins.judge(here, well, last_move) if floor is here else "none"
        if (landing := (floor.bits, spin)) not in listed:
            listed.add(landing)
            yield landing, (*paths[state], "drop")
        for key, to, how in _moves(here, floor, well.bits, rules.rotation):
            if (moved := (to, how if can_spin else NOT_TURNED)) not in paths:
                paths[moved] = (*paths[state], key)
                frontier.append(moved)


def _moves(
    here: Position, floor: Position, filled: int, system: RotationSystem
) -> Iterator[tuple[Key, Position, int]]:
    """What each key does. Among routes of one length, the keys that come first here win."""
    for key, quarters in _TURNS:
        if turn := here.turned(filled, quarters, system):
            yield key, *turn
    if here.left and (wall := here.leftmost(filled)) is not here:
        yield "left", here.left, NOT_TURNED
        yield "left_wall", wall, NOT_TURNED
    if here.right and (wall := here.rightmost(filled)) is not here:
        yield "right", here.right, NOT_TURNED
        yield "right_wall", wall, NOT_TURNED
    if here.below and floor is not here:
        yield "floor", floor, NOT_TURNED
        yield "down", here.below, NOT_TURNED
