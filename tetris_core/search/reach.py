"""Every place where a piece can lock, found without working out the keys.

This is a flood fill: each step moves all the anchors reached so far at once. It is the fast
half of the search, for looking ahead; `placements` finds the keys for the one move that is played.
"""

from typing import Final

from tetris_core.engine.spins import Spin
from tetris_core.engine.units import COLUMNS
from tetris_core.search import grid
from tetris_core.search.geometry import Geometry, Pose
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
        free, plain, special = fits[rotation], reached[rotation], []
        plain ^= plain & free << COLUMNS
        may_spin = plain & ~_one_step(free) if spins == "all" else 0
        if centres:
            centre = (state.shape.bottom - 1) * COLUMNS + 1 - state.shape.left
            may_spin |= plain & centres >> centre
        if may_spin:
            plain ^= may_spin
            arrivals = _arrivals(piece, fits, reached, start, rotation)
            for anchor in grid.members(may_spin):
                last_moves = [how for how, anchors in enumerate(arrivals) if anchors >> anchor & 1]
                scored = {piece.spin(bits, rotation, anchor, how) for how in last_moves}
                for spin in sorted(scored):
                    if (landing := (state.shape.mask << anchor, spin)) not in known:
                        known.add(landing)
                        special.append(landing)
        if twins := listed[state.twin]:
            plain ^= plain & twins
        listed[state.twin] = twins | plain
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
    # Sliding is cheap and leaves little for the turns to find, so it always comes first.
    reached[:] = map(_slide, reached, fits)
    untried = reached.copy() if reached != fits else []
    while any(untried):
        for source, state in enumerate(piece.states):
            if not (fresh := untried[source]):
                continue
            untried[source] = 0
            for rotation, kicks in state.turns:
                known, free = reached[rotation], fits[rotation]
                if known == free:
                    continue
                anchors, wider = fresh, known
                for sources, up, down, _ in kicks:
                    if kicked := anchors & (free >> up if up else free << down) & sources:
                        wider |= kicked << up if up else kicked >> down
                        if kicked == anchors:
                            break
                        anchors ^= kicked
                if wider != known:
                    reached[rotation] = wider = _slide(wider, free)
                    untried[rotation] |= wider ^ known


def _one_step(anchors: int) -> int:
    return anchors >> COLUMNS | (anchors & NOT_LEFT) >> 1 | (anchors & NOT_RIGHT) << 1


def _slide(anchors: int, fits: int) -> int:
    """All that steps left, right and down lead to."""
    new, rest = anchors, fits ^ anchors
    while new and rest:
        new = (new >> COLUMNS | (new & NOT_LEFT) >> 1 | (new & NOT_RIGHT) << 1) & rest
        rest ^= new
    return fits ^ rest


def _three_corner_cells(bits: int) -> int:
    """The cells with at least three of their four diagonal neighbours solid."""
    left, right = bits << 1 | LEFT_COLUMN, bits >> 1 | RIGHT_COLUMN
    both, either = left & right, left | right
    both_below, either_below = both << COLUMNS | grid.FLOOR_ROW, either << COLUMNS | grid.FLOOR_ROW
    return both >> COLUMNS & either_below | either >> COLUMNS & both_below


def _arrivals(
    piece: Geometry, fits: list[int], reached: list[int], start: Pose, rotation: int
) -> list[int]:
    """By last move, the anchors in one rotation that the piece can come to by it."""
    arrivals = [_one_step(reached[rotation]), 0, 0]
    for source, kicks in piece.states[rotation].turns_into:
        anchors = reached[source]
        for sources, up, down, last_move in kicks:
            if arrived := (anchors & sources) << up >> down & fits[rotation]:
                arrivals[last_move] |= arrived
                anchors ^= arrived << down >> up
    if start.rotation == rotation:
        arrivals[start.last_move] |= 1 << start.anchor
    return arrivals
