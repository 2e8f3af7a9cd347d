"""A game that one player plays alone. Nobody else can find it."""

from collections.abc import Collection

from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_server.match.context import MatchContext
from tetris_server.match.live_match import LiveMatch
from tetris_server.players.player import Player


class SoloGame:
    """It lasts until its player leaves or starts another, so its result outlives a reconnection."""

    def __init__(
        self, context: MatchContext, setup: Setup, player: Player, countdown: float, now: float
    ) -> None:
        self.players = (player,)
        self._match = LiveMatch(context, setup, self.players, now, countdown=countdown)
        self._match.admit(player, now)

    @property
    def live(self) -> LiveMatch | None:
        return None if self._match.result else self._match

    @property
    def busy(self) -> bool:
        return self.live is not None

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        self._match.play(player, message, now)

    def come_back(self, player: Player, now: float) -> None:
        self._match.readmit(player, now)

    def note_absence(self, player: Player, now: float) -> None:
        if self.live:
            self.live.wait_if_away(now)

    def leave(self, players: Collection[Player], why: ForfeitReason, now: float) -> None:
        for player in players:
            self._match.leave(player, why, now)

    def is_due(self, now: float) -> bool:
        return now >= self._match.referee.due or now >= self._match.idle_until

    def run(self, now: float) -> None:
        self._match.run(now)

    def stop(self, now: float) -> None:
        self._match.stop(now)
