"""One bot on a server: an ordinary client, whose keys a `KeyScheduler` presses.

The bot thinks on a worker thread, about a copy of its predicted game. Meanwhile the connection is
served and gravity goes on, so an answer is for a piece that may have fallen or even locked since.
"""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Final

import trio
from msgspec import Struct
from msgspec.structs import replace

from tetris_client.bots.runners.bot import Bot
from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.net.connection import Connection, now
from tetris_client.net.protocol import Disconnected, Interrupted, News
from tetris_client.net.session import Session
from tetris_core.engine.game import Game
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.player.visible_game import visible_game
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import TournamentState
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.names import printable
from tetris_core.translation import say

_SHORTEST_WAIT: Final = 0.002
_ASK_AGAIN_SECONDS: Final = 2.0
_HARMLESS_REFUSALS: Final = (ErrorCode.NO_SEAT, ErrorCode.NOT_RECORDED)


class Record(Struct, frozen=True, omit_defaults=True):
    """How one bot did in one match."""

    name: str
    place: int | None
    """In a match that goes on, 1 for a bot that is still in it, and None for one that is out."""
    pieces: int
    corrections: int
    height: int | None = None
    """In a party mode. Against a boss it is the damage dealt, and everyone's place is 1."""
    boss_beaten: bool | None = None


class OnlineBot:
    """Run `stay_connected` for as long as anything else is awaited."""

    def __init__(
        self,
        address: Address,
        name: str,
        player: Bot,
        pps: float,
        think_limiter: trio.CapacityLimiter,
        access: Access = OPEN,
        on_notice: Callable[[str], None] = lambda sentence: None,
        sees_rivals: bool = False,
    ) -> None:
        """`think_limiter` is held while it thinks. Bots that share one take turns.

        The other boards are most of the traffic, so it asks for them only if it `sees_rivals`.
        """
        hello = requests.Hello(
            VERSION, name, bot=True, boards="all" if sees_rivals else "own", keep_seat=True
        )
        self._connection = Connection(address, hello, self._receive, access=access)
        self.session = Session(self._connection.send)
        self._player = player
        self._pps = pps
        self._think_limiter = think_limiter
        self._on_notice = on_notice
        self._connected = trio.CancelScope()
        self._failure: Disconnected | None = None
        self._news = trio.Event()
        self._match: ClientMatch | None = None
        """The latest match that the bot has seen start."""
        self._shut_out = ""
        """Why it is not in the tournament that it has joined, as it last said."""
        self._earlier_corrections = 0
        """The corrections in that match, on connections that have dropped."""

    @property
    def in_room(self) -> bool:
        return self.session.room is not None and not self.session.interrupted

    async def stay_connected(self) -> None:
        """Raises Disconnected, and never returns. The bot leaves the server when it ends."""
        with self._connected:
            await self._connection.run()
        assert self._failure is not None
        raise self._failure

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._wait()

    async def join(self, request: requests.Join) -> None:
        """Enter a room. The request is sent again on each new connection."""
        session, sent_on = self.session, None
        while not self.in_room:
            if session.in_lobby and sent_on is not session.welcome:
                session.send(request)
                sent_on = session.welcome
            await self._wait()

    async def next_match(self, request: requests.Solo | requests.Ready) -> bool:
        """Ask to play, and wait for a seat in a match. Returns False if the room is lost.

        The bot asks once for each match that starts, since a start clears every ready mark. To ask
        more often could leave the bot marked ready for a match after its last.
        """
        session, asked_on, asked_at = self.session, None, 0.0
        while True:
            match, room, member = session.match, session.room, session.member
            # A bot that was watching a party mode may be given a seat in it.
            known = self._match and (self._match.id, self._match.seat)
            if match and (match.id, match.seat) != known:
                self._match, self._earlier_corrections, asked_on = match, 0, None
                if match.seat is not None:
                    return True
            if session.in_lobby and isinstance(request, requests.Ready):
                return False
            # The server also clears the mark of a bot whose link has been silent for a while.
            is_unready = room and member and not room.playing and not member.ready
            if is_unready and now() > asked_at + _ASK_AGAIN_SECONDS:
                asked_on = None
            if member and member.watching:
                asked_on = None
            elif asked_on is not session.welcome and self._knows_its_place():
                session.send(request)
                asked_on, asked_at = session.welcome, now()
            await self._wait()

    async def play(self) -> Record | None:
        """Play the match that `next_match` found, through any reconnections. Raises Forfeit.

        Returns None if the server was restarted, since that match has no result.
        """
        session = self.session
        while True:
            assert self._match
            await self._play_while_connected(self._match)
            if self._match.end:
                return self.record()
            await self.until(self._knows_its_place)
            if not session.match or session.match.id != self._match.id:
                restarted = session.welcome and session.welcome.seat_lost == "restarted"
                return None if restarted else replace(self.record(), place=None)
            self._earlier_corrections += self._match.corrections
            self._match = session.match

    def record(self) -> Record:
        """How it stands in its latest match."""
        match = self._match
        assert match and match.seat is not None
        name, corrections = match.names[match.seat], self._earlier_corrections + match.corrections
        if match.end:
            standing = match.end.result.standings[match.seat]
            record, height = (
                Record(name, standing.place, standing.pieces, corrections),
                standing.height,
            )
        else:
            status = board.status if (board := match.confirmed(match.seat)) else None
            place = None if status and status.outcome else 1
            record = Record(name, place, status.pieces if status else 0, corrections)
            height = status.height if status else 0
        if (party := match.setup.party) is None:
            return record
        is_beaten = bool(match.end and match.end.result.winners) if party.boss else None
        return replace(record, height=height, boss_beaten=is_beaten)

    def _receive(self, news: News, arrived: float) -> None:
        session = self.session
        session.receive(news, arrived)
        self._news.set()
        if isinstance(news, Interrupted):
            self._on_notice("Lost the connection to the server, and trying again for a minute.")
        if session.notice:
            self._on_notice(session.notice)
            session.notice = None
        if isinstance(news, TournamentState) and news == session.tournament:
            self._follow_tournament(news)
        self._failure = self._failure or self._find_failure()
        if self._failure:
            self._connected.cancel()

    def _follow_tournament(self, state: TournamentState) -> None:
        """A bot says why it only watches, and plays on if an arena has rested it."""
        shut = say(state.shut) if state.shut and not state.entered else ""
        if shut and shut != self._shut_out:
            self._on_notice(printable(f"{self.session.name} only watches {state.name}. {shut}"))
        self._shut_out = shut
        if state.missed and state.state == "running":
            self.session.send(requests.Rest(state.name, resting=False))

    def _find_failure(self) -> Disconnected | None:
        """A refusal stops a bot, unless it is of a keystroke or leaves it free to play."""
        if self.session.lost:
            return Disconnected(self.session.lost, self.session.lost_code)
        refusal = self.session.refusal
        if refusal and refusal.seq is None and refusal.code not in _HARMLESS_REFUSALS:
            return Disconnected(say(refusal.phrase), refusal.code)
        return None

    def _knows_its_place(self) -> bool:
        """Whether the bot is connected, and the server has said where the bot is."""
        session, room = self.session, self.session.room
        if session.interrupted:
            return False
        return bool(session.in_lobby or session.match or (room and not room.playing))

    async def _play_while_connected(self, match: ClientMatch) -> None:
        scheduler = KeyScheduler(self._pps)
        while not match.end and self.session.match is match and not self.session.interrupted:
            moment = now()
            match.update(moment)
            game = match.game
            if match.phase is not Phase.RUNNING or not game or game.over:
                self._player.rest()
                await self._wait(_seconds_to_start(match))
            elif scheduler.needs_target(game):
                await (self._think(match, scheduler) if _can_be_shown(game) else self._wait())
            elif key := scheduler.next_key(game):
                match.press(key, moment)
            elif not scheduler.needs_target(game):
                tick = scheduler.next_tick or match.tick + game.ticks_to_event()
                await self._wait(_seconds_to(match, tick))
        self._player.rest()

    async def _think(self, match: ClientMatch, scheduler: KeyScheduler) -> None:
        async with self._think_limiter:
            match.update(now())
            if not match.game or not _can_be_shown(match.game):
                return
            asked = match.game.copy()
            target = await trio.to_thread.run_sync(
                self._player.choose,
                asked,
                _rivals(match, asked),
                abandon_on_cancel=True,
                limiter=trio.CapacityLimiter(1),
            )
        match.update(now())
        if (match.game.pieces, match.game.well) == (asked.pieces, asked.well):
            scheduler.aim(match.game, target)

    async def _wait(self, seconds: float = inf) -> None:
        """Until the server says something, or until `seconds` have passed."""
        if self._news.is_set():
            self._news = trio.Event()
        with trio.move_on_after(max(seconds, _SHORTEST_WAIT)):
            await self._news.wait()


def _can_be_shown(game: Game) -> bool:
    """A prediction that has run far ahead of the server is short of previews."""
    return game.active and len(game.previews) == game.rules.previews


def _rivals(match: ClientMatch, own: Game) -> list[Game]:
    """The opponents who are still in, as the server last showed them."""
    assert match.seat is not None
    side_of, rivals = match.setup.side_of, []
    for seat in range(match.setup.seats):
        board = match.confirmed(seat)
        if board and board.status.piece and side_of(seat) != side_of(match.seat):
            lock = board.status.last_lock
            combo = lock.combo + 1 if lock and lock.cleared else 0
            with suppress(ValueError):  # A server may show a board that could not be played on.
                rivals.append(visible_game(own, board.well, board.status, combo))
    return rivals


def _seconds_to(match: ClientMatch, tick: int) -> float:
    return match.timeline.time_of(tick) - match.time if match.timeline else inf


def _seconds_to_start(match: ClientMatch) -> float:
    counting_down = match.timeline if match.phase is Phase.COUNTDOWN else None
    return counting_down.at - match.time if counting_down else inf
