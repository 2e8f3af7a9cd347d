"""The server under two-player matches: its tick, its CPU against a bare relay, and its memory.

    python -m benchmarks.server_load [PLAYERS ...] [--seconds N] [--most]

Every player presses 5 keys a second, and every match is recorded and then verified. Where the
system allows it, all the server's threads are held to one core. `--most` goes on adding players
until under 99% of ticks are on time. The exit status is 1 if the last size given misses a target.
"""

import argparse
import os
import sys
import time
from contextlib import closing
from typing import NamedTuple

from benchmarks.crowd import KEYS_PER_SECOND, Crowd
from benchmarks.processes import Listening, all_verify, load_average, python, real_server
from benchmarks.scripted_game import SEED, scripted_keys

ON_TIME = "0.017"
STEP = 100
_COUNTDOWN_AND_MORE = 5.0
_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


class Figures(NamedTuple):
    players: int
    on_time: float
    cpu: float
    relay_cpu: float
    kib: float
    sound: bool
    """Whether the keys were all sent, and the replays verify."""

    @property
    def held(self) -> bool:
        return self.sound and self.on_time >= 0.99


def _on_one_core(server: Listening) -> None:
    """Hold the server to one core, and keep the crowd off it."""
    if sys.platform == "linux":
        for thread in server.threads():
            os.sched_setaffinity(thread, _CORES[-1:])  # Threads that start later inherit it.
        os.sched_setaffinity(0, _CORES[:-1] or _CORES)


def _cpu_share(server: Listening, crowd: Crowd, seconds: float) -> tuple[float, float]:
    """The share of a core that the server uses, and the keys a second that each player presses."""
    cpu, presses, began = server.cpu_seconds(), crowd.presses, time.monotonic()
    crowd.run(seconds)
    passed = time.monotonic() - began
    pace = (crowd.presses - presses) / passed / len(crowd.clients)
    return (server.cpu_seconds() - cpu) / passed, pace


def measure(players: int, seconds: float) -> Figures:
    keys = scripted_keys(1000)
    with python("-m", "benchmarks.relay") as process:
        _on_one_core(relay := Listening(process))
        with closing(Crowd(relay.address, players, keys, relayed=True)) as crowd:
            crowd.run(1)
            relay_cpu, _ = _cpu_share(relay, crowd, seconds)
    with real_server(f"--seed={SEED}") as server:
        _on_one_core(server)
        empty = server.memory()
        with closing(Crowd(server.address, players, keys, relayed=False)) as crowd:
            crowd.run(_COUNTDOWN_AND_MORE)
            before = server.readings()
            cpu, pace = _cpu_share(server, crowd, seconds)
            kib, after = (server.memory() - empty) / players / 1024, server.readings()
            replays = server.stop()
        verified = len(replays) >= players // 2 and all_verify(replays)
    ticks = after["+Inf"] - before["+Inf"]
    within = {b: (after[b] - before[b]) / ticks for b in after if b[0].isdigit()}
    bound = min((float(b) for b, share in within.items() if share >= 0.99), default=float("inf"))
    print(
        f"{players} players at {pace:.1f} keys a second: {within[ON_TIME]:.1%} of {ticks:.0f} "
        f"ticks under 17 ms late, 99% under {bound * 1000:g} ms; {cpu:.1%} of a core "
        f"({cpu / players * 1e6:.0f} µs a player and second), {cpu / relay_cpu:.2f} times the "
        f"relay's {relay_cpu:.1%}; {kib:.0f} KiB a player; "
        f"{len(replays)} replays {'verify' if verified else 'DO NOT VERIFY'}",
        flush=True,
    )
    sound = verified and pace >= 0.95 * KEYS_PER_SECOND
    return Figures(players, within[ON_TIME], cpu, relay_cpu, kib, sound)


def main() -> int:
    parser = argparse.ArgumentParser(description="Load a real server with two-player matches.")
    parser.add_argument("players", type=int, nargs="*", default=[60, 300, 600])
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--most", action="store_true", help="find the most that it holds")
    arguments = parser.parse_args()
    print(load_average())
    sizes = [measure(players, arguments.seconds) for players in arguments.players]
    first, last = sizes[0], sizes[-1]
    growth = (last.cpu / last.players) / (first.cpu / first.players)
    print(
        f"a player costs {growth:.2f} times as much among {last.players} as among {first.players}"
    )
    if arguments.most and last.held:
        most = last.players
        while most + STEP <= 5000 and measure(most + STEP, arguments.seconds).held:
            most += STEP
        print(f"it holds {most} players")
    return (
        0
        if last.held and last.cpu <= 2 * last.relay_cpu and last.kib < 256 and growth <= 1.25
        else 1
    )


if __name__ == "__main__":
    sys.exit(main())
