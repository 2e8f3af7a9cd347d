"""Classes of built-in players in `climb` and `boss`, with a battle as the control.

    python -m benchmarks.bots.party_modes [climb] [boss] [effort] [--jobs N]

The exit status is 1 if a target is missed, or if the battle meets the one for time spent out.
"""

import argparse
import statistics
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import NamedTuple

from testbed.bot_class import BotClass, mixed_levels
from tetris_client.bots.arena.arena import cores
from tetris_core.engine.boss import luck_of
from tetris_core.engine.seeded_random import SeededRandom
from tetris_core.engine.setup import Setup
from tetris_core.engine.units import TICKS_PER_MINUTE

CLIMBS = {8: 6, 30: 3, 100: 1}
FIGHTS = {8: 16, 30: 6, 100: 4}
"""Games, by the size of the class."""
CLASSES = {"beginners": lambda n: [1] * n, "mixed": mixed_levels, "experts": lambda n: [7] * n}
EFFORTS = {
    "full": (1, 1, 1),
    "a slow first third": (0.25, 1, 1),
    "a slow two thirds": (0.5, 0.5, 1),
    "a slow last third": (1, 1, 0.5),
    "slow throughout": (0.5, 0.5, 0.5),
}
"""The share of their own pace at which everyone plays, in each third of the match."""


class Round(NamedTuple):
    out: float
    """The share of all the seats' time in which they had no piece."""
    falls: float
    """A minute, for the mean level 1."""
    garbage: float
    correlation: float


class Fight(NamedTuple):
    won: bool
    length: float
    """As a share of the time limit."""
    bar: int


def ranks(values: Sequence[int]) -> list[float]:
    return [sum(other < it for other in values) + values.count(it) / 2 for it in values]


def play_round(mode: str, size: int, seed: int) -> Round:
    levels = mixed_levels(size)
    bots = BotClass(Setup.newest("modern", mode, seats=size), levels, seed)
    bots.play()
    result = bots.match.result
    assert result
    weak = [seat for seat, level in zip(bots.match.seats, levels, strict=True) if level == 1]
    places = [-it.place for it in result.standings]
    return Round(
        bots.ticks_out / (size * result.ticks),
        statistics.mean(it.game.falls for it in weak) * TICKS_PER_MINUTE / result.ticks,
        statistics.mean(it.game.rows_received for it in weak),
        statistics.correlation(ranks(levels), ranks(places)),
    )


def play_fight(levels: list[int], seed: int, effort: Sequence[float] = (1, 1, 1)) -> Fight:
    setup = Setup.newest("modern", "boss", seats=len(levels))
    bots = BotClass(setup, levels, seed)
    for third, share in enumerate(effort, 1):
        bots.set_effort(share)
        bots.play(third * setup.last_tick // 3)
    match = bots.match
    assert match.result and match.boss
    return Fight(match.boss.beaten, match.tick / setup.last_tick, match.boss.bar)


def spread_seeds(count: int) -> list[int]:
    """Seeds whose luck is spread evenly, so that a few games estimate a rate well."""
    by_luck = sorted(range(1000), key=lambda seed: luck_of(SeededRandom(seed)))
    return [by_luck[(2 * n + 1) * 500 // count] for n in range(count)]


def win_rate(fights: Iterable[Fight]) -> float:
    return statistics.mean(fight.won for fight in fights)


def climb(pool: Executor) -> bool:
    print("mode     class  out     a level 1's falls a minute  its garbage  places follow levels")
    met = True
    for mode in ("climb", "endless"):
        for size, games in CLIMBS.items():
            rounds = pool.map(play_round, [mode] * games, [size] * games, range(games))
            mean = Round(*map(statistics.mean, zip(*rounds, strict=True)))
            figures = f"{mean.out:6.1%}  {mean.falls:26.2f}  {mean.garbage:11.1f}"
            print(f"{mode:8} {size:5} {figures}  {mean.correlation:.2f}", flush=True)
            is_good = mean.out < 0.03 and mean.falls <= 1 and mean.correlation >= 0.85
            met &= is_good == (mode == "climb")
    return met


def boss(pool: Executor) -> bool:
    print("class      size  won     ended in the last third  the most health left in a loss")
    met = True
    for name, levels in CLASSES.items():
        for size, games in FIGHTS.items():
            fights = list(pool.map(play_fight, [levels(size)] * games, spread_seeds(games)))
            won, late = sum(it.won for it in fights), sum(it.length > 2 / 3 for it in fights)
            left = max(it.bar for it in fights) / 1000
            print(f"{name:10} {size:4}  {won:2}/{games:<2}  {late:24}  {left:.0%}", flush=True)
            met &= 0.5 <= win_rate(fights) <= 0.9 and late > games / 2
    return met


def effort(pool: Executor) -> bool:
    seeds, rates = spread_seeds(10), {}
    for name, shares in EFFORTS.items():
        games = len(seeds)
        rates[name] = win_rate(
            pool.map(play_fight, [[1, 1, 2, 2, 3, 3, 4, 5]] * games, seeds, [shares] * games)
        )
        print(f"effort: {name:20} wins {rates[name]:.0%}", flush=True)
    return max(rates.values()) == rates["full"] > min(rates.values())


def main() -> int:
    parts = {part.__name__: part for part in (climb, boss, effort)}
    parser = argparse.ArgumentParser(description="Check that a whole class keeps playing.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--jobs", type=int, default=cores())
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts):
        parser.error(f"choose from {', '.join(parts)}")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        met = [parts[name](pool) for name in arguments.parts or parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
