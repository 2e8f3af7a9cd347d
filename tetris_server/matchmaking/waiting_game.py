"""The game that a player plays alone while they look for a match."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Final

from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_core.protocol.limits import DUEL_RULES, SOLO_COUNTDOWN
from tetris_server.match.context import MatchContext
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.place import Activity
from tetris_server.rooms.solo import Occasion, SoloGame

_MODE: Final = "endless"
"""It is not played against the clock, so it is still ranked after a duel has interrupted it."""


class WaitingGame(SoloGame):
    """During a duel it is set aside: it stays in the lobby, paused and with nobody in it."""

    def __init__(
        self,
        context: MatchContext,
        player: Player,
        now: float,
        *,
        is_looking: Callable[[Player], bool],
        on_left: Callable[[Player], None],
    ) -> None:
        setup = Setup.newest(DUEL_RULES, _MODE, MIN_SPEED, 1)
        super().__init__(context, setup, player, SOLO_COUNTDOWN, now, Occasion())
        self._player, self._is_looking, self._on_left = player, is_looking, on_left
        self._is_aside = False
        self.note_absence(player, now)

    @property
    def players(self) -> Collection[Player]:
        return () if self._is_aside else self._players

    @property
    def is_in_play(self) -> bool:
        return self._match.phase != "over"

    def activity_of(self, player: Player) -> Activity:
        return "looking" if self._is_looking(player) else "solo"

    def set_aside(self, now: float) -> None:
        self._is_aside = True
        self._match.set_aside(self._player.ticket, now)

    def take_up(self, now: float) -> None:
        """It goes on after a countdown, unless its player had paused it."""
        self._is_aside = False
        self.note_absence(self._player, now)
        self.come_back(self._player, now)

    def pause(self, now: float) -> None:
        self.run(now)  # This ends the wait of a game that was set aside.
        with suppress(Refusal):  # It is paused already.
            self.play(self._player, requests.Pause(), now)

    def give_up(self, now: float) -> None:
        """End a game that is set aside. Its score counts, as that of any game that is left."""
        super().leave([self._player], now)

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        if not self._is_aside:
            self._on_left(self._player)
            super().leave(players, now, to_solo=to_solo)
