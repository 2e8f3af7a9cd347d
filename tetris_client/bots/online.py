"""One bot on a server: an ordinary client, whose keys a pilot presses.

It thinks on a worker thread, about a copy of its predicted game. Meanwhile the connection is served
and gravity goes on, so an answer is for a piece that may have fallen or even locked since.
"""

from collections.abc import Callable
from math import inf
from typing import Final

import trio
from msgspec import Struct

from tetris_client.bots.bot import Bot
from tetris_client.bots.key_scheduler import KeyScheduler
from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.net.connection import Connection, now
from tetris_client.net.protocol import Disconnected, Interrupted, News
from tetris_client.net.session import Session
from tetris_core.engine.game import Game
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.names import printable

_SHORTEST_WAIT: Final = 0.002


class Record(Struct, frozen=True):
    """How one bot did in one match."""

    name: str
    place: int | None
    """In a match that goes on, 1 for a bot that is still in it, and None for one that is out."""
    pieces: int
    corrections: int


class OnlineBot:
    """Run `listen` for as long as anything else is awaited."""

    def __init__(
        self,
        address: Address,
        name: str,
        player: Bot,
        pps: float,
        think_limiter: trio.CapacityLimiter,
        access: Access = OPEN,
    ) -> None:
        """`think_limiter` is held while it thinks. Bots that share one take turns."""
        self._connection = Connection(
            address, requests.Hello(VERSION, name, True, "own"), self._receive, access=access
        )
        self.session = Session(self._connection.send)
        self._player = player
        self._pps = pps
        self._think_limiter = think_limiter
        self._listening = trio.CancelScope()
        self._failure: Disconnected | None = None
        self._news = trio.Event()
        self._latest: ClientMatch | None = None

    async def listen(self) -> None:
        """Raises Disconnected, and never returns."""
        with self._listening:
            await self._connection.run()
        assert self._failure is not None
        raise self._failure

    def _receive(self, news: News, arrived: float) -> None:
        self.session.receive(news, arrived)
        self._news.set()
        if isinstance(news, Interrupted):
            self.session.lose(news.message)
        self._failure = self._failure or self._trouble()
        if self._failure:
            self._listening.cancel()

    def _trouble(self) -> Disconnected | None:
        """A refusal stops a bot, unless it is of a keystroke or leaves it free to play."""
        if self.session.lost:
            return Disconnected(self.session.lost, self.session.lost_code)
        refusal = self.session.refusal
        if (
            refusal
            and refusal.seq is None
            and refusal.code not in (ErrorCode.NO_SEAT, ErrorCode.NOT_RECORDED)
        ):
            return Disconnected(printable(refusal.message[:300]), refusal.code)
        return None

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._wait()

    async def next_match(self, request: requests.Solo | requests.Ready) -> ClientMatch:
        """Ask to play, and wait for a match in which it has a seat.

        It asks once for each match that it sees start, since that clears every ready mark. To ask
        more often could leave it marked ready for a match after its last.
        """
        asked = False
        while True:
            match, member = self.session.match, self.session.member
            if match and match is not self._latest:
                self._latest, asked = match, False
                if match.seat is not None:
                    return match
            if member and member.watching:
                asked = False
            elif not asked:
                self.session.send(request)
                asked = True
            await self._wait()

    async def play(self, match: ClientMatch) -> None:
        """Until the match ends. Raises Forfeit."""
        scheduler = KeyScheduler(self._pps)
        while True:
            moment = now()
            match.update(moment)
            game = match.game
            if match.phase is not Phase.RUNNING or not game or game.over:
                self._player.rest()
                if match.end:
                    return
                await self._wait(_seconds_to_start(match))
            elif scheduler.needs_target(game):
                await (self._think(match, scheduler) if _can_be_shown(game) else self._wait())
            elif key := scheduler.next_key(game):
                match.press(key, moment)
            elif not scheduler.needs_target(game):
                tick = scheduler.next_tick or match.tick + game.ticks_to_event()
                await self._wait(_seconds_to(match, tick))

    def record(self, match: ClientMatch) -> Record:
        assert match.seat is not None
        name = match.names[match.seat]
        if match.end:
            standing = match.end.result.standings[match.seat]
            return Record(name, standing.place, standing.pieces, match.corrections)
        board = match.confirmed(match.seat)
        place = None if board and board.status.outcome else 1
        return Record(name, place, board.status.pieces if board else 0, match.corrections)

    async def _think(self, match: ClientMatch, scheduler: KeyScheduler) -> None:
        async with self._think_limiter:
            match.update(now())
            if not match.game or not _can_be_shown(match.game):
                return
            asked = match.game.copy()
            target = await trio.to_thread.run_sync(
                self._player.choose, asked, abandon_on_cancel=True, limiter=trio.CapacityLimiter(1)
            )
        match.update(now())
        if (match.game.pieces, match.game.well) == (asked.pieces, asked.well):
            scheduler.aim(match.game, target)

    async def _wait(self, seconds: float = inf) -> None:
        """Until the server says something, or for so long."""
        if self._news.is_set():
            self._news = trio.Event()
        with trio.move_on_after(max(seconds, _SHORTEST_WAIT)):
            await self._news.wait()


def _can_be_shown(game: Game) -> bool:
    """A prediction that has run far ahead of the server is short of previews."""
    return game.active and len(game.previews) == game.rules.previews


def _seconds_to(match: ClientMatch, tick: int) -> float:
    return match.timeline.time_of(tick) - match.time if match.timeline else inf


def _seconds_to_start(match: ClientMatch) -> float:
    counting_down = match.timeline if match.phase is Phase.COUNTDOWN else None
    return counting_down.at - match.time if counting_down else inf
