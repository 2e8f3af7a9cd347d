"""The placements that a game's piece can reach, each with its shortest keys.

Keys are pressed within one tick, from where the piece now is, so gravity plays no part.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.scoring import NOT_TURNED, Spin
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS
from tetris_core.search import grid
from tetris_core.search.geometry import Geometry, Pose, geometry
from tetris_core.search.reach import Landing, landings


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


class Option(NamedTuple):
    """A piece that can be played now: the one in play, or the one that hold brings."""

    piece: Geometry
    pose: Pose
    hold: bool


def options(game: Game) -> list[Option]:
    if not game.active:
        return []
    swapped = game.copy()
    if swapped.press("hold") and swapped.active:
        return [_option(game, hold=False), _option(swapped, hold=True)]
    return [_option(game, hold=False)]


def _option(game: Game, hold: bool) -> Option:
    piece = game.piece
    shapes = geometry(game.rules, piece.kind)
    lift = BOTTOM_ROW - max(row for row, _ in piece.cells)
    position = lift * COLUMNS + min(column for _, column in piece.cells)
    last_move = game.private().last_move if shapes.spins else NOT_TURNED
    return Option(shapes, Pose(piece.rotation, position, last_move), hold)


def placements(game: Game) -> tuple[Placement, ...]:
    """All of them, tucks and spins included: those without hold first, then by fewest keys."""
    return tuple(
        _placement(game, option, landing, keys)
        for option in options(game)
        for landing, keys in _routes(option, game.well.bits)
    )


def targets(game: Game) -> list[Target]:
    """What `placements` lists, in no set order and without the cost of finding keys."""
    return [
        Target(grid.cells_of(cells), spin, option.hold)
        for option in options(game)
        for cells, spin in landings(option.piece, game.well.bits, option.pose)
    ]


def route(game: Game, target: Target) -> Placement | None:
    """The placement that hits a target, if the piece can still get there."""
    for option in options(game):
        if option.hold == target.hold:
            wanted = grid.bits_of(target.cells), target.spin
            for landing, keys in _routes(option, game.well.bits):
                if landing == wanted:
                    return _placement(game, option, landing, keys)
    return None


def _placement(game: Game, option: Option, landing: Landing, keys: tuple[Key, ...]) -> Placement:
    cells, spin = landing
    bits = game.well.bits | cells
    full = grid.full_rows(bits)
    perfect = not grid.without_rows(bits, full)
    rows = full.bit_count()
    attack = game.rules.scoring.award(rows, spin, perfect, game.level, game.streaks).attack
    return Placement(option.piece.kind, grid.cells_of(cells), spin, option.hold, rows, attack, keys)


def _routes(option: Option, bits: int) -> Iterator[tuple[Landing, tuple[Key, ...]]]:
    """Each landing once, by a breadth-first search, so that the nearest cost the least to find."""
    piece = option.piece
    fits = piece.fits(grid.EVERYWHERE ^ bits)
    paths: dict[Pose, tuple[Key, ...]] = {option.pose: ("hold",) if option.hold else ()}
    frontier = deque(paths)
    listed: set[Landing] = set()
    while frontier:
        pose = frontier.popleft()
        floor = _floor(pose.position, fits[pose.rotation])
        spin = piece.spin(bits, pose) if floor == pose.position else "none"
        landing = piece.states[pose.rotation].shape.mask << floor, spin
        if landing not in listed:
            listed.add(landing)
            yield landing, (*paths[pose], "drop")
        for key, moved in _moves(piece, fits, pose, floor):
            if moved not in paths:
                paths[moved] = (*paths[pose], key)
                frontier.append(moved)


def _floor(position: int, fits: int) -> int:
    """Where a piece comes to rest: just above the highest position under it that is blocked."""
    column = position % COLUMNS
    blocked = grid.LEFT_COLUMN << column & (1 << position) - 1 & ~fits
    return blocked.bit_length() - 1 + COLUMNS if blocked else column


def _moves(piece: Geometry, fits: list[int], pose: Pose, floor: int) -> Iterator[tuple[Key, Pose]]:
    """What each key does. Among routes of one length, the keys that come first here win."""
    rotation, position, _ = pose
    for key, turned, kicks in piece.states[rotation].turns:
        for sources, up, down, last_move in kicks:
            if sources >> position & 1 and fits[turned] >> position + up - down & 1:
                how = last_move if piece.spins else NOT_TURNED
                yield key, Pose(turned, position + up - down, how)
                break

    column = position % COLUMNS
    row = fits[rotation] >> position - column & grid.FLOOR_ROW
    left = right = column
    while left and row >> left - 1 & 1:
        left -= 1
    while row >> right + 1 & 1:
        right += 1
    if left < column:
        yield "left", Pose(rotation, position - 1)
        yield "left_wall", Pose(rotation, position - column + left)
    if right > column:
        yield "right", Pose(rotation, position + 1)
        yield "right_wall", Pose(rotation, position - column + right)
    if floor < position:
        yield "floor", Pose(rotation, floor)
        yield "down", Pose(rotation, position - COLUMNS)
