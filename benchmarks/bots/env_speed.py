"""What a step of `SoloEnv` and a `View` cost, against a bare `Game` in the same run.

    python -m benchmarks.bots.env_speed [--steps N] [--rules R]

Episodes are planned first. The bare game is only pressed the keys of each planned move, which is
the least that any environment must do. The sides take turns at each episode, so that a busy machine
slows all alike. The control finds each step's moves by reading every key of a `View`, and must miss
the target. The exit status is 1 if a step costs over 20 times the bare game, or the wells differ.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tetris_client.bots import Placement, View
from tetris_client.bots.rl import SoloEnv, action_of
from tetris_core import Game

TARGET = 20
LONGEST_EPISODE = 50

Policy = Callable[[random.Random, Sequence[Placement]], Placement]


class Episode(NamedTuple):
    rules: str
    seed: int
    moves: list[Placement]


class Played(NamedTuple):
    seconds: float
    well: tuple[str, ...]


def lowest(rng: random.Random, placements: Sequence[Placement]) -> Placement:
    return max(placements, key=lambda it: (min(row for row, _ in it.cells), rng.random()))


POLICIES: dict[str, Policy] = {
    "random moves": lambda rng, placements: rng.choice(placements),
    "always the lowest place": lowest,
}


def plan(rules: str, policy: Policy, steps: int) -> Iterator[Episode]:
    env, rng, seed = SoloEnv(rules, max_pieces=LONGEST_EPISODE), random.Random(1), 0
    while steps > 0:
        seed, moves, ended = seed + 1, [], False
        env.reset(seed=seed)
        while not ended:
            moves.append(policy(rng, env.view().placements))
            _, _, terminated, truncated, _ = env.step(action_of(moves[-1]))
            ended = terminated or truncated
        steps -= len(moves)
        yield Episode(rules, seed, moves)


def by_env(episode: Episode) -> Played:
    env, actions = SoloEnv(episode.rules), [action_of(move) for move in episode.moves]
    env.reset(seed=episode.seed)
    began = time.process_time()
    for action in actions:
        env.step(action)
    return Played(time.process_time() - began, env.view().well)


def by_game(episode: Episode, look: Callable[[Game], object] = lambda game: None) -> Played:
    game = Game(episode.rules, episode.seed)
    began = time.process_time()
    for move in episode.moves:
        look(game)
        for key in move.keys:
            game.press(key)
    return Played(time.process_time() - began, tuple(game.rows()))


def every_key(game: Game) -> object:
    return [placement.keys for placement in View.of(game).placements]


SIDES: dict[str, Callable[[Episode], Played]] = {
    "a bare Game": by_game,
    "a step of SoloEnv": by_env,
    "a Game and View.of": lambda episode: by_game(episode, View.of),
    "and every key (the control)": lambda episode: by_game(episode, every_key),
}


def compare(episodes: Sequence[Episode]) -> bool:
    """Returns whether a step meets the target, and the control misses it."""
    turns = [[side(episode) for side in SIDES.values()] for episode in episodes]
    steps = sum(len(episode.moves) for episode in episodes)
    costs = [sum(it.seconds for it in side) / steps for side in zip(*turns, strict=True)]
    bare, step, _, control = costs
    for title, cost in zip(SIDES, costs, strict=True):
        print(f"  {title:28}{cost * 1e6:6.0f} µs a move, {cost / bare:5.1f} times the bare game")
    equal = all(len({it.well for it in turn}) == 1 for turn in turns)
    print(f"  wells {'equal' if equal else 'DIFFER'}", flush=True)
    return equal and step / bare <= TARGET < control / bare


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure SoloEnv and View against a bare Game.")
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--rules", default="modern")
    arguments = parser.parse_args()
    met = True
    for title, policy in POLICIES.items():
        print(title)
        met &= compare(list(plan(arguments.rules, policy, max(1, arguments.steps))))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
