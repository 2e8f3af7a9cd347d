"""The server under two-player matches: its tick, its memory, and its CPU against a bare relay.

    python -m benchmarks.server.server_load [PLAYERS ...] [--seconds N] [--rounds N]
        [--layers] [--most]

Every player presses 5 keys a second, and every match is recorded and then verified. The same crowd
plays on a bare relay, on the server and on the relay again, in turn. Where the system allows it,
all of a server's threads are held to one core. The relay's second turn is the control: it costs as
much as its first, which misses the target. The exit status is 1 if the last size misses a target.
"""

import argparse
import os
import ssl
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import trustme

from benchmarks.support.crowd import KEYS_PER_SECOND, Connect, Crowd, plain
from benchmarks.support.crowd_sockets import FrameSocket, WebSocket
from benchmarks.support.scripted_game import SEED, scripted_keys
from testbed.processes import Listening, all_verify, load_average, python, real_server

ON_TIME = "0.017"
MOST_OF_THE_RELAY = 0.9
STEP = 100
MOST_PLAYERS = 5000
_COUNTDOWN_AND_MORE = 5.0
_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


class Figures(NamedTuple):
    on_time: float
    cpu: float
    """The share of a core."""
    kib: float
    sound: bool
    """Whether the keys were all sent, and the replays verify."""

    @property
    def held(self) -> bool:
        return self.sound and self.on_time >= 0.99


def on_one_core(server: Listening) -> None:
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


def measure_relay(label: str, players: int, seconds: float) -> float:
    with python("-m", "benchmarks.support.relay") as process:
        on_one_core(relay := Listening(process))
        with closing(Crowd(relay.address, players, scripted_keys(1000), relayed=True)) as crowd:
            crowd.run(1)
            cpu, _ = _cpu_share(relay, crowd, seconds)
    print(f"  {label:<18}{cpu:6.1%} of a core", flush=True)
    return cpu


def measure(
    label: str,
    players: int,
    seconds: float,
    connect: Connect = plain,
    options: Sequence[str] = (),
) -> Figures:
    keys = scripted_keys(1000)
    with real_server(f"--seed={SEED}", *options) as server:
        on_one_core(server)
        empty = server.memory()
        with closing(Crowd(server.address, players, keys, False, connect)) as crowd:
            crowd.run(_COUNTDOWN_AND_MORE)
            before = server.readings()
            cpu, pace = _cpu_share(server, crowd, seconds)
            kib, after = (server.memory() - empty) / players / 1024, server.readings()
            replays = server.stop()
        verified = len(replays) >= players // 2 and all_verify(replays)
    ticks = after["+Inf"] - before["+Inf"]
    on_time = (after[ON_TIME] - before[ON_TIME]) / ticks
    ping = median(ping for client in crowd.clients for ping in client.pings[-int(seconds) :])
    print(
        f"  {label:<18}{cpu:6.1%} of a core, {cpu / players * 1e6:.0f} µs a player and second; "
        f"{on_time:.1%} of ticks under 17 ms late; ping {ping * 1000:.1f} ms; "
        f"{kib:.0f} KiB a player; {pace:.1f} keys a second; "
        f"{len(replays)} replays {'verify' if verified else 'DO NOT VERIFY'}",
        flush=True,
    )
    return Figures(on_time, cpu, kib, verified and pace >= 0.95 * KEYS_PER_SECOND)


def compare(players: int, seconds: float, rounds: int) -> bool:
    """Returns whether the server meets its targets, and the control misses."""
    print(f"{players} players")
    runs, costs, controls = [], [], []
    for _ in range(rounds):
        relay = measure_relay("the relay", players, seconds)
        runs.append(measure("the server", players, seconds))
        costs.append(runs[-1].cpu / relay)
        controls.append(measure_relay("the relay again", players, seconds) / relay)
    for name, ratios in (("server", costs), ("control", controls)):
        span = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"  the {name} costs {median(ratios):.2f} times the relay ({span})")
    punctual = median(figures.on_time for figures in runs) >= 0.99
    small = all(figures.sound and figures.kib < 256 for figures in runs)
    return punctual and small and median(costs) <= MOST_OF_THE_RELAY < median(controls)


@contextmanager
def _certificate() -> Iterator[tuple[list[str], ssl.SSLContext]]:
    """The server's options, and a context that trusts it."""
    authority, context = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(context)
    with TemporaryDirectory(prefix="tetris-bench-") as folder:
        file = Path(folder) / "server.pem"
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(file)
        yield [f"--tls-cert={file}"], context


def compare_layers(players: int, seconds: float) -> None:
    print(f"{players} players, by how they connect")
    run = partial(measure, players=players, seconds=seconds)
    with _certificate() as (options, tls):
        figures = {
            "frames": run("frames"),
            "TLS": run("TLS", connect=partial(FrameSocket, tls=tls), options=options),
            "WebSocket": run("WebSocket", connect=partial(WebSocket, tls=None)),
            "both": run("both", connect=partial(WebSocket, tls=tls), options=options),
        }
    frames = figures.pop("frames")
    for name, layered in figures.items():
        print(f"  {name}: {layered.cpu / frames.cpu:.2f} times plain frames")


def main() -> int:
    parser = argparse.ArgumentParser(description="Load a real server with two-player matches.")
    parser.add_argument("players", type=int, nargs="*", default=[60, 300])
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--rounds", type=int, default=3, help="since a machine's speed varies")
    parser.add_argument("--layers", action="store_true", help="with TLS and WebSocket too")
    parser.add_argument("--most", action="store_true", help="find the most that it holds")
    arguments = parser.parse_args()
    seconds, last = arguments.seconds, arguments.players[-1]
    print(load_average())
    met = [compare(size, seconds, arguments.rounds) for size in arguments.players]
    if arguments.layers:
        compare_layers(last, seconds)
    if arguments.most:
        sizes = range(last, MOST_PLAYERS + 1, STEP)
        held = list(takewhile(lambda size: measure(f"{size} players", size, seconds).held, sizes))
        print(f"it holds {held[-1]} players" if held else f"it holds under {last} players")
    return 0 if met[-1] else 1


if __name__ == "__main__":
    sys.exit(main())
