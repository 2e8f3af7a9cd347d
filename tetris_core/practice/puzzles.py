"""Making perfect-clear puzzles.

The rule set's own randomizer deals the pieces. The first few are stacked without holes, as a
player would open, and the solver looks for a way to clear four rows from there. If there is one,
the puzzle is the board some pieces before the end of it. So every puzzle has been played out on
the real engine before it is shown.
"""

from collections.abc import Generator, Sequence
from random import Random
from typing import Final, NamedTuple

from tetris_core.engine.game import Game
from tetris_core.engine.game_state import Arrangement
from tetris_core.engine.pieces import Cells
from tetris_core.engine.seeded_random import RANDOMIZERS
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS
from tetris_core.practice.exercise import new_game
from tetris_core.search import grid
from tetris_core.search.perfect_clear import PIECE_CELLS, Solution, can_be_filled, solve
from tetris_core.search.placements import Target, route, targets

ROWS: Final = 4
PIECES: Final = ROWS * COLUMNS // PIECE_CELLS
_STACKED: Final = 5
"""The solver places the rest. With more for it to place, a puzzle takes longer to find."""
_NOISE: Final = 6
"""In steps of height between columns: how far from the flattest stack an opening may stray."""


class Puzzle(NamedTuple):
    arrangement: Arrangement
    rows: int
    solution: Solution


def make_puzzle(rules: str, pieces: int, random: Random) -> Generator[None, None, Puzzle]:
    """One that takes this many pieces. Like the solver, it pauses often."""
    while True:
        start = new_game(rules, random)
        deal = RANDOMIZERS[start.rules.randomizer]
        queue = deal(random.getrandbits(128)) + deal(random.getrandbits(128))
        start.rearrange(Arrangement(start.well, None, queue))
        game, opening = start.copy(), list[Target]()
        while len(opening) < _STACKED and (target := _tidy_target(game, random)):
            play(game, target)
            opening.append(target)
            yield
        ending = (yield from solve(game, ROWS)) if len(opening) == _STACKED else None
        if ending:
            break
    steps, states = (*opening, *ending), []
    for target in steps:
        states.append((start.arrangement(), ROWS - start.lines))
        play(start, target)
        yield
    return Puzzle(*states[-pieces], steps[-pieces:])


def play(game: Game, target: Target) -> None:
    placement = route(game, target)
    assert placement, "the search's two ways of moving a piece disagree"
    for key in placement.keys:
        game.press(key)


def _tidy_target(game: Game, random: Random) -> Target | None:
    costs = {}
    for target in sorted(targets(game)):
        bits = game.well.bits | grid.bits_of(target.cells)
        if not grid.holes(bits) and not grid.full_rows(bits) and can_be_filled(bits, ROWS):
            costs[target] = grid.bumpiness(bits) + random.uniform(0, _NOISE)
    return min(costs, key=lambda target: costs[target], default=None)


def laid_out(game: Game, solution: Sequence[Target]) -> list[tuple[str, Cells]]:
    """Each piece's kind and cells on the board as it is now, as if no row went until the end."""
    game, rows, pieces = game.copy(), list(range(BOTTOM_ROW + 1)), []
    for target in solution:
        play(game, target)
        assert game.last_lock
        cells = tuple((rows[row], column) for row, column in target.cells)
        pieces.append((game.last_lock.kind, cells))
        for row in game.last_lock.cleared:
            rows.insert(0, rows.pop(row))
    return pieces
