"""A place where matches are played one after another, by whoever joins."""

from collections.abc import Callable, Collection

from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.modes import mode_named
from tetris_core.engine.setup import NO_HANDICAP
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import VERSUS_COUNTDOWN
from tetris_server.match.context import MatchContext
from tetris_server.match.eligibility import judge_storage, judge_terms
from tetris_server.match.live_match import LiveMatch
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.admission import Admission
from tetris_server.rooms.chat import chat_line
from tetris_server.rooms.lineup import Lineup, can_play
from tetris_server.rooms.members import Members
from tetris_server.rooms.news import RoomNews
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings


class Room:
    def __init__(
        self,
        context: MatchContext,
        name: str,
        settings: RoomSettings,
        first: Player,
        on_change: Callable[["Room"], None],
    ) -> None:
        """`first` is about to enter. After `on_change`, call `run` for as long as it is `busy`."""
        self.name = name
        self.settings = settings
        self.members = Members(first)
        self.admission = Admission(self.members)
        self.live: LiveMatch | None = None
        self._latest: LiveMatch | None = None
        """It stays after its end, for whoever reconnects."""
        self._unshown: set[Player] = set()
        """Those who were here when it started, and whom the news has yet to reach."""
        self._context = context
        self._on_change = on_change
        self._schedule = Schedule(self.members, settings)
        self._news = RoomNews(self._describe)
        self._check_start_at: float | None = None

    @property
    def players(self) -> Collection[Player]:
        return self.members.by_player

    @property
    def busy(self) -> bool:
        return bool(self.live) or self._news.pending or self._check_start_at is not None

    @property
    def features(self) -> frozenset[str]:
        return self.settings.features

    def listing(self) -> events.Listing:
        settings, seated = self.settings, len(self.members.seated)
        return events.Listing(
            self.name, settings.rules, self.members.host.name, seated, settings.seats,
            self.live is not None, settings.mode, len(self.members) - seated,
            bool(settings.password),
        )  # fmt: skip

    # Coming and going

    def enter(self, player: Player, watch: bool, now: float) -> None:
        self.members.add(self._schedule.member_for(player), watch)
        self.note_change()
        self._news.add(player)
        if self.live:
            self.live.admit(player, now)

    def come_back(self, player: Player, now: float) -> None:
        """Tell a player's new connection all that the old one knew."""
        self.note_change()
        self._news.add(player)
        if self._latest:
            self._latest.readmit(player, now)

    def note_absence(self, player: Player, now: float) -> None:
        """A player has gone away, or is back."""
        if player.away:
            self.members.by_player[player].ready = False
        if self.live:
            self.live.wait_if_away(now)
        self.note_change()

    def leave(self, players: Collection[Player], why: ForfeitReason, now: float) -> None:
        for player in players:
            if self._latest:
                self._latest.leave(player, why, now)
            self._unshown.discard(player)
            self._news.remove(player)
            self.members.remove(player)
        self.note_change()
        if self.live and not self.members:
            self.live.run(now)  # The room is about to close, and its match needs a result.

    # What members ask for

    def set_watching(self, player: Player, watch: bool) -> None:
        if self.live and player in self.live.seats:
            raise Refusal(
                ErrorCode.MATCH_RUNNING, "You can give up your seat once the match is over."
            )
        self.members.by_player[player].wants_seat = not watch
        self.note_change()

    def set_ready(self, player: Player, ready: bool) -> None:
        member = self.members.by_player[player]
        if ready and not member.seated:
            raise Refusal(ErrorCode.NO_SEAT, "You are watching: take a seat first, if one is free.")
        member.ready = ready
        self.note_change()

    def say(self, player: Player, text: str, now: float) -> None:
        self._news.say(chat_line(player, text, now))
        self._on_change(self)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        assert self.live
        if isinstance(message, requests.Pause | requests.Resume) and not self.members.is_host(
            player
        ):
            if player not in self.live.seats:
                raise Refusal(ErrorCode.NOT_HOST, "Of those who watch, only the host can pause.")
            if isinstance(message, requests.Pause) and self.live.header.setup.seats > 2:
                raise Refusal(
                    ErrorCode.NOT_HOST, "With more than two players, only the host can pause."
                )
        self.live.play(player, message, now)

    # What the host asks for

    def configure(self, change: requests.Configure) -> None:
        before, settings = self.settings, self.settings.changed(change)
        if settings.terms != before.terms:
            self._check_idle()
            self._change_terms(settings)
        if settings.teams != before.teams:
            for member in self.members:
                member.team, member.team_by_hand = None, False
        self.settings = settings
        self.note_change()

    def assign(self, command: requests.Assign) -> None:
        self._check_idle()
        member = self.members.named(command.player)
        if command.team is not None and command.team >= self.settings.teams:
            raise Refusal(ErrorCode.BAD_SETTING, "The room has no such team.")
        before = member.team, member.handicap
        if command.team is not None:
            member.team, member.team_by_hand = command.team, True
        member.handicap = command.handicap or member.handicap
        if (member.team, member.handicap) != before:
            self._change_terms(self.settings)
        self.note_change()

    def begin(self, host: Player, now: float) -> None:
        self._check_idle()
        lineup = self._schedule.by_host(self.settings, host)
        if not can_play(lineup):
            needed = "two teams" if self.settings.teams else "two players"
            raise Refusal(ErrorCode.TOO_FEW, f"A match needs {needed} who are ready.")
        self._start(lineup, now)

    def ban(self, host: Player, name: str) -> list[Player]:
        """Keep a member from coming back. Returns their connections, for the lobby to take out."""
        named = self.members.named(name).player
        if named is host or named is self.members.host:
            raise Refusal(ErrorCode.NOT_ALLOWED, "The host leaves like anyone else.")
        if named.is_same(host):
            removed = [self.members.by_player[named]]  # It is the host's own second window.
        else:
            removed = [member for member in self.members if member.player.is_same(named)]
            self.admission.ban(named)
        if self._schedule.hangs_on(set(removed)):
            self._schedule.call_off(self.settings)
        if self.live:
            for member in removed:
                self.live.note_removal(member.player)
        for member in self.members:  # Or removing the last who was not ready would start a match.
            member.ready &= not self.members.is_host(member.player)
        return [member.player for member in removed]

    def _check_idle(self) -> None:
        if self.live:
            raise Refusal(ErrorCode.MATCH_RUNNING, "That has to wait until the match is over.")

    def _change_terms(self, settings: RoomSettings) -> None:
        """People agreed to the old terms, and the score was made under them."""
        self.members.unready_guests()
        self._schedule.call_off(settings)

    # Time

    def run(self, now: float) -> None:
        if self.live:
            self.live.run(now)
            if result := self.live.result:
                self.live = None
                self._schedule.finish(result.winners, now)
                self.note_change()
                self._news.hurry()  # So that the score comes with the result.
        elif self._check_start_at is not None and now >= self._check_start_at:
            self._start_if_due(now)
        if self._news.pending:
            for player in self._news.send_some(now):
                if self._latest and player in self._unshown:
                    self._unshown.remove(player)
                    self._latest.admit(player, now)

    def stop(self, now: float) -> None:
        if self.live:
            self.live.stop(now)
            self.run(now)

    def note_change(self) -> None:
        self.members.arrange(self.settings.seats, self.settings.teams)
        self._check_start_at = 0.0
        self._news.note_change()
        self._on_change(self)

    def _start_if_due(self, now: float) -> None:
        schedule = self._schedule
        before = schedule.next_round, schedule.starts_at
        if lineup := schedule.due(self.settings, now):
            self._start(lineup, now)
            return
        times = schedule.next_round, schedule.starts_at
        if times != before:
            self._news.note_change()
        self._check_start_at = min((at for at in times if at and at > now), default=None)

    def _start(self, lineup: Lineup, now: float) -> None:
        settings, players = self.settings, [member.player for member in lineup]
        self._schedule.start(lineup, settings)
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
        )
        self._unshown = set(self.players)
        self.note_change()
        self._news.hurry(players)

    def _describe(self) -> events.RoomState:
        settings, schedule, seated = self.settings, self._schedule, self.members.seated
        series, wins = schedule.series, schedule.series.wins
        departed = schedule.departed if series.is_set else ()
        eligibility = judge_terms(
            self._context,
            mode_named(settings.mode),
            [member.player for member in seated],
            versus=True,
            ranked=settings.ranked,
            handicaps=any(member.handicap != NO_HANDICAP for member in seated),
            options=bool(settings.options),
        )
        return events.RoomState(
            self.name, settings.rules, settings.speed, settings.seats, self.members.host.name,
            tuple(m.describe(wins[m], playing=m.seated) for m in self.members),
            self.live is not None, settings.mode, settings.first_to, settings.teams,
            locked=bool(settings.password),
            champions=tuple(member.player.name for member in series.champions),
            next_round=None if settings.hold_start else schedule.next_round,
            departed=tuple(member.describe(wins[member], playing=True) for member in departed),
            eligibility=judge_storage(eligibility, self._context),
            options=settings.options,
            win_by_two=settings.win_by_two,
            ranked=settings.ranked,
            pauses=settings.pauses,
            auto_start=settings.auto_start,
            starts_at=schedule.starts_at,
            hold_start=settings.hold_start,
            guest_bots=settings.guest_bots,
        )  # fmt: skip
