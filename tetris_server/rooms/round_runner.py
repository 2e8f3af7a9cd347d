"""A room's rounds: starting each match, following it, and adding its result to the score.

    idle --start--> live --Decided--> scored and being stored --Announced--> idle

`Schedule` says when a round is due and who plays in it.
"""

from math import inf

from msgspec.structs import replace

from tetris_core.engine.bosses import BOSS_COUNT
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.match.context import MatchContext
from tetris_server.match.handle import MatchHandle, start_match
from tetris_server.match.messages import Announced, Decided, MatchEvent, MatchPlan
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.handicaps import RecentPaces
from tetris_server.rooms.lineup import Lineup, competitor
from tetris_server.rooms.members import Member
from tetris_server.rooms.place import NO_GAME_BESIDE
from tetris_server.rooms.room_events import Scored
from tetris_server.rooms.room_parts import RoomParts
from tetris_server.rooms.side_games import SideGames


class RoundRunner:
    def __init__(self, room: RoomParts, context: MatchContext) -> None:
        self.live: MatchHandle | None = None
        self.latest: MatchHandle | None = None
        """The live match or else the last one, which whoever reconnects is shown."""
        self.competing: list[Player] = []
        """Those who have a seat in the live match, and have not left."""
        self.competitors: list[str] = []
        """By seat, the ids of all who have played in the latest match."""
        self.side_games = SideGames(context)
        self.paces = RecentPaces()
        self.check_start_at: float | None = None
        """When to ask the schedule next. None if only a change in the room can start a round."""
        self._room, self._context = room, context
        self._anyone_may_pause = False
        self._missed: list[Member] = []
        """Those who were away when a party mode began, and are put in as soon as they are back."""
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
        self.side_games.end(players, now)
        for member in room.members:
            member.ready = member.seated and self.side_games.of(member.player) is not None
            member.team = lineup.get(member, member.team)
        plan = MatchPlan(
            settings.setup_for(list(lineup)), tuple(map(competitor, players)),
            self._context.timings.countdown, settings.ranked, settings.pauses, room.name,
            room.tournament or "", locked=bool(settings.password),
        )  # fmt: skip
        self.live = self.latest = start_match(self._context, plan, now)
        self.competing, self._anyone_may_pause = players, len(players) == 2 and not settings.party
        self.competitors = [player.person.id for player in players]
        self._unshown = {it for it in room.members.clients if not self.side_games.of(it)}
        self._missed = [it for it in room.members.seated if it.player.away and settings.party]
        room.note_change()
        room.news.hurry(it for it in players if not it.level)

    def take_in(self, member: Member, now: float) -> bool:
        """Put a seated member into a party mode's match. Returns whether they were put in."""
        player, live, room = member.player, self.live, self._room
        if not (live and room.settings.party and member.seated) or player in self.competing:
            return False
        if live.phase == "over":
            return False
        self.side_games.end([player], now)
        seat = live.join(competitor(player), player.person.ids, member.team, now)
        if seat is None:
            return False
        self._unshown.discard(player)
        self.competing.append(player)
        self.competitors[seat : seat + 1] = [player.person.id]
        room.schedule.take_seat(member, seat)
        member.ready = False
        room.note_change()
        return True

    def play_beside(self, member: Member, setup: Setup, countdown: float, now: float) -> None:
        player = member.player
        if self._room.tournament or (self.live and self.live.is_playing(player.ticket)):
            raise Refusal(ErrorCode.NOT_ALLOWED, NO_GAME_BESIDE)
        self._unshown.discard(player)
        if self.latest:
            self.latest.look_away(player.ticket)
        self.side_games.begin(player, setup, countdown, now)
        member.ready = member.seated
        self._room.note_change()

    def end_game_beside(self, player: Player, now: float) -> None:
        """The player is shown the match in play, or the result of one that they were in."""
        if self.side_games.of(player):
            self.side_games.end([player], now)
            self._room.members.by_player[player].ready = False
            self._room.note_change()
            if self.latest and (self.live or player.person.id in self.competitors):
                self.latest.admit(player.ticket, player.person.id, now)

    def stop(self, now: float) -> None:
        if self.live:
            self.live.stop(now)
            self._room.run(now)

    def show_if_new(self, player: Player, now: float) -> None:
        """A member is sent a new match only after the room's state that announces it."""
        if self.latest and player in self._unshown:
            self._unshown.remove(player)
            self.latest.admit(player.ticket, player.person.id, now)

    def drop(self, player: Player, now: float) -> None:
        """A member is leaving the room, and forfeits any game that they have in play."""
        self.side_games.end([player], now)
        if self.latest:
            self.latest.forfeit(player.ticket, "left", now)
            self.latest.dismiss(player.ticket)
        self._unshown.discard(player)
        if player in self.competing:
            self.competing.remove(player)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        if game := self.side_games.of(player):
            game.play(player, message, now)
            return
        if not (live := self.live) or message.match not in (None, live.id):
            return
        is_about_clock = isinstance(message, requests.Pause | requests.Resume)
        if is_about_clock and not self._room.members.is_host(player):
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
                    phrase("only_host_pauses", "In this match, only the host can pause."),
                )
        live.play(player.ticket, message, now)

    def run(self, now: float) -> None:
        if live := self.live:
            for member in [it for it in self._missed if not it.player.away]:
                self._missed.remove(member)
                self.take_in(member, now)
            if event := live.run(now):
                self._hear(live, event, now)
        elif self.check_start_at is not None and now >= self.check_start_at:
            self._start_if_due(now)

    def _hear(self, live: MatchHandle, event: MatchEvent, now: float) -> None:
        schedule = self._room.schedule
        match event:
            case Decided():
                # A party mode adds to no score, which would rank a class from round to round.
                winners = () if self._room.settings.party else schedule.winners_of(event)
                schedule.finish(event.match, winners, now)
                self._learn_from(event)
                self._room.report(Scored(now))
                if announced := live.store(now):
                    self._hear(live, announced, now)
            case Announced():
                self.live, self.competing = None, []
                self._room.note_change()
                self._room.news.hurry()  # So that the score comes with the result.

    def _learn_from(self, match: Decided) -> None:
        room, party = self._room, self._room.settings.party
        if party and party.boss and match.winners:
            room.settings = replace(room.settings, boss=(room.settings.boss + 1) % BOSS_COUNT)
        if not match.stopped:
            paces = enumerate(zip(self.competitors, match.paces, strict=True))
            self.paces.add({id: pace for seat, (id, pace) in paces if seat not in match.idle})

    def _start_if_due(self, now: float) -> None:
        schedule = self._room.schedule
        before = schedule.times
        if lineup := schedule.due(self._room.members, self._room.settings, now):
            self.start(lineup, now)
            return
        if schedule.times != before:
            self._room.note_change()
        self.check_start_at = min((at for at in schedule.times if now < at < inf), default=None)
