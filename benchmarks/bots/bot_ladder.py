"""Each built-in level against the one two below it, and how long level 1 lasts left alone.

    python -m benchmarks.bots.bot_ladder [--games N] [--rules R] [--seed N] [--jobs N]

The exit status is 1 if a level wins under 70% of its games.
"""

import argparse
import statistics
import sys

from tetris_client.bots.arena import arena
from tetris_client.bots.arena.arena_match import ArenaMatch
from tetris_client.bots.arena.standings import ArenaScore
from tetris_client.bots.runners.spec import LevelSpec
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.units import TICKS_PER_MINUTE
from tetris_core.player.levels import LEVELS

TARGET = 0.7


def main() -> int:
    parser = argparse.ArgumentParser(description="Check that the built-in levels rise.")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--rules", choices=RULE_SETS, default="modern")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=arena.cores())
    arguments = parser.parse_args()

    def reports(*levels: int) -> list[arena.Report]:
        match = ArenaMatch(tuple(map(LevelSpec, levels)), arguments.rules, arguments.seed)
        matches = arena.series(match, arguments.games)
        return [report for _, report in arena.play_all(matches, arguments.jobs)]

    alone = reports(1)
    ticks = [report.result.ticks for report in alone]
    attack = sum(report.attack[0] for report in alone) * TICKS_PER_MINUTE / sum(ticks)
    lasted = clock_text(int(statistics.median(ticks)))
    print(f"level 1 alone: tops out after a median of {lasted}; {attack:.1f} attack a minute")

    print("level  against  won  attack a piece")
    met = True
    for level in list(LEVELS)[2:]:
        score = ArenaScore(2)
        for report in reports(level, level - 2):
            score.add(report)
        rates = [f"{totals.attack / totals.pieces:.2f}" for totals in score.totals]
        won = f"{score.totals[0].wins}/{score.games}"
        print(f"{level:5}  {level - 2:7}  {won}  {' against '.join(rates)}", flush=True)
        met &= score.totals[0].wins >= TARGET * score.games
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
