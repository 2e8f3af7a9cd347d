"""A game that one player plays alone. Nobody else can find it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from tetris_core.engine.setup import Setup
from tetris_server.match.context import MatchContext
from tetris_server.match.messages import ChallengeTry, Decided, MatchPlan
from tetris_server.players.player import Player
from tetris_server.rooms.lineup import competitor
from tetris_server.rooms.place import Activity
from tetris_server.rooms.private_match import PrivateMatch


class Occasion(NamedTuple):
    """The tournament or challenge that a game is played for, or the room that it is played in."""

    tournament: str = ""
    ranked: bool = True
    locked: bool = False
    on_decided: Callable[["SoloGame", Decided, float], None] | None = None
    """What this saves is stored in one transaction with the result."""
    in_room: bool = False
    challenge: ChallengeTry | None = None
    listed_under: str = ""
    """What the organiser's results have in the place of a room's name."""


class SoloGame(PrivateMatch):
    """A game lasts until its player leaves or starts another, so a result outlives a lost link."""

    def __init__(
        self,
        context: MatchContext,
        setup: Setup,
        player: Player,
        countdown: float,
        now: float,
        occasion: Occasion,
    ) -> None:
        self._on_decided = occasion.on_decided
        plan = MatchPlan(
            setup, (competitor(player),), min(countdown, context.timings.countdown),
            occasion.ranked, tournament=occasion.tournament, locked=occasion.locked,
            in_room=occasion.in_room, challenge=occasion.challenge, room=occasion.listed_under,
        )  # fmt: skip
        super().__init__(context, plan, [player], now)
        self.match = self._match.id
        self._match.admit(player.ticket, player.person.id, now)

    def activity_of(self, player: Player) -> Activity:
        return "solo"

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        for player in players:
            self._match.forfeit(player.ticket, "restarted" if to_solo else "left", now)
            self.run(now)  # Nothing runs the game once its player has gone.
            self._match.dismiss(player.ticket)
            self._players.remove(player)

    def is_due(self, now: float) -> bool:
        return now >= self._match.due

    def run(self, now: float) -> None:
        event = self._match.run(now)
        if isinstance(event, Decided):
            if self._on_decided:
                self._on_decided(self, event, now)
            event = self._match.store(now)
        if event:
            self.live = None
