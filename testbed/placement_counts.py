"""Counting `modern` placement sequences by pressing keys, as chess engines count moves."""

from collections.abc import Iterator

from tetris_core import Game

QUEUE = "IOLJ"
MOVES = ("left", "right", "down", "cw", "ccw")


def resting_places(game: Game) -> Iterator[Game]:
    """One game for each set of cells on which the piece in play can come to rest."""
    start = game.copy()
    # Every column and state can be had in the open air, so begin four rows above the stack.
    for _ in range(15 - game.well.height):
        start.press("down")
    seen, frontier, places = {start.piece}, [start], set()
    while frontier:
        here = frontier.pop()
        for key in MOVES:
            moved = here.copy()
            if moved.press(key):
                if (piece := moved.piece) not in seen:
                    seen.add(piece)
                    frontier.append(moved)
            elif key == "down" and moved.piece.cells not in places:
                places.add(moved.piece.cells)
                yield moved


def counts(depth: int) -> tuple[int, ...]:
    """The number of sequences of each length from 1 to `depth`."""
    totals = [0] * depth

    def visit(game: Game) -> None:
        for placed in resting_places(game):
            totals[game.pieces] += 1
            if game.pieces + 1 < depth:
                placed.press("drop")
                visit(placed)

    visit(Game("modern", queue=QUEUE))
    return tuple(totals)
