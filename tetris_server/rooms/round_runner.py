"""A room's rounds: starting each match, following it, and adding its result to the score.

    idle --start--> live --Decided--> scored and being stored --Announced--> idle

`Schedule` says when a round is due and who plays in it.
"""

from math import inf

from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.match.context import MatchContext
from tetris_server.match.handle import MatchHandle, start_match
from tetris_server.match.messages import Announced, Decided, MatchEvent, MatchPlan
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.lineup import Lineup, competitor
from tetris_server.rooms.room_events import Scored
from tetris_server.rooms.room_parts import RoomParts


class RoundRunner:
    def __init__(self, room: RoomParts, context: MatchContext) -> None:
        self.live: MatchHandle | None = None
        self.latest: MatchHandle | None = None
        """The live match or else the last one, which whoever reconnects is shown."""
        self.competing: list[Player] = []
        """Those who have a seat in the live match, and have not left."""
        self.competitors: frozenset[str] = frozenset()
        """The ids of all who began the latest match."""
        self.check_start_at: float | None = None
        """When to ask the schedule next. None if only a change in the room can start a round."""
        self._room, self._context = room, context
        self._anyone_may_pause = False
        self._unshown: set[Player] = set()
        """Those who were here when the latest match started, and have yet to be sent it."""

    @property
    def latest_round(self) -> str | None:
        """The match in play, or else the last one that is part of the score."""
        rounds = self._room.schedule.rounds
        return self.live.id if self.live else rounds[-1].match if rounds else None

    def start(self, lineup: Lineup, now: float, *, by_hand: bool = False) -> None:
        room, settings, players = self._room, self._room.settings, [it.player for it in lineup]
        room.schedule.start(room.members, lineup, settings, by_hand=by_hand)
        for member in room.members:
            member.ready, member.team = False, lineup.get(member, member.team)
        plan = MatchPlan(
            settings.setup_for(list(lineup)), tuple(map(competitor, players)),
            self._context.timings.countdown, settings.ranked, settings.pauses, room.name,
            room.tournament or "", locked=bool(settings.password),
        )  # fmt: skip
        self.live = self.latest = start_match(self._context, plan, now)
        self.competing, self._anyone_may_pause = players, len(players) == 2
        self.competitors = frozenset(player.person.id for player in players)
        self._unshown = set(room.members.by_player)
        room.note_change()
        room.news.hurry(players)

    def show_if_new(self, player: Player, now: float) -> None:
        """A member is sent a new match only after the room's state that announces it."""
        if self.latest and player in self._unshown:
            self._unshown.remove(player)
            self.latest.admit(player.ticket, player.person.id, now)

    def drop(self, player: Player, now: float) -> None:
        """A member is leaving the room, and forfeits any game that they have in play."""
        if self.latest:
            self.latest.forfeit(player.ticket, "left", now)
            self.latest.dismiss(player.ticket)
        self._unshown.discard(player)
        if player in self.competing:
            self.competing.remove(player)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        if not (live := self.live) or message.match not in (None, live.id):
            return
        if not isinstance(message, requests.Input) and not self._room.members.is_host(player):
            if player not in self.competing:
                raise Refusal(
                    ErrorCode.NOT_HOST,
                    phrase(
                        "spectator_cannot_pause", "Of those who watch, only the host can pause."
                    ),
                )
            if isinstance(message, requests.Pause) and not self._anyone_may_pause:
                raise Refusal(
                    ErrorCode.NOT_HOST,
                    phrase(
                        "only_host_pauses", "With more than two players, only the host can pause."
                    ),
                )
        live.play(player.ticket, message, now)

    def run(self, now: float) -> None:
        if live := self.live:
            if event := live.run(now):
                self._hear(live, event, now)
        elif self.check_start_at is not None and now >= self.check_start_at:
            self._start_if_due(now)

    def _hear(self, live: MatchHandle, event: MatchEvent, now: float) -> None:
        schedule = self._room.schedule
        match event:
            case Decided():
                schedule.finish(event.match, schedule.winners_of(event), now)
                self._room.report(Scored(now))
                if announced := live.store(now):
                    self._hear(live, announced, now)
            case Announced():
                self.live, self.competing = None, []
                self._room.note_change()
                self._room.news.hurry()  # So that the score comes with the result.

    def _start_if_due(self, now: float) -> None:
        schedule = self._room.schedule
        before = schedule.times
        if lineup := schedule.due(self._room.members, self._room.settings, now):
            self.start(lineup, now)
            return
        if schedule.times != before:
            self._room.note_change()
        self.check_start_at = min((at for at in schedule.times if now < at < inf), default=None)
