"""Hundreds of players in one thread. They send what real clients send, from a fixed script.

Each identifies itself, sees both boards, pings twice a second, stamps its keys a little ahead, and
asks for a rematch when its match ends. It skips over snapshots without decoding them, so it does
not use `ClientProtocol`, which would make the crowd cost more than the server that it loads.
"""

import heapq
import random
import selectors
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import Final

from benchmarks.support.crowd_sockets import FrameSocket
from tetris_client.net.address import Address
from tetris_core.engine.keys import Key
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.timeline import Timeline
from tetris_server.net.descriptors import raise_limit

KEYS_PER_SECOND: Final = 5
PINGS_PER_SECOND: Final = 2

_LEAD: Final = 0.03

Connect = Callable[[Address], FrameSocket]


def plain(address: Address) -> FrameSocket:
    return FrameSocket(address, None)


class ScriptedClient:
    """One of the crowd. A relay answers nothing, so there it plays from the start."""

    def __init__(self, link: FrameSocket, number: int, keys: Sequence[Key], relayed: bool) -> None:
        self.link, self.number = link, number
        self.timeline = Timeline(0, time.monotonic()) if relayed else None
        self.presses = self.matches = 0
        self.pings = list[float]()
        """Each round trip, as a client shows it."""
        self._keys, self._relayed, self._send = keys, relayed, link.send
        self._played = self._pieces = 0
        self._offset = 0.0
        self._send(
            requests.Hello(VERSION, f"player {number}", identify=True),
            requests.Identify(f"the token of {number:>8}"),
            requests.Ping(time.monotonic()),
            *self._entry(),
        )

    def _entry(self) -> list[requests.Request]:
        return [requests.Join(f"room {self.number // 2}", "modern", seats=2), requests.Ready()]

    def _next_key(self) -> Key:
        return self._keys[self._played % len(self._keys)]

    def ping(self, now: float) -> None:
        self._send(requests.Ping(now))

    def press(self, now: float) -> None:
        if self.timeline and now + self._offset >= self.timeline.at:
            key = self._next_key()
            self._played += 1
            self.presses += 1
            tick = self.timeline.tick_at(now + self._offset + _LEAD)
            self._send(requests.Press(key, self._played, tick, self._pieces))
            self._pieces += key == "drop"

    def read(self) -> None:
        if self._relayed:
            self.link.read()
        else:
            for event in self.link.events():
                self._receive(event)

    def _receive(self, event: object) -> None:
        if isinstance(event, events.Pong):
            self._offset = event.time - event.stamp
            self.pings.append(time.monotonic() - event.stamp - event.held)
        elif isinstance(event, events.Clock):
            self.timeline = event.timeline
        elif isinstance(event, events.End):
            self.timeline, self._played, self._pieces = None, 0, 0
            self.matches += 1
            self._send(requests.Ready())
        elif isinstance(event, events.Error) and event.code != ErrorCode.TOO_EARLY:
            raise ConnectionError(event.message)


class Crowd:
    def __init__(
        self,
        address: Address,
        size: int,
        keys: Sequence[Key],
        relayed: bool,
        connect: Connect = plain,
        kind: type[ScriptedClient] = ScriptedClient,
    ) -> None:
        raise_limit(size)
        self.clients = list[ScriptedClient]()
        self._selector = selectors.DefaultSelector()
        self._due: list[tuple[float, int, ScriptedClient, bool]] = []
        self._order = count()
        chance = random.Random(1)
        for number in range(size):
            self.clients.append(client := kind(connect(address), number, keys, relayed))
            self._selector.register(client.link.socket, selectors.EVENT_READ, client)
            for is_key in (True, False):
                at = time.monotonic() + chance.random()
                heapq.heappush(self._due, (at, next(self._order), client, is_key))
            self.run(0.002)

    @property
    def presses(self) -> int:
        return sum(client.presses for client in self.clients)

    def run(self, seconds: float) -> None:
        end, due = time.monotonic() + seconds, self._due
        while (now := time.monotonic()) < end:
            while due[0][0] <= now:
                at, _, client, is_key = due[0]
                (client.press if is_key else client.ping)(now)
                at += 1 / (KEYS_PER_SECOND if is_key else PINGS_PER_SECOND)
                heapq.heapreplace(due, (at, next(self._order), client, is_key))
            for ready, _ in self._selector.select(min(due[0][0], end) - now):
                ready.data.read()

    def close(self) -> None:
        self._selector.close()
        for client in self.clients:
            client.link.socket.close()
