"""The seats of a match that the server plays itself.

A worker chooses each move. The keys then go through the referee like anyone's, so they are logged,
stop at a pause and replay without the bot.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Final

from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.protocol.requests import Press
from tetris_core.search.placements import Target
from tetris_server.match.referee import Referee
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import Cancel, Searches, Urgency

_RETRY_SECONDS: Final = 1.0


class _Bot:
    def __init__(self, level: int, seed: int) -> None:
        self.player = BuiltIn(LEVELS[level], seed)
        self.keys = KeyScheduler(LEVELS[level].pps)
        self.search: Cancel | None = None
        self.rests_until = 0.0
        """After a search that failed or was refused."""
        self.due_tick = 0.0
        self.revision = -1
        """Until that tick, or a change of the seat's revision, it has nothing to do."""


class BotSeats:
    def __init__(
        self, match: str, referee: Referee, searches: Searches, wake: Callable[[float], None]
    ) -> None:
        """`wake` asks for a call of `run`, since a move has been chosen."""
        self._match, self._referee, self._searches, self._wake = match, referee, searches, wake
        self._bots: dict[int, _Bot] = {}

    def __bool__(self) -> bool:
        return bool(self._bots)

    def add(self, seat: int, level: int, seed: int) -> None:
        if seat not in self._bots:
            self._bots[seat] = _Bot(level, seed)
            self._searches.prepare(Urgency.MOVE)

    def run(self, now: float) -> float:
        """Call this just after the referee's `run`. Returns when a key is next due."""
        timeline, match, soonest = self._referee.timeline, self._referee.match, inf
        if now < timeline.at:
            return timeline.at
        if timeline.paused:
            return inf
        for number, bot in self._bots.items():
            if bot.revision != match.seats[number].revision or bot.due_tick <= match.tick:
                self._act(number, bot, now)
            soonest = min(soonest, bot.due_tick)
        return inf if soonest == inf else timeline.time_of(int(soonest))

    def stop(self) -> None:
        for bot in self._bots.values():
            if bot.search:
                bot.search()
        self._bots.clear()

    def _act(self, number: int, bot: _Bot, now: float) -> None:
        referee = self._referee
        seat = referee.match.seats[number]
        game, bot.revision, bot.due_tick = seat.game, seat.revision, seat.game.tick + 1
        if referee.input_states[number].queued:
            return
        if not game.active:
            bot.due_tick = inf
            return
        # The referee holds keys until their tick closes, so several in one tick need a copy.
        ahead = game
        while ahead.pieces == game.pieces and (key := bot.keys.next_key(ahead)):
            referee.submit(number, Press(key, piece=game.pieces), now)
            if bot.keys.next_tick is None or bot.keys.next_tick > game.tick:
                return
            ahead = game.copy() if ahead is game else ahead
            ahead.press(key)
        if ahead is not game:
            return
        if bot.keys.needs_target(game):
            if not bot.search and now >= bot.rests_until:
                self._ask(number, bot, now)
            bot.due_tick = inf if bot.search else bot.due_tick
        elif bot.keys.next_tick is not None:
            bot.due_tick = bot.keys.next_tick

    def _ask(self, number: int, bot: _Bot, now: float) -> None:
        asked = self._referee.match.seats[number].game.copy()

        def aim(target: Target | None, now: float) -> None:
            bot.search, bot.due_tick = None, 0
            game = self._referee.match.seats[number].game
            if target is None:
                bot.rests_until = now + _RETRY_SECONDS
            elif game.active and (game.pieces, game.well) == (asked.pieces, asked.well):
                bot.keys.aim(game, target)
            self._wake(now)

        job, owner = partial(bot.player.choose, asked), f"{self._match} {number}"
        try:
            bot.search = self._searches.submit(Urgency.MOVE, owner, job, aim)
        except Refusal:
            bot.rests_until = now + _RETRY_SECONDS
