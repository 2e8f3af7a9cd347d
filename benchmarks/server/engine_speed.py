"""The engine against botris-interface, on the same game, key by key.

    python -m benchmarks.server.engine_speed [--pieces N]

botris-interface pins old packages, so pip installs it into a temporary environment. The two take
turns, and the best of each counts. The exit status is 1 if the boards differ, or if the engine is
under 4 times as fast.
"""

import argparse
import json
import subprocess
import sys
import time
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.scripted_game import SEED, as_taps, scripted_keys
from tetris_core import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.seeded_random import SeededRandom, bag

RIVAL = "botris-interface==0.1.21"
TARGET = 4
ROUNDS = 9


def play(keys: tuple[Key, ...]) -> tuple[float, Game]:
    game = Game("modern", SEED)
    began = time.process_time()
    for key in keys:
        game.press(key)
    return time.process_time() - began, game


def install_rival(folder: Path) -> Path:
    """Returns the new environment's Python."""
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    done = subprocess.run([python, "-m", "pip", "install", RIVAL], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"Cannot install {RIVAL}: {done.stderr.strip().splitlines()[-1]}")
    return python


def race(rival: subprocess.Popen[str], style: str, keys: tuple[Key, ...], pieces: int) -> bool:
    assert rival.stdin and rival.stdout
    dealt = "".join(bag(SeededRandom(SEED).draw("pieces", n)) for n in range(pieces // 7 + 3))
    ours = theirs = float("inf")
    for _ in range(ROUNDS):
        print(json.dumps({"pieces": dealt, "keys": keys}), file=rival.stdin, flush=True)
        answer = json.loads(rival.stdout.readline())
        seconds, game = play(keys)
        ours, theirs = min(ours, seconds), min(theirs, answer["seconds"])
    equal = answer["board"] == list(game.well.stack) and game.pieces == pieces
    print(
        f"{style}: {len(keys)} keys and {game.lines} rows in {ours * 1000:.1f} ms "
        f"({ours / len(keys) * 1e6:.2f} µs a key), against {theirs * 1000:.1f} ms: "
        f"{theirs / ours:.1f} times as fast; boards {'equal' if equal else 'DIFFER'}"
    )
    return equal and theirs >= TARGET * ours


def main() -> int:
    parser = argparse.ArgumentParser(description="Race the engine against botris-interface.")
    parser.add_argument("--pieces", type=int, default=3000)
    pieces = parser.parse_args().pieces
    keys = scripted_keys(pieces)
    with TemporaryDirectory(prefix="tetris-botris-") as folder:
        python, script = install_rival(Path(folder)), Path(__file__).with_name("botris_player.py")
        pipe = subprocess.PIPE
        with subprocess.Popen([python, "-I", script], stdin=pipe, stdout=pipe, text=True) as rival:
            styles = {"fewest keys": keys, "taps only": as_taps(keys)}
            met = [race(rival, style, played, pieces) for style, played in styles.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
