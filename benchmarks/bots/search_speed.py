"""Whether the search's flood fill is worth keeping beside the engine's own way of moving a piece.

    python -m benchmarks.bots.search_speed [--pieces N]

Both find every landing of each piece on the wells of one long game. The control is the engine's
way against itself, which must miss the target. The exit status is 1 if the landings differ, or if
the flood fill is under 10 times as fast.
"""

import argparse
import sys
import time
from collections.abc import Callable

from benchmarks.support.scripted_game import SEED, scripted_keys
from tetris_core import Game
from tetris_core.search.geometry import geometry
from tetris_core.search.reach import fresh_landings

TARGET = 10
ROUNDS = 3


def by_positions(game: Game) -> set[int]:
    """Like the flood fill, it starts just above the stack and works out no keys."""
    filled, system = game.well.bits, game.rules.rotation
    start = game.position.vertical[game.well.height + 2]
    seen, frontier, landings = {start}, [start], set()
    while frontier:
        here = frontier.pop()
        if here.below is None or here.below.bits & filled:
            landings.add(here.bits)
        turns = [turn[0] for by in (1, 2, 3) if (turn := here.turned(filled, by, system))]
        for to in (here.left, here.right, here.below, *turns):
            if to is not None and not to.bits & filled and to not in seen:
                seen.add(to)
                frontier.append(to)
    return landings


def by_flood_fill(game: Game) -> set[int]:
    piece = geometry(game.rules, game.piece.kind)
    return {cells for cells, _ in fresh_landings(piece, game.well.bits)}


def seconds(find: Callable[[Game], set[int]], games: list[Game]) -> float:
    began = time.process_time()
    for game in games:
        find(game)
    return time.process_time() - began


def main() -> int:
    parser = argparse.ArgumentParser(description="Race the two ways of finding landings.")
    parser.add_argument("--pieces", type=int, default=300)
    game, games = Game("modern", SEED), []
    for key in scripted_keys(parser.parse_args().pieces):
        game.press(key)
        if key == "drop":
            games.append(game.copy())
    equal = all(by_positions(game) == by_flood_fill(game) for game in games)
    ways = (by_positions, by_flood_fill, by_positions)
    rounds = [[seconds(way, games) for way in ways] for _ in range(ROUNDS)]
    slow, fast, control = map(min, zip(*rounds, strict=True))
    print(
        f"a piece's landings: {slow / len(games) * 1e6:.0f} µs by positions, "
        f"{fast / len(games) * 1e6:.0f} µs by flood fill: {slow / fast:.0f} times as fast "
        f"(control: {slow / control:.1f}); landings {'equal' if equal else 'DIFFER'}"
    )
    return 0 if equal and slow / control < TARGET <= slow / fast else 1


if __name__ == "__main__":
    sys.exit(main())
