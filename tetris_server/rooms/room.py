"""A place where matches are played one after another, by whoever joins."""

from collections.abc import Callable, Collection
from math import inf

from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.result import Result
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import VERSUS_COUNTDOWN
from tetris_core.translation import phrase
from tetris_server.match.context import MatchContext
from tetris_server.match.live_match import LiveMatch
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.admission import Admission
from tetris_server.rooms.description import listing_of, state_of
from tetris_server.rooms.lineup import Lineup, can_play
from tetris_server.rooms.members import Member, Members
from tetris_server.rooms.news import RoomNews
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings


class Room:
    def __init__(
        self,
        context: MatchContext,
        name: str,
        settings: RoomSettings,
        on_change: Callable[["Room"], None],
        schedule: Schedule | None = None,
    ) -> None:
        """After `on_change`, call `run` for as long as it is `busy`.

        A room that is given a schedule is the organiser's: it has no host, and stays when empty.
        """
        self.name = name
        self.settings = settings
        self.stays = schedule is not None
        self.schedule = schedule or Schedule(settings)
        self.members = Members(hosted=not self.stays)
        self.tournament: str | None = None
        self.on_result: Callable[[Room], object] = lambda room: None
        """Told of a new score before any player is, so that it can be stored first."""
        self.on_news: Callable[[Room], object] = lambda room: None
        self.admission = Admission(self.members)
        self.live: LiveMatch | None = None
        self._latest: LiveMatch | None = None
        """It stays after its end, for whoever reconnects."""
        self._unshown: set[Player] = set()
        """Those who were here when it started, and whom the news has yet to reach."""
        self._context = context
        self._on_change = on_change
        self.news = RoomNews(self._describe)
        self._check_start_at: float | None = None

    @property
    def players(self) -> Collection[Player]:
        return self.members.by_player

    @property
    def busy(self) -> bool:
        return bool(self.live) or self.news.pending or self._check_start_at is not None

    def listing(self) -> events.Listing:
        return listing_of(
            self.name, self.settings, self.members, self.schedule, self.live is not None
        )

    # Coming and going

    def enter(self, player: Player, watch: bool, now: float) -> None:
        member = Member(player) if watch else self.schedule.member_for(self.members, player)
        self.members.add(member, watch)
        self.note_change()
        self.news.add(player)
        if self.live:
            self.live.admit(player, now)

    def come_back(self, player: Player, now: float) -> None:
        """Tell a player's new connection all that the old one knew."""
        self.note_change()
        self.news.add(player)
        if self._latest:
            self._latest.readmit(player, now)

    def note_absence(self, player: Player, now: float) -> None:
        """A player has gone away, is back, or was renamed while away."""
        if player.away:
            self.members.by_player[player].ready = False
        if self.live:
            self.live.wait_if_away(now)
            self.live.audience.note_name(player)
        self.note_change()

    def leave(self, players: Collection[Player], why: ForfeitReason, now: float) -> None:
        for player in players:
            if self._latest:
                self._latest.leave(player, why, now)
            self._unshown.discard(player)
            self.news.remove(player)
            self.members.remove(player)
        self.note_change()
        if self.live and (not self.members or self.members.deserted):
            self.live.run(now)  # The room is about to close, and its match needs a result.

    # What members ask for

    def set_watching(self, player: Player, watch: bool) -> None:
        if self.live and player in self.live.seats:
            raise Refusal(
                ErrorCode.MATCH_RUNNING,
                phrase("seat_in_use", "You can give up your seat once the match is over."),
            )
        self.members.by_player[player].wants_seat = not watch
        self.note_change()

    def set_ready(self, player: Player, ready: bool) -> None:
        member = self.members.by_player[player]
        if ready and not member.seated:
            raise Refusal(
                ErrorCode.NO_SEAT,
                phrase("take_a_seat", "You are watching: take a seat first, if one is free."),
            )
        member.ready = ready
        self.note_change()

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        assert self.live
        if not isinstance(message, requests.Input) and not self.members.is_host(player):
            if player not in self.live.seats:
                raise Refusal(
                    ErrorCode.NOT_HOST,
                    phrase(
                        "spectator_cannot_pause", "Of those who watch, only the host can pause."
                    ),
                )
            if isinstance(message, requests.Pause) and self.live.header.setup.seats > 2:
                raise Refusal(
                    ErrorCode.NOT_HOST,
                    phrase(
                        "only_host_pauses", "With more than two players, only the host can pause."
                    ),
                )
        self.live.play(player, message, now)

    # What the host asks for

    def configure(self, change: requests.Configure) -> None:
        before, settings = self.settings, self.settings.changed(change)
        if settings.terms != before.terms:
            self.check_idle()
            self._change_terms(settings)
        if settings.teams != before.teams:
            for member in self.members:
                member.team, member.team_by_hand = None, False
        self.settings = settings
        self.note_change()

    def assign(self, command: requests.Assign) -> None:
        self.check_idle()
        member = self.members.named(command.player)
        if command.team is not None and command.team >= self.settings.teams:
            raise Refusal(
                ErrorCode.BAD_SETTING, phrase("no_such_team", "The room has no such team.")
            )
        before = member.team, member.handicap
        if command.team is not None:
            member.team, member.team_by_hand = command.team, True
        member.handicap = command.handicap or member.handicap
        if (member.team, member.handicap) != before:
            self._change_terms(self.settings)
        self.note_change()

    def begin(self, host: Player | None, now: float, *, everyone: bool = False) -> None:
        """With `everyone`, those who are not ready play too, unless they are away."""
        self.check_idle()
        willing = [
            member
            for member in self.members.seated
            if member.ready or member.player is host or (everyone and not member.player.away)
        ]
        lineup = self.schedule.by_host(willing, self.settings)
        if not can_play(lineup):
            raise Refusal(
                ErrorCode.TOO_FEW,
                phrase("too_few_teams", "A match needs two teams who are ready.")
                if self.settings.teams
                else phrase("too_few_players", "A match needs two players who are ready."),
            )
        self._start(lineup, now)

    def ban(self, host: Player | None, name: str) -> list[Player]:
        """Keep a member out, by the host's wish or else the organiser's.

        Returns their clients, for the lobby to take out.
        """
        named = self.members.named(name).player
        if host and named in (host, self.members.host):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("host_cannot_be_removed", "The host leaves like anyone else."),
            )
        if host and named.is_same(host):
            removed = [named]  # It is the host's own second window.
        else:
            removed = [player for player in self.players if player.is_same(named)]
            self.admission.ban(named)
            self.members.disown(named)
        self.note_removal(removed, by_organiser=host is None)
        return removed

    def note_removal(self, players: Collection[Player], *, by_organiser: bool) -> None:
        """These are about to be put out, which must win nobody a rating or a set."""
        if self.schedule.hangs_on({self.members.by_player[player] for player in players}):
            self.schedule.call_off(self.settings)
        if self.live:
            for player in players:
                self.live.note_removal(player, by_organiser=by_organiser)
        for member in self.members:  # Or removing the last who was not ready would start a match.
            member.ready &= not self.members.is_host(member.player)

    def check_idle(self) -> None:
        if self.live:
            raise Refusal(
                ErrorCode.MATCH_RUNNING,
                phrase("match_running", "That has to wait until the match is over."),
            )

    def _change_terms(self, settings: RoomSettings) -> None:
        """People agreed to the old terms, and the score was made under them."""
        self.members.unready_guests()
        self.schedule.call_off(settings)

    # Time

    def is_due(self, now: float) -> bool:
        """Whether `run` may have anything to do. On most ticks of a match it has not."""
        live = self.live
        return not live or now >= live.referee.due or now >= live.idle_until or self.news.pending

    def run(self, now: float) -> None:
        if self.live:
            self.live.run(now)
            if self.live.result:
                self.live = None
                self.note_change()
                self.news.hurry()  # So that the score comes with the result.
        elif self._check_start_at is not None and now >= self._check_start_at:
            self._start_if_due(now)
        if self.news.pending:
            for player in self.news.send_some(now):
                if self._latest and player in self._unshown:
                    self._unshown.remove(player)
                    self._latest.admit(player, now)

    def stop(self, now: float) -> None:
        if self.live:
            self.live.stop(now)
            self.run(now)

    def note_change(self) -> None:
        self.members.arrange(self.settings.seats, self.settings.teams, self.schedule.reserved)
        self._check_start_at = 0.0
        self.news.note_change()
        self.on_news(self)
        self._on_change(self)

    def _start_if_due(self, now: float) -> None:
        schedule = self.schedule
        before = schedule.times
        if lineup := schedule.due(self.members, self.settings, now):
            self._start(lineup, now)
            return
        if schedule.times != before:
            self.note_change()
        self._check_start_at = min((at for at in schedule.times if now < at < inf), default=None)

    def _start(self, lineup: Lineup, now: float) -> None:
        settings, players = self.settings, [member.player for member in lineup]
        self.schedule.start(self.members, lineup, settings)
        for member in self.members:
            member.ready, member.team = False, lineup.get(member, member.team)
        self.live = self._latest = LiveMatch(
            self._context,
            settings.setup_for(list(lineup)),
            players,
            now,
            countdown=VERSUS_COUNTDOWN,
            ranked=settings.ranked,
            pauses=settings.pauses,
            place=(self.name, self.tournament or ""),
            on_result=self._score,
        )
        self._unshown = set(self.players)
        self.note_change()
        self.news.hurry(players)

    def _score(self, match: str, result: Result, now: float) -> None:
        self.schedule.finish(match, result.winners, now)
        self.on_result(self)

    def _describe(self) -> events.RoomState:
        return state_of(
            self._context, self.name, self.settings, self.members, self.schedule,
            playing=self.live is not None, tournament=self.tournament,
        )  # fmt: skip
