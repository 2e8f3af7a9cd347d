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
    fits = piece.fits(EVERYWHERE ^ bits)
    reached = [0] * len(fits)
    reached[start.rotation] = fits[start.rotation] & 1 << start.anchor
    _flood_fill(piece, fits, reached)
    return _resting(piece, bits, fits, reached, start)


def fresh_landings(piece: Geometry, bits: int, lifts: bool = False) -> list[Landing]:
    """Where a piece that has just appeared can lock. Much faster than `landings` on a low stack.

    `lifts` is whether a piece that does not fit is lifted until it does.
    """
    height = grid.height(bits)
    if height + _ROOM_TO_TURN > piece.spawn.anchor // COLUMNS:
        anchor = piece.spawn.anchor
        while lifts and piece.states[0].shape.mask << anchor & bits:
            anchor += COLUMNS
        return landings(piece, bits, Pose(0, anchor))
    near = grid.LOWEST_ROWS[height + _ROOM_TO_TURN + 1]
    fits = piece.fits(near ^ bits)
    solid = grid.shadow(bits)
    reached = fits
    if solid != bits:
        reached = piece.fits(near ^ solid)
        if reached != fits:
            _flood_fill(piece, fits, reached)
    return _resting(piece, bits, fits, reached, piece.spawn)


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


def _resting(
    piece: Geometry, bits: int, fits: list[int], reached: list[int], start: Pose
) -> list[Landing]:
    found: list[Landing] = []
    listed = [0] * len(fits)
    spins = piece.spins.pieces
    centres = _three_corner_cells(bits) if piece.kind == "T" and spins != "none" else 0
    for rotation, state in enumerate(piece.states):
        free, mask = fits[rotation], state.shape.mask
        resting = reached[rotation] & ~(free << COLUMNS)
        may_spin = resting & ~_one_step(free) if spins == "all" else 0
        if centres:
            centre = (state.shape.bottom - 1) * COLUMNS + 1 - state.shape.left
            may_spin |= resting & centres >> centre
        if may_spin:
            resting ^= may_spin
            for anchor in grid.members(may_spin):
                for spin in _spins(piece, bits, fits, reached, start, Pose(rotation, anchor)):
                    if (landing := (mask << anchor, spin)) not in found:
                        found.append(landing)
        resting &= ~listed[state.twin]
        listed[state.twin] |= resting
        while resting:
            lowest = resting & -resting
            found.append((mask * lowest, "none"))
            resting ^= lowest
    return found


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
