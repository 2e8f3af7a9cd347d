"""One ranked match between two who were looking for one. It has no room, so nobody can find it.

    calling --both press a key--> playing --the result is announced--> over
    calling --one leaves or is away, or the time is up--> called off

A duel that is called off has no result and no replay.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Final

from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_core.protocol.limits import DUEL_RULES
from tetris_server.match.context import MatchContext
from tetris_server.match.messages import Decided, MatchPlan
from tetris_server.players.mentions import Mentions
from tetris_server.players.player import Player
from tetris_server.rooms.lineup import competitor
from tetris_server.rooms.place import Activity, Place
from tetris_server.rooms.private_match import PrivateMatch
from tetris_server.season.rule import FOUND_DUELS

FIRST_KEY_SECONDS: Final = 10.0
"""How long after the countdown each has to show that they are there."""


class Duel(PrivateMatch):
    def __init__(
        self,
        context: MatchContext,
        pair: tuple[Player, Player],
        aside: Mapping[Player, Place],
        now: float,
        *,
        on_begun: Callable[[Player, Player], None],
        on_called_off: Callable[["Duel", Collection[Player]], None],
        on_left: Callable[[Player, float], None],
    ) -> None:
        """`aside` has the games that were interrupted. `on_called_off` is given who is to blame."""
        self._aside = aside
        self._archive, countdown = context.archive, context.timings.countdown
        self._on_begun, self._on_called_off, self._on_left = on_begun, on_called_off, on_left
        setup = Setup.newest(DUEL_RULES, "endless", MIN_SPEED, 2)
        plan = MatchPlan(setup, tuple(map(competitor, pair)), countdown, room=FOUND_DUELS)
        super().__init__(context, plan, pair, now)
        self._awaited = list(pair)
        """Those who have yet to press a key."""
        self._patience = countdown + FIRST_KEY_SECONDS
        self._deadline = now + self._patience

    @property
    def is_calling(self) -> bool:
        return bool(self._awaited) and self._is_in_play

    @property
    def _is_in_play(self) -> bool:
        return self.live is not None and self.live.phase != "over"

    def activity_of(self, player: Player) -> Activity:
        return "duel"

    def can_spare(self, player: Player) -> bool:
        return not self._is_in_play

    def show(self, now: float) -> None:
        for player in self._players:
            self._match.admit(player.ticket, player.person.id, now)

    def call_off(self, blamed: Collection[Player]) -> None:
        self.live = None
        for player in self._players:
            self._match.dismiss(player.ticket)
        self._archive.discard(self._match.id)
        self._on_called_off(self, blamed)

    def note_absence(self, player: Player, now: float) -> None:
        if self.is_calling and player.away:
            self.call_off([player])
        else:
            super().note_absence(player, now)

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        for game in filter(None, map(self._aside.get, self._players)):
            game.forget(ids, mentions)  # It ends when its player is put out, and is then stored.
        # Forgetting writes the replay, and a duel that was called off must have none.
        if self.live or self._match.phase == "over":
            self._match.forget(ids, mentions)

    def note_removal(self, players: Collection[Player]) -> None:
        for player in players:
            self._match.note_removal(player.ticket)

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        if self.is_calling:
            self.call_off(players)
        for player in players:
            self._match.forfeit(player.ticket, "left", now)
            self._match.dismiss(player.ticket)
            self._players.remove(player)
            self._on_left(player, now)
        if self.deserted:
            self.run(now)  # Nothing runs the match once its players have gone.

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        if not (live := self.live) or message.match not in (None, live.id):
            return
        live.play(player.ticket, message, now)
        if isinstance(message, requests.Press) and player in self._awaited:
            self._awaited.remove(player)
            if not self._awaited:
                self._on_begun(*self._players)

    def is_due(self, now: float) -> bool:
        return not self.live or now >= self.live.due

    def run(self, now: float) -> None:
        if not (live := self.live):
            return
        event = live.run(now)
        if isinstance(event, Decided):
            event = live.store(now)
        if event:
            self.live = None
        elif self.is_calling and live.phase == "paused":
            self._deadline = now + self._patience
        elif self.is_calling and now >= self._deadline:
            self.call_off(self._awaited)

    def shift(self, seconds: float, now: float) -> None:
        super().shift(seconds, now)
        self._deadline += seconds

    def stop(self, now: float) -> None:
        if self.is_calling:
            self.call_off(())
        super().stop(now)
