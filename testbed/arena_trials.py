"""The arena's statistics, tried on games that are drawn at random from known ratings."""

import random
from collections import Counter
from itertools import combinations

from tetris_client.bots.arena.ratings import ELO, win_chance
from tetris_client.bots.arena.sequential_test import SequentialTest
from tetris_client.bots.arena.standings import ArenaScore

MARGIN = 100
MOST_GAMES = 1000


def duel_findings(
    rng: random.Random, lead: float, runs: int, draws: float = 0
) -> tuple[dict[str | None, float], float]:
    """The share of duels that end in each finding, and the mean number of games."""
    chance, findings, games = win_chance(lead / ELO), Counter[str | None](), 0
    for _ in range(runs):
        test = SequentialTest(MARGIN)
        for _ in range(MOST_GAMES):
            luck, games = rng.random(), games + 1
            test.add(0.5 if abs(luck - chance) < draws / 2 else float(luck < chance))
            if test.decision:
                break
        findings[test.decision] += 1
    return {name: findings[name] / runs for name in ("A", "close", "B", None)}, games / runs


def interval_misses(
    rng: random.Random, truth: list[int], games: int, twins: bool, runs: int
) -> float:
    """`twins` is whether the two games of a mirrored seed always end alike."""
    misses = 0
    for _ in range(runs):
        score = ArenaScore(len(truth))
        for a, b in combinations(range(len(truth)), 2):
            chance, copies = win_chance((truth[a] - truth[b]) / ELO), 2 if twins else 1
            wins = copies * sum(rng.random() < chance for _ in range(games // copies))
            score.points[a][b], score.points[b][a] = wins, games - wins
        found = zip(truth, score.ratings(), strict=True)
        misses += sum(not rating.low <= real <= rating.high for real, rating in found)
    return misses / (runs * len(truth))
