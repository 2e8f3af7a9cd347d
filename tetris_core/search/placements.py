"""The placements that a game's piece can reach, each with its shortest keys."""

from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.positions import NOT_TURNED, Position, spawn_positions
from tetris_core.engine.spins import Spin
from tetris_core.search import grid
from tetris_core.search.geometry import Pose, anchor_of, geometry
from tetris_core.search.reach import Landing, landings
from tetris_core.search.routes import Keys, every_route, route_to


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
        return Pose(self.position.rotation, anchor_of(self.position), self.last_move)

    def keys(self, steering: Keys) -> Keys:
        """All the keys of a move that steers this piece so."""
        return ("hold", *steering, "drop") if self.hold else (*steering, "drop")


def choices(game: Game) -> list[Choice]:
    if not game.active:
        return []
    in_play = Choice(game.position, game.private().last_move, False)
    held = _brought_by_hold(game) if game.rules.hold and not game.hold_used else None
    return [in_play, Choice(held, NOT_TURNED, True)] if held else [in_play]


def _brought_by_hold(game: Game) -> Position | None:
    spawn = spawn_positions(game.rules.rotation).get(game.hold or game.previews[:1])
    if spawn and spawn.below and not (spawn.bits | spawn.below.bits) & game.well.bits:
        return spawn.below if game.rules.steps_in else spawn
    # With the stack in its way, it takes the engine to say what becomes of the piece.
    swapped = game.copy()
    return swapped.position if swapped.press("hold") and swapped.active else None


def placements(game: Game) -> tuple[Placement, ...]:
    """All of them, tucks and spins included: those without hold first, then by fewest keys."""
    found = []
    for choice in choices(game):
        # Knowing how many there are spares the search for keys its longest part: finding no more.
        count = len(landings_of(game, choice))
        routes = every_route(game.rules, game.well, choice.position, choice.last_move)
        for floor, spin, keys in islice(routes, count):
            found.append(_placement(game, choice, floor.cells, (floor.bits, spin), keys))
    return tuple(found)


def landings_of(game: Game, choice: Choice) -> list[Landing]:
    return landings(geometry(game.rules, choice.position.kind), game.well.bits, choice.pose)


def targets(game: Game) -> list[Target]:
    """What `placements` lists, in no set order and without the cost of finding keys."""
    return [
        Target(grid.cells_of(cells), spin, choice.hold)
        for choice in choices(game)
        for cells, spin in landings_of(game, choice)
    ]


def route(game: Game, target: Target) -> Placement | None:
    """The placement that hits a target, if the piece can still get there."""
    for choice in choices(game):
        if choice.hold == target.hold:
            landing = grid.bits_of(target.cells), target.spin
            keys = route_to(game.rules, game.well, choice.position, choice.last_move, landing)
            if keys is not None:
                return _placement(game, choice, grid.cells_of(landing[0]), landing, keys)
    return None


def _placement(game: Game, choice: Choice, cells: Cells, landing: Landing, keys: Keys) -> Placement:
    bits, spin = landing
    rows = attack = 0
    if grid.full_rows(game.well.bits | bits):
        well, cleared = game.well.place_and_clear(bits, 0)
        award, rows = game.award_for(cleared, spin, perfect=not well.bits), len(cleared)
        attack = game.rules.garbage.scaled(award.attack, game.tick, game.versus)
    return Placement(
        choice.position.kind, cells, spin, choice.hold, rows, attack, choice.keys(keys)
    )
