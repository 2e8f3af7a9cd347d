"""How fast `SoloEnv` steps and a `View` is made, against the first release in the same run.

    python -m benchmarks.bots.env_speed [--steps N] [--rules R]

The release is checked out from the clone's history into a temporary folder. Each side runs in a
process of its own, and they take turns at short stretches of the same games, so that a busy machine
slows both alike. The control is the release against itself, which must miss the target. The exit
status is 1 if a step is under 5 times as fast, or if anything that it returns differs.
"""

import argparse
import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from benchmarks.support.first_release import first_release

TARGET = 5
STRETCH = 50
PLAYER = Path(__file__).with_name("env_player.py")
WAYS = {
    "random": "step, with random actions",
    "lowest": "step, always to the lowest place",
    "view": "View.of",
    "keys": "View.of, and reading every key",
}


def start(source: Path, rules: str) -> subprocess.Popen[str]:
    command = [sys.executable, "-P", str(PLAYER), str(source), rules]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def stretch(player: subprocess.Popen[str], way: str, steps: int) -> tuple[float, str]:
    assert player.stdin and player.stdout
    print(way, steps, file=player.stdin, flush=True)
    seconds, digest = json.loads(player.stdout.readline())
    return seconds, digest


def main() -> int:
    parser = argparse.ArgumentParser(description="Race SoloEnv against the first release's.")
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--rules", default="modern")
    arguments = parser.parse_args()
    met = True
    with first_release() as released, ExitStack() as running:
        players = [
            running.enter_context(start(source, arguments.rules))
            for source in (released, Path(__file__).parents[2], released)
        ]
        print(f"{'µs':34} release    now  times as fast  control")
        for way, title in WAYS.items():
            stepping = way in ("random", "lowest")
            steps = STRETCH if stepping else STRETCH // 10
            count = max(1, arguments.steps // STRETCH // (1 if stepping else 2))
            rounds = [[stretch(player, way, steps) for player in players] for _ in range(count)]
            then, now, control = (
                sum(seconds for seconds, _ in side) / (steps * count) * 1e6
                for side in zip(*rounds, strict=True)
            )
            same = all(len({digest for _, digest in each}) == 1 for each in rounds)
            figures = f"{then:7.0f} {now:6.0f} {then / now:14.1f} {then / control:8.1f}"
            print(f"{title:34} {figures}{'' if same else '  RESULTS DIFFER'}", flush=True)
            met &= same and then / control < TARGET <= then / now
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
