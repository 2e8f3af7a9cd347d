"""Children with phones, as the server meets them: a real session each, over a WebSocket."""

import time

from benchmarks.support.crowd_sockets import WebSocket
from tetris_client.net.address import Address
from tetris_client.net.client_match import Phase
from tetris_client.net.session import Session
from tetris_core.engine.result import Result
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.protocol import requests
from tetris_core.protocol.framing import Unknown
from tetris_core.protocol.limits import VERSION

_PING_SECONDS = 0.5


class Phone:
    def __init__(self, address: Address, name: str) -> None:
        self.link = WebSocket(address, None, reads_snapshots=True)
        self.session = Session(self.link.send)
        self._ping_at = 0.0
        hello = requests.Hello(VERSION, name, identify=True, understands=(requests.RULE_DATA,))
        self.link.send(hello, requests.Identify(f"the token of {name:>8}"))

    def read(self) -> None:
        for event in self.link.events():
            if not isinstance(event, Unknown):
                self.session.receive(event, time.monotonic())
        assert not self.session.lost, self.session.lost

    def act(self, now: float) -> None:
        if now >= self._ping_at:
            self._ping_at = now + _PING_SECONDS
            self.link.send(requests.Ping(now))


class Fighter(Phone):
    """Plays a bot again and again, about as well as the bot does."""

    def __init__(self, address: Address, number: int, level: int) -> None:
        super().__init__(address, f"Fighter {number}")
        self.level, self._player = level, BuiltIn(LEVELS[level], 1000 + number)
        self.results: dict[str, Result] = {}
        self.plays_on = True
        self._begin()

    def _begin(self) -> None:
        self._keys = KeyScheduler(LEVELS[self.level].pps)
        self.link.send(requests.PlayBot(self.level))

    def act(self, now: float) -> None:
        super().act(now)
        if not (match := self.session.match) or match.id in self.results:
            return
        if match.end:
            self.results[match.id] = match.end.result
            if self.plays_on:
                self._begin()
            return
        match.update(now)
        if match.phase is not Phase.RUNNING or not (game := match.game):
            return
        if self._keys.needs_target(game) and len(game.previews) == game.rules.previews:
            self._keys.aim(game, self._player.choose(game))
        while match.game and (key := self._keys.next_key(match.game)):
            match.press(key, now)


class Practiser(Phone):
    """Asks for a hint for every piece, looks at it, and follows it."""

    def __init__(self, address: Address, number: int, seconds_a_piece: float) -> None:
        super().__init__(address, f"Practiser {number}")
        self.waits: list[float] = []
        """For each hint."""
        self._every = seconds_a_piece
        self._ask_at = time.monotonic() + 2 + seconds_a_piece * (number * 0.618 % 1)
        self._asked_at: float | None = None
        self._piece = self._seq = 0
        self.link.send(requests.Practise())

    def act(self, now: float) -> None:
        super().act(now)
        if not (state := self.session.practice) or state.status.pieces < self._piece:
            return
        if self._asked_at is None and now >= self._ask_at:
            self._asked_at, self._ask_at = now, now + self._every
            self.link.send(requests.UseTool("hint"))
        elif self._asked_at is not None and state.keys:
            self.waits.append(now - self._asked_at)
            self._asked_at, self._piece = None, self._piece + 1
            for step in state.keys:
                self._seq += 1
                self.link.send(requests.Press(step.key, self._seq, match=state.board))
