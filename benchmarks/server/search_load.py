"""The CPU that Find a match adds to a tick, when a thousand look at once.

    python -m benchmarks.server.search_load [--players N]

The hub runs here, on a virtual clock. Everyone asks within one second, and has a rating at random.
Nobody presses a key, so every duel is also called off. What is sent is encoded and then dropped,
and what waits for the disk is on other threads in a real server, so neither is counted.
Full garbage collections, which any thousand games bring about, are listed apart.

The exit status is 1 if the matchmaker's part of any tick is over 5 ms, or if anyone is not paired.
"""

import argparse
import gc
import random
import sys
import time
from statistics import median, quantiles
from typing import Final

from testbed.network import TICK, Network
from testbed.processes import load_average
from tetris_core.engine.tables import build_tables
from tetris_core.protocol import requests
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import VERSION
from tetris_server.matchmaking.duel import Duel
from tetris_server.players.recipient import NoTransport
from tetris_server.session.capacity import Capacity

TARGET: Final = 0.005
SECONDS: Final = 30


class Clock:
    """CPU time without the full garbage collections, which it lists."""

    def __init__(self) -> None:
        self.collections: list[float] = []
        self._began = 0.0
        gc.callbacks.append(self._note)

    def __call__(self) -> float:
        return time.thread_time() - sum(self.collections)

    def _note(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._began = time.thread_time()
        elif info["generation"] == 2:
            self.collections.append(time.thread_time() - self._began)


def describe(label: str, times: list[float]) -> None:
    figures = median(times), quantiles(times, n=100)[-1], max(times)
    print(f"  {label:22}", *(f"{1000 * it:7.2f}" for it in figures))


def main() -> int:
    parser = argparse.ArgumentParser(description="Time Find a match with a crowd in its queue.")
    parser.add_argument("--players", type=int, default=1000)
    count = parser.parse_args().players
    network, chance = Network(capacity=Capacity(connections=count + 1)), random.Random(1)
    hub, now, run = network.hub, network.now, network.hub.matchmaker.run
    network.archive.ratings = lambda _, ids, then: then({id: chance.uniform(0, 40) for id in ids})
    network.archive.append = lambda *_: None
    asking, own, whole, clock = [], [], [], Clock()

    def timed_run(now: float) -> None:
        began = clock()
        run(now)
        own.append(clock() - began)

    build_tables()  # The server does these two as it starts.
    gc.freeze()
    peers = [hub.connect(NoTransport(), "127.0.0.1", True, now) for _ in range(count)]
    for number, peer in enumerate(peers):
        hub.receive(peer, encode(requests.Hello(VERSION, f"Pupil {number}", identify=True)), now)
        hub.receive(peer, encode(requests.Identify(f"{number:032}")), now)
        peer.heard_at = now + SECONDS  # In place of pings.
    hub.matchmaker.run = timed_run
    start, paired_at = now, {}
    for tick in range(round(SECONDS / TICK)):
        now += TICK
        for peer in peers[tick::60] if tick < 60 else ():
            began = clock()
            hub.receive(peer, encode(requests.FindMatch()), now)
            asking.append(clock() - began)
            peer.heard_at = now + SECONDS
        began = clock()
        hub.tick(now)
        whole.append(clock() - began)
        for player in hub.lobby.players if tick % 15 == 0 else ():
            if isinstance(hub.lobby.place_of(player), Duel):
                paired_at.setdefault(player, now - start)
    print(f"{load_average()}; {count} looking; in ms: the median, the 99th percentile, the worst")
    describe("a request", asking)
    describe("the matchmaker's part", own)
    describe("the whole tick", whole)
    print(f"  {len(paired_at)} were paired, the last after {max(paired_at.values()):.1f} s")
    print("  full garbage collections:", *(f"{1000 * it:.0f}" for it in clock.collections))
    return int(max(own) > TARGET or len(paired_at) < count - count % 2 or hub.bugs > 0)


if __name__ == "__main__":
    sys.exit(main())
