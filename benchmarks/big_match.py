"""What one match of 100 bots costs the server, and a client that sees every board.

    python -m benchmarks.big_match [--level N] [--rules R]

The exit status is 1 if, in its busiest 5 seconds, the server uses half a core or sends that client
50 KB a second; or if the replay does not verify.
"""

import argparse
import socket
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.processes import Server, all_verify, load_average, python, real_server
from tetris_client.bots.levels import LEVELS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.limits import VERSION

BOTS = 100
WINDOW = 5
_LONGEST = 15 * 60


class Reading(NamedTuple):
    time: float
    cpu: float
    received: int


def watch(server: Server, sock: socket.socket) -> Iterator[Reading]:
    """One a second, from the start of the match to its end."""
    decoder, received, boards = event_decoder(), 0, set[int]()
    due = began = time.monotonic()
    while (now := time.monotonic()) < began + _LONGEST and (data := sock.recv(65536)):
        received += len(data)
        for event in decoder.feed(data):
            if isinstance(event, events.Snapshot):
                boards.add(event.seat)
            elif isinstance(event, events.End):
                assert len(boards) == BOTS, "it did not see every board"
                return
        if now >= due:
            due = now + 1
            sock.sendall(encode(requests.Ping()))
            if boards:
                yield Reading(time.monotonic(), server.cpu_seconds(), received)
    raise ConnectionError("the match did not end")


def rates(first: Reading, last: Reading) -> tuple[float, float]:
    seconds = last.time - first.time
    return (last.cpu - first.cpu) / seconds, (last.received - first.received) / seconds / 1000


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure one match of 100 bots.")
    parser.add_argument("--level", type=int, choices=LEVELS, default=5)
    parser.add_argument("--rules", choices=RULE_SETS, default="modern")
    arguments = parser.parse_args()
    print(load_average())
    with (
        real_server("--seed=1") as server,
        socket.create_connection((server.address.host, server.address.port), 30) as sock,
    ):
        join = requests.Join("crowd", arguments.rules, watch=True)
        sock.sendall(encode(requests.Hello(VERSION, "projector")) + encode(join))
        bots = ("--room=crowd", f"--bot={arguments.level}", f"--count={BOTS}", "--games=1")
        with python("-m", "tetris_client", str(server.address), *bots):
            readings = list(watch(server, sock))
        verified = all_verify(server.stop())
    cpu, kb = rates(readings[0], readings[-1])
    windows = list(map(rates, readings, readings[WINDOW:]))
    most_cpu, most_kb = map(max, zip(*windows, strict=True))
    print(f"{BOTS} bots of level {arguments.level}, {readings[-1].time - readings[0].time:.0f} s")
    print(f"server: {cpu:.1%} of a core, and {most_cpu:.1%} in its busiest {WINDOW} s")
    print(f"to a spectator: {kb:.1f} KB/s, and {most_kb:.1f} KB/s in the busiest {WINDOW} s")
    print(f"the replay {'verifies' if verified else 'DOES NOT VERIFY'}")
    return 0 if verified and most_cpu < 0.5 and most_kb < 50 else 1


if __name__ == "__main__":
    sys.exit(main())
