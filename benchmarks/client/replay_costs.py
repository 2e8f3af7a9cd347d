"""What replays cost: seeking, a GIF's memory, and the worst files that the reader takes.

    python -m benchmarks.client.replay_costs [seek] [gif] [crafted]

A built-in player plays an hour of `modern` with no gravity, and the minute is that game's first.
The exit status is 1 if a seek in the hour costs over twice a seek in the minute, or if the GIF of
ten minutes takes over a quarter more memory than the GIF of one. It needs Linux.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tetris_client.bots.arena import arena_match
from tetris_client.bots.runners.bot import Conditions
from tetris_client.cli.bot_options import bot
from tetris_core.engine.setup import Setup
from tetris_core.engine.units import TICKS_PER_MINUTE
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.replay import Replay
from tetris_core.replay.recording import Recording, compress
from tetris_core.replay.records import (
    MAX_RECORDS,
    MAX_UNPACKED,
    Header,
    Keystroke,
    Participant,
    Stopped,
)
from tetris_core.replay.seek_index import SeekIndex

PIECES_PER_MINUTE = 120
SEEKS = 500
# A child reports its own peak: what `wait4` gives would count the memory of this process too.
CHILD = """
import re, sys
from tetris_client.cli.replay import main
main(sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def new_recording() -> Recording:
    setup = Setup.newest("modern", "zen")
    return Recording(Header.of(setup, 1, (Participant("bot", bot=True),), "2025-01-01T00:00:00Z"))


@cache
def played(minutes: int) -> bytes:
    recording = new_recording()
    player = bot("4").start(1, Conditions()), KeyScheduler(PIECES_PER_MINUTE / 60)
    arena_match.run(recording, [player], minutes * PIECES_PER_MINUTE)
    assert not recording.match.over, "the bot topped out"
    recording.advance_to(minutes * TICKS_PER_MINUTE)
    recording.act(0, Stopped())
    return compress(recording.stream())


def seek(folder: Path) -> bool:
    costs = []
    for minutes in (1, 60):
        file = played(minutes)
        began = time.process_time()
        seek_index = SeekIndex(Replay.from_bytes(file))
        assert seek_index.complete().status == "ok"
        opening = time.process_time() - began
        ticks = random.Random(1).choices(range(seek_index.ticks), k=SEEKS)
        costs.append(min(_seconds_a_seek(seek_index, ticks) for _ in range(5)))
        print(f"{minutes:>2} min: opened in {opening:.3f} s, {costs[-1] * 1000:.3f} ms a seek")
    print(f"a seek in the hour costs {costs[1] / costs[0]:.2f} times a seek in the minute")
    return costs[1] <= 2 * costs[0]


def _seconds_a_seek(seek_index: SeekIndex, ticks: list[int]) -> float:
    began = time.process_time()
    for tick in ticks:
        seek_index.at(tick).views()
    return (time.process_time() - began) / len(ticks)


def command(*arguments: object) -> tuple[str, float, float]:
    """Run `tetris-replay`. Returns its output, its CPU seconds and its peak MiB."""
    before = os.times()
    call = [sys.executable, "-c", CHILD, *map(str, arguments)]
    *output, peak = subprocess.run(call, capture_output=True, text=True).stdout.splitlines()
    after = os.times()
    seconds = after.children_user + after.children_system
    return (
        " ".join(output),
        seconds - before.children_user - before.children_system,
        int(peak) / 1024,
    )


def gif(folder: Path) -> bool:
    peaks, source, out = [], folder / "game.replay", folder / "out.gif"
    source.write_bytes(played(10))
    for minutes in (1, 10):
        _, seconds, peak = command(source, "--export", out, "--to", f"{minutes}:00")
        peaks.append(peak)
        size = out.stat().st_size / 2**20
        print(
            f"a GIF of {minutes:>2} min: {seconds:.1f} s, {peak:.0f} MiB, a file of {size:.1f} MiB"
        )
    return peaks[1] <= 1.25 * peaks[0]


def crafted(folder: Path) -> bool:
    header, path = new_recording().stream(), folder / "crafted.replay"
    wiggle = b"".join(Keystroke(key).code.to_bytes(1, signed=True) for key in ("left", "right"))
    right = True
    for what, size, expected in (
        ("64 MiB of keystrokes", MAX_UNPACKED - len(header), "unreadable"),
        ("as many keystrokes as are taken", MAX_RECORDS, "incomplete"),
    ):
        path.write_bytes(compress(header + wiggle * (size // 2)))
        output, seconds, peak = command("--verify", path)
        print(f"{what}: {output.partition(':')[0]} in {seconds:.1f} s, {peak:.0f} MiB")
        right &= output.startswith(expected)
    return right


PARTS: dict[str, Callable[[Path], bool]] = {"seek": seek, "gif": gif, "crafted": crafted}


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure what replays cost.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parts = parser.parse_args().parts or PARTS
    if not set(parts) <= set(PARTS):
        parser.error(f"choose from {', '.join(PARTS)}")
    with TemporaryDirectory(prefix="tetris-replay-") as folder:
        results = [PARTS[part](Path(folder)) for part in parts]
    return 0 if all(results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
