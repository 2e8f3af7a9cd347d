"""Level 10 alone: how hard it attacks, how long it lasts, how fast it thinks and how it digs.

    python -m benchmarks.bots.bot_strength [--rules R] [--pieces N] [--seed N]

It plays through the key scheduler at its own pace, under real gravity. Under `modern` and
`league`, the exit status is 1 if it misses a target. Under `league` that includes its surges.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence

from tetris_client.bots.arena import arena_match
from tetris_core import Game
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Lock
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.replay.recording import Recording
from tetris_core.replay.records import Header, Participant
from tetris_core.search.placements import Target

LEVEL = LEVELS[10]
ATTACK_OVER = 1000
ATTACK_TARGET = 0.5
BACK_TO_BACK_TARGET = 0.75
SURGE_TARGET = 8
"""The mean rows of a surge. A player who ignores surge sends about 4, by accident."""
DIGS = 10


class Watched:
    """A player that notes the CPU time of each whole turn, and what came of it."""

    def __init__(self, seed: int) -> None:
        self._player = BuiltIn(LEVEL, seed)
        self.rest, self.close = self._player.rest, self._player.close
        self.asked_at: list[float] = []
        self.locks: list[Lock] = []

    def choose(self, game: Game, rivals: Sequence[Game] = ()) -> Target:
        self.asked_at.append(time.process_time())
        if game.last_lock:
            self.locks.append(game.last_lock)
        return self._player.choose(game)


def play(rules: str, mode: str, seed: int, pieces: int) -> tuple[Game, Watched]:
    recording = Recording(Header.of(Setup.newest(rules, mode), seed, (Participant("bot"),), ""))
    player = Watched(seed)
    arena_match.run(recording, [(player, KeyScheduler(LEVEL.pps))], pieces)
    return recording.match.games[0], player


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the strongest built-in level.")
    parser.add_argument("--rules", choices=RULE_SETS, default="modern")
    parser.add_argument("--pieces", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    game, player = play(arguments.rules, "endless", arguments.seed, arguments.pieces)
    locks, first = player.locks, player.locks[:ATTACK_OVER]
    attack = statistics.mean(lock.attack for lock in first)
    turns = sorted(b - a for a, b in zip(player.asked_at, player.asked_at[1:], strict=False))
    spins = Counter(lock.rows for lock in locks if lock.spin == "full" and lock.rows)
    clears = [lock for lock in locks if lock.rows]
    print(f"pieces: {game.pieces}, {'topped out' if game.over else 'still playing'}")
    print(f"pace: {game.pieces * TICKS_PER_SECOND / game.tick:.2f} pieces a second of match time")
    print(f"attack a piece: {attack:.3f} over the first {len(first)}", end=", ")
    print(f"{statistics.mean(lock.attack for lock in locks):.3f} over all")
    print(f"T-spins: {spins[1]} singles, {spins[2]} doubles, {spins[3]} triples")
    print(f"four-row clears: {sum(lock.rows == 4 for lock in locks)}")
    back_to_back = sum(lock.back_to_back for lock in clears) / len(clears)
    print(f"back-to-back: {back_to_back:.0%} of clears")
    surges = [lock.surge for lock in locks if lock.surge]
    surge = statistics.mean(surges or [0])
    if game.rules.scoring.attack.surge:
        print(f"clears by a mini spin: {sum(lock.spin == 'mini' for lock in clears)}")
        print(f"surges: {len(surges)}, of {surge:.1f} rows on average")
    print(
        f"CPU a piece: mean {statistics.mean(turns) * 1000:.1f} ms, "
        f"worst {turns[-1] * 1000:.1f} ms, of the {1000 / LEVEL.pps:.0f} ms that its pace allows"
    )

    digs = [play(arguments.rules, "dig", arguments.seed + n, 1000)[0] for n in range(DIGS)]
    dug = [dig.pieces for dig in digs if dig.outcome == "finished"]
    print(
        f"dig: {len(dug)} of {DIGS} finished, in a median of {statistics.median(dug or [0])} pieces"
    )

    met = attack >= ATTACK_TARGET and not game.over and turns[-1] <= 1 / LEVEL.pps
    if game.rules.scoring.attack.surge:
        met &= back_to_back >= BACK_TO_BACK_TARGET and surge >= SURGE_TARGET
    return 0 if met or game.rules.style != "modern" else 1


if __name__ == "__main__":
    sys.exit(main())
