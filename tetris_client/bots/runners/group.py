"""Bots that go to a server together, find their seats, and play match after match."""

import secrets
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Final

import trio
from msgspec.structs import replace

from tetris_client.bots.runners.bot import Bot, CannotStart, Conditions, Forfeit
from tetris_client.bots.runners.online import OnlineBot, Record
from tetris_client.bots.runners.spec import BotSpec, LevelSpec, PythonSpec, check_rules
from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.protocol import Disconnected
from tetris_client.net.validation import room_setup
from tetris_core.engine.rules import rule_set
from tetris_core.protocol import events, requests
from tetris_core.protocol.unknown_rules import lacking_for_room

MEETING_ROOM: Final = "Bots"
"""Where bots go if nobody is waiting. It has one name, so that bots started apart meet."""
_SWITCH_SECONDS: Final = 0.0005
"""How long a thinking thread may keep the connections' thread waiting. Python's own is 5 ms."""
_POLL_SECONDS: Final = 0.05

BotFailure = Disconnected | Forfeit | CannotStart


@dataclass(frozen=True, slots=True)
class Plan:
    address: Address
    rules: str = "classic"
    mode: str = "endless"
    solo: bool = False
    room: str | None = None
    """With neither this nor `solo`, they join whoever waits."""
    games: int | None = None
    name: str | None = None
    pps: float | None = None
    password: str = ""
    """The room's."""
    access: Access = OPEN
    invitation: str = ""
    """From the welcome of the player who brought the bots."""


@contextmanager
def started(
    specs: Sequence[BotSpec], conditions: Conditions
) -> Iterator[list[tuple[BotSpec, Bot]]]:
    """Each bot's spec with its running player. Raises `CannotStart`."""
    with ExitStack() as running:
        players = []
        for spec in specs:
            player = spec.start(secrets.randbits(64), conditions)
            players.append((spec, running.enter_context(closing(player))))
        yield players


class BotGroup:
    def __init__(
        self,
        plan: Plan,
        players: Sequence[tuple[BotSpec, Bot]],
        on_record: Callable[[Record], None],
        on_failure: Callable[[OnlineBot, BotFailure], None],
        on_notice: Callable[[str], None] = lambda sentence: None,
    ) -> None:
        self._plan = plan
        self._on_record = on_record
        self._on_failure = on_failure
        # Built-in players think in this process. More than one at a time would be no faster, and
        # would crowd out the thread that serves the connections.
        shared = trio.CapacityLimiter(1)
        self.bots = {
            OnlineBot(
                plan.address,
                plan.name or spec.name,
                player,
                plan.pps or spec.pps,
                shared if isinstance(spec, LevelSpec) else trio.CapacityLimiter(1),
                plan.access,
                on_notice,
                sees_rivals=isinstance(spec, PythonSpec),
            ): spec
            for spec, player in players
        }
        self._join = requests.Join(
            plan.room, plan.rules, password=plan.password, invitation=plan.invitation
        )
        self._arriving = set(self.bots)
        """The bots that have yet to take their first seat."""
        self._running = set(self.bots)
        self._everyone = trio.CancelScope()
        self.stopped = False
        """Whether `stop` was called, or SIGINT or SIGTERM came."""

    def stop(self) -> None:
        """Leave now. Matches in progress are recorded as they stand."""
        self.stopped = True
        self._everyone.cancel()

    async def run(self) -> None:
        """Until each bot has played its games or failed. Run it on the main thread."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals, self._everyone:
            async with trio.open_nursery() as watching:
                watching.start_soon(self._stop_on, signals)
                async with trio.open_nursery() as playing:
                    for bot in self.bots:
                        playing.start_soon(self._run_one, bot)
                watching.cancel_scope.cancel()

    async def _stop_on(self, signals: AsyncIterator[int]) -> None:
        await anext(signals)
        self.stop()

    async def _run_one(self, bot: OnlineBot) -> None:
        async with trio.open_nursery() as nursery:

            async def attempt(job: Callable[[], Awaitable[None]]) -> None:
                try:
                    await job()
                except (Disconnected, Forfeit, CannotStart) as failure:
                    self._on_failure(bot, failure)
                    if self._arriving:  # A group starts whole or not at all.
                        self._everyone.cancel()
                self._running.discard(bot)
                nursery.cancel_scope.cancel()

            nursery.start_soon(attempt, bot.stay_connected)
            nursery.start_soon(attempt, lambda: self._play_games(bot))

    async def _play_games(self, bot: OnlineBot) -> None:
        plan, played = self._plan, 0
        request = requests.Solo(plan.rules, plan.mode) if plan.solo else requests.Ready()
        await self._take_seat(bot)
        while played != plan.games:
            if not await bot.next_match(request):
                await self._take_seat(bot)
                continue
            self._remember_room(bot)
            try:
                record = await bot.play()
            except Forfeit:
                self._on_record(replace(bot.record(), place=None))
                raise
            except trio.Cancelled:
                self._on_record(bot.record())
                raise
            if record:
                self._on_record(record)
                played += 1

    async def _take_seat(self, bot: OnlineBot) -> None:
        """A bot waits for the whole group, or the first two would start without the rest."""
        session, plan = bot.session, self._plan
        await bot.until(lambda: session.in_lobby or bot.in_room)
        if not plan.solo:
            room = self._join.room or _waiting_room(session.lobby, plan.rules)
            self._join = replace(self._join, room=room)
            await bot.join(self._join)
            self._remember_room(bot)
        rules = room_setup(session.room).rule_set if session.room else rule_set(plan.rules)
        check_rules(self.bots[bot], rules)
        self._arriving.discard(bot)
        while self._arriving or not (plan.solo or self._all_in_room(bot)):
            await trio.sleep(_POLL_SECONDS)

    def _all_in_room(self, asker: OnlineBot) -> bool:
        # One that has lost the room again must go on and join it, not wait for itself.
        return not asker.in_room or all(bot.in_room for bot in self._running)

    def _remember_room(self, bot: OnlineBot) -> None:
        """If the room has to be made again after a restart, it is made as it was."""
        if room := bot.session.room:
            name = room.name if self._join.room and not room.tournament else self._join.room
            self._join = replace(
                self._join, room=name, rules=room.rules, speed=room.speed, seats=room.seats
            )


def _waiting_room(lobby: events.LobbyState, rules: str) -> str:
    """An open, playable room with a free seat and no match, under these rules if there is one."""
    free = [room for room in lobby.rooms if room.players < room.seats and not room.tournament]
    waiting = [room for room in free if not (room.playing or room.locked or lacking_for_room(room))]
    return min(waiting, key=lambda room: room.rules != rules).name if waiting else MEETING_ROOM
