"""Bots that go to a server together, find their seats, and play match after match."""

import secrets
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Final

import trio
from msgspec.structs import replace

from tetris_client.bots.bot import Bot, CannotStart, Conditions, Forfeit
from tetris_client.bots.online import OnlineBot, Record
from tetris_client.bots.spec import BotSpec, LevelSpec, check_rules
from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.protocol import Disconnected
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import events, requests

MEETING_ROOM: Final = "Bots"
"""Where bots go if nobody is waiting. It has one name, so that bots started apart meet."""
_SWITCH_SECONDS: Final = 0.0005
"""How long a thinking thread may keep the connections' thread waiting. Python's own is 5 ms."""

Trouble = Disconnected | Forfeit | CannotStart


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


@contextmanager
def started(
    specs: Sequence[BotSpec], conditions: Conditions
) -> Iterator[list[tuple[BotSpec, Bot]]]:
    """Each entrant with its running player. Raises `CannotStart`."""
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
        on_trouble: Callable[[OnlineBot, Trouble], None],
    ) -> None:
        self._plan = plan
        self._on_record = on_record
        self._on_trouble = on_trouble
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
            ): spec
            for spec, player in players
        }
        self._room = plan.room
        self._unseated = set(self.bots)
        self._all_seated = trio.Event()
        self._everyone = trio.CancelScope()
        self.stopped = False
        """Whether `stop` was called, or SIGINT or SIGTERM came."""

    def stop(self) -> None:
        """Leave now. Matches in progress are recorded as they stand."""
        self.stopped = True
        self._everyone.cancel()

    async def run(self) -> None:
        """Until each bot has played its games or met trouble. Run it on the main thread."""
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
                except (Disconnected, Forfeit, CannotStart) as trouble:
                    self._on_trouble(bot, trouble)
                    if self._unseated:  # The others would wait for it for ever.
                        self._everyone.cancel()
                nursery.cancel_scope.cancel()

            nursery.start_soon(attempt, bot.listen)
            nursery.start_soon(attempt, lambda: self._take_part(bot))

    async def _take_part(self, bot: OnlineBot) -> None:
        plan = self._plan
        await self._sit_down(bot)
        request = requests.Solo(plan.rules, plan.mode) if plan.solo else requests.Ready()
        for _ in count() if plan.games is None else range(plan.games):
            match = await bot.next_match(request)
            try:
                await bot.play(match)
            except Forfeit:
                self._on_record(replace(bot.record(match), place=None))
                raise
            except trio.Cancelled:
                self._on_record(bot.record(match))
                raise
            self._on_record(bot.record(match))

    async def _sit_down(self, bot: OnlineBot) -> None:
        session, rules = bot.session, self._plan.rules
        await bot.until(lambda: session.lobby.online)
        if not self._plan.solo:
            self._room = self._room or _waiting_room(session.lobby, rules)
            session.send(requests.Join(self._room, rules, password=self._plan.password))
            await bot.until(lambda: session.room)
        rules = session.room.rules if session.room else rules
        if rules in RULE_SETS:
            check_rules(self.bots[bot], RULE_SETS[rules])
        self._unseated.remove(bot)
        if not self._unseated:
            self._all_seated.set()
        await self._all_seated.wait()


def _waiting_room(lobby: events.LobbyState, rules: str) -> str:
    """An open room with a free seat and no match, under these rules if there is one."""
    free = [room for room in lobby.rooms if room.players < room.seats]
    waiting = [room for room in free if not room.playing and not room.locked]
    return min(waiting, key=lambda room: room.rules != rules).name if waiting else MEETING_ROOM
