"""Every place where a piece can lock, found without working out the keys.

This is a flood fill: each step moves all the anchors reached so far at once. It is the fast
half of the search, for looking ahead; `placements` finds the keys for the one move that is played.
"""

from typing import Final

from tetris_core.engine.positions import NOT_TURNED, TURNED, TURNED_BY_LAST_KICK
from tetris_core.engine.spins import Spin
from tetris_core.engine.units import COLUMNS
from tetris_core.search import grid
from tetris_core.search.geometry import Geometry, Pose, Turn
from tetris_core.search.grid import EVERYWHERE, LEFT_COLUMN, NOT_LEFT, NOT_RIGHT, RIGHT_COLUMN

Landing = tuple[int, Spin]
"""The cells that a piece locks in, as a set, and the spin that it scores."""

_ROOM_TO_TURN: Final = 4
"""With this many clear rows under a new piece, it can be brought over any column in any state."""


def landings(piece: Geometry, bits: int, start: Pose) -> list[Landing]:
    """Where a piece that now stands in this pose can lock."""
    found: list[Landing] = []
    for state, (plain, special) in zip(piece.states, resting(piece, bits, start), strict=True):
        found += special
        mask = state.shape.mask
        while plain:
            lowest = plain & -plain
            found.append((mask * lowest, "none"))
            plain ^= lowest
    return found


def fresh_landings(piece: Geometry, bits: int, lifts: bool = False) -> list[Landing]:
    """Where a piece that has just appeared can lock.

    `lifts` is whether a piece that does not fit is lifted until it does.
    """
    start = piece.spawn
    while lifts and piece.states[0].shape.mask << start.anchor & bits:
        start = Pose(0, start.anchor + COLUMNS)
    return landings(piece, bits, start)


def resting(piece: Geometry, bits: int, start: Pose) -> list[tuple[int, list[Landing]]]:
    """By rotation: the anchors where no spin is possible, and the landings where one may be.

    A place that two rotations share is given for the first.
    """
    fits, reached = _reach(piece, bits, start)
    found: list[tuple[int, list[Landing]]] = []
    listed, known = [0] * len(fits), set()
    spins = piece.spins.pieces
    centres = _three_corner_cells(bits) if piece.kind == "T" and spins != "none" else 0
    for rotation, state in enumerate(piece.states):
        free, special = fits[rotation], []
        plain = reached[rotation] & ~(free << COLUMNS)
        may_spin = plain & ~_one_step(free) if spins == "all" else 0
        if centres:
            centre = (state.shape.bottom - 1) * COLUMNS + 1 - state.shape.left
            may_spin |= plain & centres >> centre
        if may_spin:
            plain ^= may_spin
            for anchor in grid.members(may_spin):
                for spin in _spins(piece, bits, fits, reached, start, Pose(rotation, anchor)):
                    if (landing := (state.shape.mask << anchor, spin)) not in known:
                        known.add(landing)
                        special.append(landing)
        plain &= ~listed[state.twin]
        listed[state.twin] |= plain
        found.append((plain, special))
    return found


def _reach(piece: Geometry, bits: int, start: Pose) -> tuple[list[int], list[int]]:
    """By rotation, the anchors at which the piece fits and those that it can get to."""
    height = grid.height(bits)
    if start.rotation or height + _ROOM_TO_TURN > start.anchor // COLUMNS:
        fits = piece.fits(EVERYWHERE ^ bits)
        reached = [0] * len(fits)
        reached[start.rotation] = fits[start.rotation] & 1 << start.anchor
    else:
        # With room to turn it can get to all that is under the open sky: the fill starts there.
        near = grid.LOWEST_ROWS[height + _ROOM_TO_TURN + 1]
        reached = fits = piece.fits(near ^ bits)
        if (solid := grid.shadow(bits)) != bits:
            reached = piece.fits(near ^ solid)
    if reached != fits:
        _flood_fill(piece, fits, reached)
    return fits, reached


def _flood_fill(piece: Geometry, fits: list[int], reached: list[int]) -> None:
    grown = [rotation for rotation, anchors in enumerate(reached) if anchors]
    while grown:
        rotation = grown.pop()
        here = reached[rotation] = _slide(reached[rotation], fits[rotation])
        for turn in piece.states[rotation].turns:
            known = reached[turn.rotation]
            if known == fits[turn.rotation]:
                continue
            plainly, by_last_kick = _turn(here, turn, fits[turn.rotation])
            reached[turn.rotation] |= plainly | by_last_kick
            if reached[turn.rotation] != known and turn.rotation not in grown:
                grown.append(turn.rotation)


def _one_step(anchors: int) -> int:
    return anchors >> COLUMNS | (anchors & NOT_LEFT) >> 1 | (anchors & NOT_RIGHT) << 1


def _slide(anchors: int, fits: int) -> int:
    """All that steps left, right and down lead to."""
    while (wider := anchors | _one_step(anchors) & fits) != anchors:
        anchors = wider
    return anchors


def _turn(anchors: int, turn: Turn, fits: int) -> tuple[int, int]:
    """Where a turn takes these anchors: by any kick but the last, and by the last."""
    plainly = by_last_kick = 0
    for sources, up, down, last_move in turn.kicks:
        arrived = (anchors & sources) << up >> down & fits
        anchors ^= arrived << down >> up
        if last_move == TURNED:
            plainly |= arrived
        else:
            by_last_kick |= arrived
    return plainly, by_last_kick


def _three_corner_cells(bits: int) -> int:
    """The cells with at least three of their four diagonal neighbours solid."""
    left, right = bits << 1 | LEFT_COLUMN, bits >> 1 | RIGHT_COLUMN
    both, either = left & right, left | right
    both_below, either_below = both << COLUMNS | grid.FLOOR_ROW, either << COLUMNS | grid.FLOOR_ROW
    return both >> COLUMNS & either_below | either >> COLUMNS & both_below


def _spins(
    piece: Geometry, bits: int, fits: list[int], reached: list[int], start: Pose, end: Pose
) -> list[Spin]:
    """The spins that the different last moves into a place score."""
    rotation, anchor, _ = end
    last_moves = set()
    if (start.rotation, start.anchor) == (rotation, anchor):
        last_moves.add(start.last_move)
    if _one_step(reached[rotation]) >> anchor & 1:
        last_moves.add(NOT_TURNED)
    for state, anchors in zip(piece.states, reached, strict=True):
        for turn in state.turns:
            if turn.rotation == rotation:
                plainly, by_last_kick = _turn(anchors, turn, fits[rotation])
                if plainly >> anchor & 1:
                    last_moves.add(TURNED)
                if by_last_kick >> anchor & 1:
                    last_moves.add(TURNED_BY_LAST_KICK)
    return sorted({piece.spin(bits, Pose(rotation, anchor, how)) for how in last_moves})
