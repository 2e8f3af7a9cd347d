"""Run every benchmark, or those that are named. The exit status is 1 if any misses its target.

    python -m benchmarks [NAME ...]

`bot_tuning` is left out: it searches for weights, and has no target.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

BENCHMARKS = {
    "engine_speed": [],
    "search_speed": [],
    "puzzle_search": [],
    "verify_speed": [],
    "server_load": ["--layers"],
    "tournament_load": [],
    "search_load": [],
    "phone_class": [],
    "server_memory": [],
    "request_costs": [],
    "page_serving": [],
    "big_match": [],
    "party_costs": [],
    "history_costs": [],
    "page_costs": [],
    "correction_delays": [],
    "season_costs": [],
    "player_costs": [],
    "format_costs": [],
    "forgetting_load": [],
    "lag": [],
    "browser_lag": [],
    "browser_load": [],
    "browser_frames": [],
    "ambience_costs": [],
    "simulate": [],
    "drawing": [],
    "frame_rate": [],
    "replay_costs": [],
    "replay_browser": [],
    "placement_counts": [],
    "coach_accuracy": [],
    "party_modes": [],
    "env_speed": [],
    "arena_statistics": [],
    "bot_strength": ["--pieces=2000"],
    "bot_ladder": ["--games=10"],
    "bot_crowd": ["--count=20"],
}


def run(name: str) -> bool:
    (file,) = Path(__file__).parent.glob(f"*/{name}.py")
    call = ["-m", f"benchmarks.{file.parent.name}.{name}", *BENCHMARKS[name]]
    print(f"\n$ python {' '.join(call)}", flush=True)
    began = time.monotonic()
    met = subprocess.run([sys.executable, *call], cwd=Path(__file__).parents[1]).returncode == 0
    print(f"{'met' if met else 'MISSED'}, in {time.monotonic() - began:.0f} s", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure the game.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)} (default: all)")
    names = parser.parse_args().names or list(BENCHMARKS)
    if not set(names) <= set(BENCHMARKS):
        parser.error(f"choose from {', '.join(BENCHMARKS)}")
    missed = [name for name in names if not run(name)]
    print(f"\nmissed: {', '.join(missed)}" if missed else "\nevery target was met")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
