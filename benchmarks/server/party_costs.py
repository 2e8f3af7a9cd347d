"""What a climb or a boss of 100 costs the server, against a battle of 100 in which all are in.

    python -m benchmarks.server.party_costs [--rounds N]

A mixed class of bots plays each mode beforehand, and its keys are then sent to a hub on a virtual
clock. Every player and a projector are sent every board, over real sockets. The control is a climb
in which every board is sent whole, whether or not it has changed.

The exit status is 1 if a party mode takes more CPU than the battle, or if the control does not.
"""

import argparse
import gc
import socket
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from statistics import median
from typing import Final
from unittest.mock import patch

from testbed.bot_class import BotClass, mixed_levels
from testbed.network import TICK, Network
from testbed.processes import load_average
from tetris_core.engine.setup import Setup
from tetris_core.engine.tables import build_tables
from tetris_core.protocol import requests
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import VERSION
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import compress
from tetris_server.match.broadcast import Broadcast
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.recipient import NoTransport

SEATS: Final = 100
SEED: Final = 1
Keys = dict[int, list[tuple[int, bytes]]]
"""By tick: each seat and its message."""


class SocketTransport(NoTransport):
    def __init__(self, stack: ExitStack) -> None:
        self._near, self._far = map(stack.enter_context, socket.socketpair())
        self._far.setblocking(False)

    def send(self, data: bytes) -> None:
        self._near.sendall(data)

    def drain(self) -> int:
        with suppress(BlockingIOError):
            return len(self._far.recv(1 << 20))
        return 0


def script(mode: str, ticks: int | None) -> tuple[Keys, int]:
    """With no `ticks`, up to the first knock-out."""
    bots = BotClass(Setup.newest("modern", mode, seats=SEATS), mixed_levels(SEATS), SEED)
    while bots.match.tick < (ticks or 3600) and not any(it.over for it in bots.match.games):
        bots.play(bots.match.tick + 30)
    keys: Keys = defaultdict(list)
    for tick, seat, action in Replay.from_bytes(compress(bots.recording.stream())).entries:
        keys[tick].append((seat, encode(requests.Press(action.key, tick=tick))))
    return keys, ticks or bots.match.tick - 30


def cost(mode: str, keys: Keys, ticks: int) -> tuple[float, float]:
    """The share of a core, and the KB a second to each client."""
    network = Network(fixed_seed=SEED)
    network.archive.append = lambda *_: None
    hub, now = network.hub, network.now
    with ExitStack() as stack:
        links = [SocketTransport(stack) for _ in range(SEATS + 1)]
        peers = [hub.connect(link, "127.0.0.1", True, now) for link in links]
        Rooms(hub).open("class", requests.Configure("modern", mode=mode, hold_start=True))
        for seat, peer in enumerate(peers):
            hub.receive(peer, encode(requests.Hello(VERSION, f"Pupil {seat}")), now)
            hub.receive(peer, encode(requests.Join("class", watch=seat == SEATS)), now)
            peer.heard_at = now + 100
        Rooms(hub).start("class", now)
        referee, cpu, received = hub.lobby.rooms["class"].live.referee, 0.0, 0
        for tick in range(-180, ticks):
            now, began = referee.timeline.at + (tick + 0.5) * TICK, time.thread_time()
            for seat, message in keys.get(tick, ()):
                hub.receive(peers[seat], message, now)
            hub.tick(now)
            cpu += (time.thread_time() - began) * (tick >= 0)
            received += sum(link.drain() for link in links) * (tick >= 0)
            if tick == 0:
                peers[-1].heard_at = now + 100
                hub.receive(peers[-1], encode(requests.Follow(SEATS - 1)), now)
            peers[-1].heard_at = now
        assert len(hub.peers) == len(peers) and not hub.bugs
        assert not any(game.over for game in referee.match.games)
    return cpu / (ticks * TICK), received / len(links) / (ticks * TICK) / 1000


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare the modes' costs with 100 seats.")
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    print(load_average())
    battle, ticks = script("endless", None)
    scripts = {"endless": battle} | {mode: script(mode, ticks)[0] for mode in ("climb", "boss")}
    build_tables()  # The server does these two as it starts.
    gc.freeze()
    costs, catch_up = defaultdict(list), Broadcast._catch_up

    def never_in_step(broadcast, viewer):
        boards, viewer.in_step = catch_up(broadcast, viewer), False
        return boards

    for _ in range(rounds):
        for mode, keys in scripts.items():
            costs[mode].append(cost(mode, keys, ticks))
        with patch.object(Broadcast, "_catch_up", never_in_step):
            costs["control"].append(cost("climb", scripts["climb"], ticks))
    print(f"the first {ticks / 60:.0f} s, until the battle's first knock-out")
    ratios = {}
    for name, each in costs.items():
        ratios[name] = median(a[0] / b[0] for a, b in zip(each, costs["endless"], strict=True))
        cpu, kb = map(median, zip(*each, strict=True))
        print(f"{name:8} {cpu:5.1%} of a core, {ratios[name]:.2f} of the battle, {kb:.1f} KB/s")
    return 0 if max(ratios["climb"], ratios["boss"]) <= 1 < ratios["control"] else 1


if __name__ == "__main__":
    sys.exit(main())
