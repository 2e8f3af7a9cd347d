"""What verifying a replay costs, against the engine on the same keys, at two lengths.

    python -m benchmarks.server.verify_speed [--pieces N]

Verifying starts from the file's bytes. The engine gets the same keys on the same ticks, through
`Match`, which is what decides a result; a bare `Game` is shown too. The exit status is 1 if
verifying costs over twice the match, or if a key costs 25% more at ten times the length.
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.support.scripted_game import SEED, scripted_keys
from tetris_core.engine.keys import Key
from tetris_core.engine.setup import Setup
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import Recording, compress
from tetris_core.replay.records import Header, Keystroke, Participant, Stopped
from tetris_core.replay.verify import verify

TICKS_A_KEY = 6
ROUNDS = 7
# With no gravity, the script's game lasts as long as the script.
HEADER = Header.of(
    Setup.newest("modern", "zen"), SEED, (Participant("bot"),), "2025-01-01T00:00:00Z"
)


class Costs(NamedTuple):
    """CPU seconds a key."""

    verifying: float
    match: float
    game: float


def recorded(keys: tuple[Key, ...]) -> bytes:
    recording = Recording(HEADER)
    for key in keys:
        recording.act(0, Keystroke(key))
        recording.advance_to(recording.match.tick + TICKS_A_KEY)
    assert not recording.match.over, "the script topped out"
    recording.act(0, Stopped())
    return compress(recording.stream())


def measure(keys: tuple[Key, ...]) -> Costs:
    file = recorded(keys)

    def verifying() -> None:
        assert verify(Replay.from_bytes(file)).status == "ok"

    def through_match() -> None:
        match = HEADER.new_match()
        for key in keys:
            match.press(0, key)
            match.advance(TICKS_A_KEY)

    def through_game() -> None:
        game = HEADER.setup.new_game(SEED)
        for key in keys:
            game.press(key)
            game.advance(TICKS_A_KEY)

    jobs = (verifying, through_match, through_game)
    rounds = [[_seconds(job) for job in jobs] for _ in range(ROUNDS)]
    return Costs(*(min(times) / len(keys) for times in zip(*rounds, strict=True)))


def _seconds(job: Callable[[], None]) -> float:
    began = time.process_time()
    job()
    return time.process_time() - began


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure what verifying a replay costs.")
    parser.add_argument("--pieces", type=int, default=10_000, help="of the longer game")
    keys = scripted_keys(parser.parse_args().pieces)
    costs = []
    for length in (len(keys) // 10, len(keys)):
        costs.append(cost := measure(keys[:length]))
        print(
            f"{length} keys: verifying takes {cost.verifying * 1e6:.2f} µs a key, "
            f"{cost.verifying / cost.match:.2f} times a Match and "
            f"{cost.verifying / cost.game:.2f} times a bare Game"
        )
    growth = costs[1].verifying / costs[0].verifying
    print(f"at ten times the length, a key costs {growth:.2f} times as much")
    return 0 if growth <= 1.25 and all(c.verifying <= 2 * c.match for c in costs) else 1


if __name__ == "__main__":
    sys.exit(main())
