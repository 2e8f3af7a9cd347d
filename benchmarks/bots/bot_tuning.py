"""Tune a style's weights by the cross-entropy method.

    python -m benchmarks.bots.bot_tuning STEADY --rules classic [--generations N]

A candidate plays alone under garbage that comes ever faster, and scores the pieces that it lasts
plus the attack that it makes. At the end, the old and the new weights play games that neither has
seen. Nothing is written: copy the weights into tetris_core/search/evaluation.py if they are better.
"""

import argparse
import dataclasses
import random
import statistics

from tetris_core import Game
from tetris_core.engine.garbage import GARBAGE_DELAY_TICKS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.units import COLUMNS
from tetris_core.search import evaluation
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import Weights
from tetris_core.search.placements import route

CANDIDATES = 24
ELITE = 6
GAMES = 8
TRIAL_GAMES = 60
PIECES_TO_A_ROW_EACH = 500
"""After this many pieces, garbage comes at a row a piece."""


def fitness(weights: Weights, rules: str, seeds: range) -> float:
    skill = Skill(weights, depth=2, width=3, holds=True)
    return statistics.mean(siege(skill, rules, seed) for seed in seeds)


def siege(skill: Skill, rules: str, seed: int) -> int:
    game, rng = Game(rules, seed, mode="zen"), random.Random(seed)
    attack, owed, rows = 0, 0.0, 1
    while not game.over:
        placement = route(game, best_target(game, skill))
        assert placement is not None
        for key in placement.keys:
            game.press(key)
        attack += placement.attack
        game.advance(GARBAGE_DELAY_TICKS - 1)
        owed += game.pieces / PIECES_TO_A_ROW_EACH
        if owed >= rows:
            game.receive(rows, rng.randrange(COLUMNS))
            owed, rows = owed - rows, rng.choice((1, 1, 2, 4, 4))
    return game.pieces + attack


def flatten(weights: Weights) -> list[float]:
    fields = [field for field in dataclasses.astuple(weights) if field is not None]
    return [n for field in fields for n in (field if isinstance(field, tuple) else (field,))]


def unflatten(numbers: list[float], like: Weights) -> Weights:
    left = (round(number) for number in numbers)
    return Weights(
        *(
            tuple(next(left) for _ in field)
            if isinstance(field, tuple)
            else None
            if field is None
            else next(left)
            for field in dataclasses.astuple(like)
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune the built-in player's weights.")
    parser.add_argument("style", choices=("CAUTIOUS", "STEADY", "STACKING", "SPINNING", "SURGING"))
    parser.add_argument("--rules", choices=RULE_SETS, default="modern")
    parser.add_argument("--generations", type=int, default=10)
    arguments = parser.parse_args()

    old, rng = getattr(evaluation, arguments.style), random.Random(0)
    means = flatten(old)
    spreads = [abs(mean) / 2 for mean in means]  # So a weight of 0 stays out of the style.
    for generation in range(arguments.generations):
        first = TRIAL_GAMES + generation * GAMES
        seeds = range(first, first + GAMES)
        drawn = [list(map(rng.gauss, means, spreads)) for _ in range(CANDIDATES)]
        drawn.sort(key=lambda numbers: -fitness(unflatten(numbers, old), arguments.rules, seeds))
        columns = list(zip(*drawn[:ELITE], strict=True))
        means = [statistics.mean(column) for column in columns]
        spreads = [(s + statistics.stdev(c)) / 2 for s, c in zip(spreads, columns, strict=True)]
        print(generation + 1, unflatten(means, old), flush=True)
    for label, weights in (("old", old), ("new", unflatten(means, old))):
        print(f"{label}: {fitness(weights, arguments.rules, range(TRIAL_GAMES)):.0f}")


if __name__ == "__main__":
    main()
