"""Finding a perfect clear: placements that fill the lowest rows exactly, and so empty the well.

It is a depth-first search through the queue, with hold, tucks and spins. It tries everything, so
when it finds nothing there is nothing. That can take minutes on an empty board, so the search is
a generator that pauses after each well that it looks at, and its caller decides how long it runs.
"""

from collections.abc import Generator, Iterator
from typing import Final

from tetris_core.engine.game import Game
from tetris_core.engine.spins import Spin
from tetris_core.engine.units import COLUMNS
from tetris_core.search import grid
from tetris_core.search.geometry import geometry
from tetris_core.search.placements import Target, choices
from tetris_core.search.reach import Landing, fresh_landings, landings

PIECE_CELLS: Final = 4
_LEFTMOST: Final = tuple(grid.LEFT_COLUMN * ((2 << column) - 1) for column in range(COLUMNS - 1))
"""The cells of a column and of those to its left."""

Solution = tuple[Target, ...]
_Search = Generator[None, None, Solution | None]


def solve(game: Game, rows: int) -> _Search:
    """Returns a way to empty the well by clearing `rows` rows, or None if there is none.

    It starts from where the piece now is, and uses only the pieces that the game has dealt.
    """
    _, hold, queue = game.arrangement()
    bits = game.well.bits
    if not can_be_filled(bits, rows):
        return None
    solver = _Solver(game, queue)
    for choice in choices(game):
        places = landings(geometry(game.rules, choice.position.kind), bits, choice.pose)
        dealt, kept = (1 if hold else 2, queue[0]) if choice.hold else (1, hold or "")
        if found := (yield from solver.place(bits, rows, places, choice.hold, dealt, kept)):
            return found
    return None


def can_be_filled(bits: int, rows: int) -> bool:
    """False if counting alone shows that whole pieces cannot fill what is empty in these rows.

    No piece can lie across two columns that are not both empty in some row, whatever clears. So
    the empty cells on each side of such a wall must make whole pieces.
    """
    empty = grid.LOWEST_ROWS[rows] & ~bits
    if bits >> rows * COLUMNS or empty.bit_count() % PIECE_CELLS:
        return False
    crossings = grid.shadow(empty & empty >> 1)
    return not any(
        (empty & left).bit_count() % PIECE_CELLS
        for column, left in enumerate(_LEFTMOST)
        if not crossings >> column & 1
    )


class _Solver:
    def __init__(self, game: Game, queue: str) -> None:
        self._rules, self._queue = game.rules, queue
        self._pieces = {kind: geometry(game.rules, kind) for kind in {*queue, *(game.hold or "")}}
        self._tried: set[tuple[int, int, int, str]] = set()

    def place(
        self, bits: int, rows: int, places: list[Landing], held: bool, dealt: int, kept: str
    ) -> _Search:
        """Try each place for one piece, after which `dealt` have left the queue."""
        for cells, spin, after, left in _promising(bits, rows, places):
            rest: Solution | None = ()
            if after:
                rest = yield from self._next(after, left, dealt, kept)
            if rest is not None:
                return (Target(grid.cells_of(cells), spin, held), *rest)
        return None

    def _next(self, bits: int, rows: int, dealt: int, hold: str) -> _Search:
        if (bits, rows, dealt, hold) in self._tried:
            return None
        self._tried.add((bits, rows, dealt, hold))
        yield
        for kind, held, taken, kept in self._playable(dealt, hold):
            places = fresh_landings(self._pieces[kind], bits)
            if found := (yield from self.place(bits, rows, places, held, taken, kept)):
                return found
        return None

    def _playable(self, dealt: int, hold: str) -> Iterator[tuple[str, bool, int, str]]:
        """Each piece that can go next, whether by hold, how many are then dealt, what is held."""
        first, second = self._queue[dealt : dealt + 1], self._queue[dealt + 1 : dealt + 2]
        if first:
            yield first, False, dealt + 1, hold
        if first and self._rules.hold and (other := hold or second) not in ("", first):
            yield other, True, dealt + (1 if hold else 2), first


def _promising(bits: int, rows: int, places: list[Landing]) -> list[tuple[int, Spin, int, int]]:
    """Each place with the well and the rows that it leaves, those with the fewest holes first."""
    spins: dict[int, Spin] = {}
    for cells, spin in places:
        if not cells >> rows * COLUMNS and (spin == "none" or cells not in spins):
            spins[cells] = spin
    found = []
    for cells, spin in spins.items():
        full = grid.full_rows(bits | cells)
        after, left = grid.without_rows(bits | cells, full), rows - full.bit_count()
        if not after or can_be_filled(after, left):
            found.append((cells, spin, after, left))
    return sorted(found, key=lambda place: grid.holes(place[2]).bit_count())
