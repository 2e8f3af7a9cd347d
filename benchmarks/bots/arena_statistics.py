"""Whether the arena's sequential test and rating intervals are wrong as seldom as they claim.

    python -m benchmarks.bots.arena_statistics [--runs N]

Games are drawn at random from known ratings. The control stops a duel as soon as the table's own
interval leaves out an even share, which is the mistake that a sequential test is there to avoid: it
must miss the target. The exit status is 1 if an error rate is clearly over 5%.
"""

import argparse
import random
import sys
from math import sqrt

from testbed.arena_trials import MARGIN, MOST_GAMES, duel_findings, interval_misses
from tetris_client.bots.arena.sequential_test import ERROR_RATE
from tetris_client.bots.arena.standings import Totals

FIELDS = {
    "equal": [0, 0, 0, 0],
    "100 apart": [-150, -50, 50, 150],
    "one far ahead": [-200, -200, -200, 600],
    "400 apart": [-600, -200, 200, 600],
}


def peeking_errors(rng: random.Random, runs: int) -> float:
    def is_fooled() -> bool:
        totals = Totals()
        for _ in range(MOST_GAMES):
            totals.games, totals.wins = totals.games + 1, totals.wins + rng.getrandbits(1)
            low, high = totals.interval
            if not low <= 0.5 <= high:
                return True
        return False

    return sum(is_fooled() for _ in range(runs)) / runs


def main() -> int:
    parser = argparse.ArgumentParser(description="Simulate the arena's statistics.")
    parser.add_argument("--runs", type=int, default=10_000)
    runs, rng = parser.parse_args().runs, random.Random(1)

    def is_kept(rate: float, runs: int) -> bool:
        return rate <= ERROR_RATE + 3 * sqrt(ERROR_RATE * (1 - ERROR_RATE) / runs)

    met = True
    print("A's lead  draws       A   close       B  undecided  games")
    for lead, draws in ((0, 0), (0, 0.3), (50, 0), (100, 0), (100, 0.3), (200, 0), (400, 0)):
        found, games = duel_findings(rng, lead, runs, draws)
        shares = "".join(f"{found[name]:8.1%}" for name in ("A", "close", "B"))
        print(f"{lead:8} {draws:6.0%}{shares} {found[None]:10.1%} {games:6.0f}", flush=True)
        right = "A" if lead >= MARGIN else "close"
        met &= 0 < lead < MARGIN or is_kept(1 - found[right], runs)
    control = peeking_errors(rng, runs // 20)
    print(f"control, looking at the interval after each game: wrong in {control:.0%} of even duels")

    print("ratings outside their interval, with mirrored games alike and independent")
    for name, truth in FIELDS.items():
        for games in (10, 100):
            rates = [interval_misses(rng, truth, games, it, runs // 10) for it in (True, False)]
            print(f"{name:14} {games:4} games a pair {rates[0]:6.1%} {rates[1]:6.1%}", flush=True)
            met &= is_kept(max(rates), runs // 10)
    return 0 if met and not is_kept(control, runs // 20) else 1


if __name__ == "__main__":
    sys.exit(main())
