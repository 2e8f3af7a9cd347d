"""One `tetris-client --count` process plays a match on a real server, on loopback.

    python -m benchmarks.bots.bot_crowd [--level N] [--count N] [--rules R]

It reports the pace that the bots kept, their corrections and the CPU that they used. The exit
status is 1 unless all of them finish and the replay verifies. It needs a Unix.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.player.levels import LEVELS
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify


def main() -> int:
    parser = argparse.ArgumentParser(description="Play one match between many bots.")
    parser.add_argument("--level", type=int, choices=LEVELS, default=3)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--rules", choices=RULE_SETS, default="modern")
    arguments = parser.parse_args()

    with TemporaryDirectory() as folder:
        serve = [sys.executable, "-m", "tetris_server", "--host", "127.0.0.1", "--port", "0"]
        serve += ["--dir", folder, "--seed", "1"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().decode().split()[-1]
                play = [sys.executable, "-m", "tetris_client", address, "--room", "crowd", "--json"]
                play += [f"--bot={arguments.level}", f"--count={arguments.count}", "--games=1"]
                began = time.monotonic()
                out = subprocess.check_output([*play, f"--rules={arguments.rules}"], text=True)
                seconds = time.monotonic() - began
                used = resource.getrusage(resource.RUSAGE_CHILDREN)  # The server has yet to count.
            finally:
                server.terminate()
        (path,) = Path(folder).glob("replays/*.replay")
        verdict = verify(Replay.from_bytes(path.read_bytes()))

    lines, match = [json.loads(line) for line in out.splitlines()], verdict.match
    pieces = sum(line["pieces"] for line in lines)
    pace = pieces * TICKS_PER_SECOND / sum(seat.out_at or match.tick for seat in match.seats)
    print(f"{len(lines)} bots, {clock_text(match.tick)}, replay {verdict.status}")
    print(f"pieces: {pieces}; corrections: {sum(line['corrections'] for line in lines)}")
    print(f"pace: {pace:.2f} pieces a second, of the level's {LEVELS[arguments.level].pps}")
    print(f"CPU: {(used.ru_utime + used.ru_stime) / seconds:.0%} of a core")
    return 0 if len(lines) == arguments.count and verdict.status == "ok" else 1


if __name__ == "__main__":
    sys.exit(main())
