"""The fewest keys that take a piece to where it locks.

Keys are pressed within one tick, from where the piece now is, so gravity plays no part. Among
routes of one length, the one whose keys come first in `_moves` wins.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_, xor
from typing import NamedTuple

from tetris_core.engine.keys import Key
from tetris_core.engine.positions import NOT_TURNED, TURNED, TURNED_BY_LAST_KICK, Position
from tetris_core.engine.rotation import TURN_KEYS, RotationSystem
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.spins import Spin
from tetris_core.engine.units import COLUMNS
from tetris_core.engine.well import Well
from tetris_core.search.geometry import Geometry, anchor_of, geometry
from tetris_core.search.grid import EVERYWHERE, NOT_LEFT, NOT_RIGHT
from tetris_core.search.reach import Landing

Keys = tuple[Key, ...]
_Anchors = list[int]
"""A set of anchors for each rotation."""
_Goal = tuple[_Anchors, _Anchors, _Anchors]
"""Where to be, by the last move that led there."""
_Move = tuple[Key, Position, int]
"""A key, where it takes the piece, and the last move that it makes."""


def every_route(
    rules: RuleSet, well: Well, start: Position, last_move: int
) -> Iterator[tuple[Position, Spin, Keys]]:
    """Each landing once, nearest first, by a breadth-first search that goes only as far as read."""
    filled, system, spins = well.bits, rules.rotation, rules.spins
    can_spin = spins.can_spin(start.kind)
    floor = start.landing(filled)
    spin = spins.judge(start, well, last_move) if floor is start else "none"
    yield floor, spin, ()
    listed, seen = {(floor.bits, spin)}, {start}
    frontier: list[tuple[Position, Position, Keys]] = [(start, floor, ())]
    for here, below, keys in frontier:
        for key, to, how in _moves(here, below, filled, system):
            if to not in seen:
                seen.add(to)
                floor = below if to.vertical is here.vertical and not how else to.landing(filled)
                frontier.append((to, floor, (*keys, key)))
            elif can_spin and (to.below is None or to.below.bits & filled):
                floor = to  # Another last move into the same place may score another spin.
            else:
                continue
            spin = spins.judge(to, well, how) if floor is to else "none"
            if (floor.bits, spin) not in listed:
                listed.add((floor.bits, spin))
                yield floor, spin, (*keys, key)


def route_to(
    rules: RuleSet, well: Well, start: Position, last_move: int, landing: Landing
) -> Keys | None:
    """The keys that `every_route` gives one landing, at a small part of the cost."""
    (cells, spin), filled, system = landing, well.bits, rules.rotation
    footprint = _footprint(cells)
    known = _routes_above_stack(start, system).get(footprint) if spin == "none" else None
    if (
        known
        and not known.room & filled
        and known.end.landing(filled).bits == cells != known.end.bits
    ):
        for position in known.short_cuts:
            floor = position.landing(filled)
            for _, to, _ in _moves(floor, floor, filled, system):
                if to.vertical[0].bits == footprint:
                    return _search_backwards(rules, well, start, last_move, landing)
        return known.keys
    return _search_backwards(rules, well, start, last_move, landing)


class _KnownRoute(NamedTuple):
    """A route that stays above the stack, and so is the same for every well that leaves it room."""

    keys: Keys
    end: Position
    room: int
    """The cells that this route and the better ones pass through."""
    short_cuts: tuple[Position, ...]
    """From these, `floor` and one more key would be a better route, if the stack allowed it."""


@lru_cache(maxsize=512)
def _routes_above_stack(start: Position, system: RotationSystem) -> dict[int, _KnownRoute]:
    """The routes of up to three keys, by footprint. Most moves take one of these."""
    room = start.bits
    known = {_footprint(start.bits): _KnownRoute((), start, room, ())}
    seen = {start}
    frontier: list[tuple[Position, Keys, tuple[Position, ...]]] = [(start, (), ())]
    floors = [start]
    for here, keys, earlier_floors in frontier:
        for key, to, _ in _moves(here, here.vertical[0], 0, system):
            if key == "floor":
                floors += [here] if len(keys) == 1 else []
                continue
            room |= to.bits | (_slid_through(here, to) if key.endswith("wall") else 0)
            if to not in seen:
                seen.add(to)
                longer = (*keys, key)
                if len(longer) < 3:
                    frontier.append((to, longer, tuple(floors) if keys else ()))
                route = _KnownRoute(longer, to, room, earlier_floors)
                known.setdefault(_footprint(to.bits), route)
    # One that begins with `down` comes after all of its length that begin with `floor`.
    return {place: route for place, route in known.items() if route.keys[:1] != ("down",)}


def _slid_through(start: Position, end: Position) -> int:
    left, right = sorted((start.column, end.column))
    return reduce(
        or_, (start.table[start.rotation, start.row, at].bits for at in range(left, right))
    )


def _footprint(cells: int) -> int:
    """The cells, moved straight down to the floor."""
    return cells >> ((cells & -cells).bit_length() - 1) // COLUMNS * COLUMNS


def _search_backwards(
    rules: RuleSet, well: Well, start: Position, last_move: int, landing: Landing
) -> Keys | None:
    """Work back from the landing, a key at a time and with all anchors at once.

    Once the piece is one key away, walk forward by the first key that brings it nearer.
    """
    piece, filled = geometry(rules, start.kind), well.bits
    fits = piece.fits(EVERYWHERE ^ filled)
    goals = [_goals(piece, filled, fits, landing)]
    if goals[0][last_move][start.rotation] >> anchor_of(start) & 1:
        return ()
    first_moves = list(_moves(start, start.landing(filled), filled, rules.rotation))
    unseen = fits
    while not (move := _first_into(goals[-1], first_moves)):
        further = _before(piece, fits, goals[-1], unseen)
        if not any(further):
            return None
        unseen = list(map(xor, unseen, further))
        goals.append((further, further, further))
    keys = [move[0]]
    for goal in reversed(goals[:-1]):
        here = move[1]
        move = _first_into(goal, _moves(here, here.landing(filled), filled, rules.rotation))
        assert move is not None
        keys.append(move[0])
    return tuple(keys)


def _first_into(goal: _Goal, moves: Iterable[_Move]) -> _Move | None:
    for move in moves:
        _, to, how = move
        if (anchors := goal[how][to.rotation]) and anchors >> anchor_of(to) & 1:
            return move
    return None


def _goals(piece: Geometry, filled: int, fits: _Anchors, landing: Landing) -> _Goal:
    """Where a drop gives this landing."""
    cells, spin = landing
    goal = [0] * len(fits), [0] * len(fits), [0] * len(fits)
    for rotation, state in enumerate(piece.states):
        place, rest = divmod(cells, state.shape.mask)
        if rest or place & place - 1 or not place & fits[rotation] & ~(fits[rotation] << COLUMNS):
            continue
        above = _behind(place, fits[rotation], COLUMNS) if spin == "none" else 0
        for how in (NOT_TURNED, TURNED, TURNED_BY_LAST_KICK):
            scored = piece.spin(filled, rotation, place.bit_length() - 1, how)
            goal[how][rotation] = above | place if scored == spin else above
    return goal


def _before(piece: Geometry, fits: _Anchors, goal: _Goal, wanted: _Anchors) -> _Anchors:
    """Those of the wanted anchors from which one key leads to the goal."""
    found = [0] * len(fits)
    for rotation, free in enumerate(fits):
        if ends := goal[NOT_TURNED][rotation]:
            goes_left, goes_right = free & free << 1 & NOT_LEFT, free & free >> 1 & NOT_RIGHT
            anchors = ends << 1 & goes_left | ends >> 1 & goes_right | ends << COLUMNS
            if blocked := ends & ~goes_left:
                anchors |= _behind(blocked, goes_left, 1)
            if blocked := ends & ~(free << COLUMNS):
                anchors |= _behind(blocked, free, COLUMNS)
            blocked = ends & ~goes_right
            while blocked := blocked >> 1 & goes_right:
                anchors |= blocked
            found[rotation] |= anchors & wanted[rotation]
        if goal[TURNED][rotation] or goal[TURNED_BY_LAST_KICK][rotation]:
            for source, kicks in piece.states[rotation].turns_into:
                waiting, anchors = wanted[source], 0
                for sources, up, down, how in kicks:
                    if kicked := waiting & (free >> up if up else free << down) & sources:
                        ends = goal[how][rotation]
                        anchors |= kicked & (ends >> up if up else ends << down)
                        waiting ^= kicked
                found[source] |= anchors
    return found


def _behind(ends: int, free: int, step: int) -> int:
    """The free anchors that run in a line from each of these, at this many bits apart."""
    line = ends << step & free
    while line and (longer := line | line << step & free) != line:
        line, free, step = longer, free & free << step, step * 2
    return line


def _moves(here: Position, floor: Position, filled: int, system: RotationSystem) -> Iterator[_Move]:
    """What each key does."""
    for key, quarters in TURN_KEYS:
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
