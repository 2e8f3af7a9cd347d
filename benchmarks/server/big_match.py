"""What one match of 100 bots costs the server, and a client that sees every board.

    python -m benchmarks.server.big_match [--level N] [--rules R]

The exit status is 1 if, in its busiest 5 seconds, the server uses half a core or sends that client
50 KB a second; or if the replay does not verify.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple

import trio

from testbed.processes import Server, all_verify, load_average, python, real_server
from tetris_client.net.connection import Connection
from tetris_client.net.protocol import Disconnected, Interrupted, News
from tetris_core.engine.rules import RULE_SETS
from tetris_core.player.levels import LEVELS
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.requests import Hello

BOTS = 100
WINDOW = 5
_LONGEST = 15 * 60


class Reading(NamedTuple):
    time: float
    cpu: float
    received: int


class Spectator:
    """It sees every board, and notes once a second what the match has cost so far."""

    def __init__(self, server: Server, rules: str) -> None:
        self.readings: list[Reading] = []
        self._server, self._rules = server, rules
        self._connection = Connection(server.address, Hello(VERSION, "projector"), self._receive)
        self._received = 0
        self._boards: set[int] = set()
        self._joined, self._ended = trio.Event(), trio.Event()

    async def watch(self, bots: Sequence[str]) -> None:
        with trio.fail_after(_LONGEST):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._connection.run)
                await self._joined.wait()
                with python("-m", "tetris_client", str(self._server.address), *bots):
                    while not self._ended.is_set():
                        if self._boards:
                            cpu = self._server.cpu_seconds()
                            self.readings.append(Reading(time.monotonic(), cpu, self._received))
                        await trio.sleep(1)
                nursery.cancel_scope.cancel()
        assert len(self._boards) == BOTS, "it did not see every board"

    def _receive(self, news: News, arrived: float) -> None:
        if isinstance(news, Interrupted | Disconnected):
            raise ConnectionError(news)
        self._received += len(encode(news))  # The same bytes as the server's frame.
        if isinstance(news, events.Welcome):
            self._connection.send(requests.Join("crowd", self._rules, watch=True))
        elif isinstance(news, events.RoomState):
            self._joined.set()
        elif isinstance(news, events.Snapshot):
            self._boards.add(news.seat)
        elif isinstance(news, events.End):
            self._ended.set()


def rates(first: Reading, last: Reading) -> tuple[float, float]:
    seconds = last.time - first.time
    return (last.cpu - first.cpu) / seconds, (last.received - first.received) / seconds / 1000


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure one match of 100 bots.")
    parser.add_argument("--level", type=int, choices=LEVELS, default=5)
    parser.add_argument("--rules", choices=RULE_SETS, default="modern")
    arguments = parser.parse_args()
    print(load_average())
    with real_server("--seed=1") as server:
        spectator = Spectator(server, arguments.rules)
        bots = ("--room=crowd", f"--bot={arguments.level}", f"--count={BOTS}", "--games=1")
        trio.run(spectator.watch, bots)
        readings = spectator.readings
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
