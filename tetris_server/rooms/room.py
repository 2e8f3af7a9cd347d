"""A place where matches are played one after another, by whoever joins."""

from collections.abc import Callable, Collection, Mapping
from math import inf
from typing import Final, assert_never

from tetris_core.engine.setup import Handicap
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase, phrase
from tetris_server.match.context import MatchContext
from tetris_server.match.handle import MatchHandle, start_match
from tetris_server.match.messages import Announced, Decided, MatchEvent, MatchPlan
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.rooms import losses
from tetris_server.rooms.admission import Admission
from tetris_server.rooms.description import listing_of, state_of
from tetris_server.rooms.lineup import Lineup, can_play, competitor
from tetris_server.rooms.members import Member, Members
from tetris_server.rooms.news import RoomNews
from tetris_server.rooms.place import NOT_HOST, Activity, ListedPlace
from tetris_server.rooms.room_events import Amended, Changed, Removed, RoomEvent, Said, Scored
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings

Listener = Callable[["Room", RoomEvent], None]

_NOTICED_SECONDS: Final = 0.5
"""Members are told the new times after a stall this long."""
_REMOVED_BY_HOST: Final = phrase("removed_by_host", "The host removed you from the room.")
_REMOVED_AFTER_MATCH: Final = phrase(
    "removed_after_match", "The host removed you from the room. The match's result stands."
)


class Room(ListedPlace):
    def __init__(
        self,
        context: MatchContext,
        name: str,
        settings: RoomSettings,
        listener: Listener,
        schedule: Schedule | None = None,
        tournament: str | None = None,
    ) -> None:
        """A room that is given a schedule is the organiser's: it has no host, and stays empty."""
        self.name = name
        self.id = 0
        """The lobby numbers each room that it lists."""
        self.settings = settings
        self.schedule = schedule or Schedule(settings, context.timings)
        self.members = Members(hosted=schedule is None)
        self.tournament = tournament
        self.admission = Admission(self.members)
        self.news = RoomNews(self._describe)
        self.live: MatchHandle | None = None
        self.competing: list[Player] = []
        """Those who have a seat in the live match, and have not left."""
        self.competitors: frozenset[str] = frozenset()
        """The ids of all who began the latest match."""
        self._anyone_may_pause = False
        self._latest: MatchHandle | None = None
        """The live match or else the last one, which whoever reconnects is shown."""
        self._unshown: set[Player] = set()
        """Those who were here when that match started, and whom the news has yet to reach."""
        self._removing: list[Player] = []
        """Those whom the host has removed during their match, which they play to its end."""
        self._asked: tuple[Player, requests.HostCommand, Phrase] | None = None
        """A host who has been told what a command would lose, and may yet agree to it."""
        self._context = context
        self._listener = listener
        self._check_start_at: float | None = None

    @property
    def players(self) -> Collection[Player]:
        return self.members.by_player

    @property
    def deserted(self) -> bool:
        return self.members.deserted

    @property
    def busy(self) -> bool:
        return bool(self.live) or self.news.behind.pending or self._check_start_at is not None

    @property
    def latest_round(self) -> str | None:
        """The match in play, or else the last one that is part of the score."""
        rounds = self.schedule.rounds
        return self.live.id if self.live else rounds[-1].match if rounds else None

    def activity_of(self, player: Player) -> Activity:
        member = self.members.by_player[player]
        if player in self.competing:
            return "playing"
        return "ready" if member.ready else "waiting" if member.seated else "watching"

    def can_spare(self, player: Player) -> bool:
        in_set = self.tournament and self.members.by_player[player].seated
        return not in_set and player not in self.competing

    def listing(self) -> events.Listing:
        return listing_of(
            self.name, self.settings, self.members, self.schedule, self.live is not None
        )

    def emptied(self) -> "Room":
        """A players' room with this one's settings, owner and removals, but no past."""
        room = Room(self._context, self.name, self.settings, self._listener)
        room.members.owner, room.admission.bans = self.members.owner, self.admission.bans
        return room

    # Coming and going

    def answer_join(
        self, player: Player, request: requests.Join, inviter: Player | None, now: float
    ) -> bool:
        if player not in self.players:
            self.admission.check(player, self.settings, request.password, inviter, now)
        return True

    def enter(self, player: Player, watch: bool, now: float) -> None:
        if player in self.players:
            self._set_watching(player, watch)
            return
        self.admission.note_entry(player)
        self.members.add(self.schedule.member_for(self.members, player), watch)
        self.note_change()
        self.news.add(player)
        if self.live:
            self.live.admit(player.ticket, player.person.id, now)

    def come_back(self, player: Player, now: float) -> None:
        self.note_change()
        self.news.add(player)
        if self._latest:
            self._latest.readmit(player.ticket, player.person.id, now)

    def note_absence(self, player: Player, now: float) -> None:
        if player.away:
            self.members.by_player[player].ready = False
        if self.live:
            self.live.note_presence(player.ticket, player.away, now)
        self.note_change()

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        for player in players:
            if self._latest:
                self._latest.forfeit(player.ticket, "left", now)
                self._latest.dismiss(player.ticket)
            self._unshown.discard(player)
            self.news.remove(player)
            self.members.remove(player)
        self.competing = [player for player in self.competing if player in self.members.by_player]
        self.note_change()
        # A room with nobody left may be about to close, and its match needs a result.
        if self.live and (not self.members or self.deserted) and (event := self.live.run(now)):
            self._hear(self.live, event, now)

    def relabel(self, person: Person, old: str) -> None:
        self.news.relabel(person, old)
        if self._latest:
            self._latest.relabel(person.ids, person.name, person.badge)
        if any(member.player.person is person for member in (*self.members, *self.schedule.lineup)):
            self.note_change()

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        self._asked = None
        self.news.forget(ids, mentions)
        if self._latest:
            self._latest.forget(ids, mentions)
        if self.members.owner and self.members.owner.person.id in ids:
            self.members.owner = None
        scored = dict.fromkeys([*self.schedule.lineup, *self.schedule.series.wins])
        gone = [it for it in scored if it.entered_as in ids and it.player not in self.players]
        for member in gone:
            member.player = Player.absent(Person(member.entered_as, ANONYMOUS), member.player.bot)
        if self.admission.forget(ids, mentions) or gone:
            self.note_amendment()
        self.note_change()

    def reseat(self, player: Player) -> None:
        """After a merge or its undoing, a member takes the seat in the set that is now theirs."""
        watch = not self.members.by_player[player].wants_seat
        self.members.remove(player)
        member = self.schedule.member_for(self.members, player)
        self.members.add(member, watch and member not in self.schedule.lineup)
        self.note_change()

    def follow_merges(self, registry: Registry) -> None:
        """Seats that are being kept go to whoever now answers to their ids."""
        schedule = self.schedule
        for member in schedule.departed(self.members):
            if (person := registry.get(member.entered_as)) and person is not member.player.person:
                member.player = Player.absent(person, member.player.bot)
                self.note_change()
        persons = {member.player.person for member in schedule.lineup}
        if schedule.series.is_set and len(persons) < len(schedule.lineup):
            schedule.call_off(self.settings)  # It was decided, and would show one player twice.
            self.note_change()

    # What members ask for

    def _set_watching(self, player: Player, watch: bool) -> None:
        if player in self.competing:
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
        if not (live := self.live) or message.match not in (None, live.id):
            return
        if not isinstance(message, requests.Input) and not self.members.is_host(player):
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

    def say(self, player: Player, line: events.Chat) -> None:
        if player in self._removing and self.admission.is_banned(player):
            raise Refusal(ErrorCode.MUTED, _REMOVED_BY_HOST)
        self.news.say(player, line)
        self._listener(self, Said())

    def command(
        self, player: Player, command: requests.HostCommand | requests.Agree, now: float
    ) -> None:
        if not self.members.is_host(player):
            raise Refusal(ErrorCode.NOT_HOST, NOT_HOST)
        asked, self._asked, accepted = self._asked, None, None
        if isinstance(command, requests.Agree):
            if not asked or asked[0] is not player:
                why = phrase("nothing_to_agree", "Nothing is waiting for your yes. Try again.")
                raise Refusal(ErrorCode.NOT_ALLOWED, why)
            _, command, accepted = asked
        if requests.WOULD_LOSE in player.client.hello.understands:
            # If the score has moved on since the question, the host is asked again.
            loss = self.loss_from(command, player)
            if loss and loss != accepted:
                self._asked = player, command, loss
                raise Refusal(ErrorCode.WOULD_LOSE, loss)
        match command:
            case requests.Configure():
                self.configure(command, now)
            case requests.Assign():
                self.assign(command)
            case requests.Begin():
                self.begin(player, now)
            case requests.Remove():
                self.remove(player, command.player, now)
            case _:
                assert_never(command)

    # What the host or the organiser asks for

    def loss_from(
        self, command: requests.HostCommand, host: Player | None, *, everyone: bool = False
    ) -> Phrase | None:
        """Changes nothing. Raises the Refusal that the command would."""
        schedule, settings = self.schedule, self.settings
        match command:
            case requests.Configure():
                if (new := settings.changed(command)).terms == settings.terms:
                    return None
                self.check_idle()
                return losses.of_terms(schedule, new, same_game=new.is_same_game(settings))
            case requests.Assign():
                member, team, handicap = self._assignment(command)
                if (team, handicap) == (member.team, member.handicap):
                    return None
                return losses.of_terms(schedule, settings, same_game=self._is_bystander(member))
            case requests.Begin():
                return losses.of_start(schedule, self._lineup_by(host, everyone), settings)
            case requests.Remove():
                member = self._removable(host, command.player)
                if host and member.player in self.competing:
                    return losses.of_late_removal(schedule, member)
                return losses.of_removal(schedule, [member], settings, by_host=host is not None)

    def configure(self, change: requests.Configure, now: float) -> None:
        before, settings = self.settings, self.settings.changed(change)
        if new_terms := settings.terms != before.terms:
            self.check_idle()
            self._change_terms(settings, same_game=settings.is_same_game(before))
        if settings.teams != before.teams:
            for member in self.members:
                member.team, member.team_by_hand = None, False
        self.settings = settings
        self.note_change()
        if new_terms:
            self._listener(self, Scored(now))

    def assign(self, command: requests.Assign) -> None:
        member, team, handicap = self._assignment(command)
        if (team, handicap) != (member.team, member.handicap):
            self._change_terms(self.settings, same_game=self._is_bystander(member))
        member.team, member.handicap = team, handicap
        member.team_by_hand |= command.team is not None
        self.note_change()

    def _assignment(self, command: requests.Assign) -> tuple[Member, int | None, Handicap]:
        """Whom it is about, and the team and handicap that they would have."""
        self.check_idle()
        member = self.members.named(command.player)
        if command.team is not None and command.team >= self.settings.teams:
            raise Refusal(
                ErrorCode.BAD_SETTING, phrase("no_such_team", "The room has no such team.")
            )
        team = member.team if command.team is None else command.team
        return member, team, command.handicap or member.handicap

    def _is_bystander(self, member: Member) -> bool:
        return member not in self.schedule.lineup

    def begin(self, host: Player | None, now: float, *, everyone: bool = False) -> None:
        """With `everyone`, those who are not ready play too, unless they are away."""
        self._start(self._lineup_by(host, everyone), now, by_hand=True)

    def _lineup_by(self, host: Player | None, everyone: bool) -> Lineup:
        self.check_idle()
        willing = [
            member
            for member in self.members.seated
            if member.ready or member.player is host or (everyone and not member.player.away)
        ]
        lineup = self.schedule.by_host(willing, self.settings)
        if not lineup and not self.schedule.agreed:
            why = phrase("terms_not_agreed", "The set goes on once its players are ready again.")
            raise Refusal(ErrorCode.TOO_FEW, why)
        if not can_play(lineup):
            raise Refusal(
                ErrorCode.TOO_FEW,
                phrase("too_few_teams", "A match needs two teams who are ready.")
                if self.settings.teams
                else phrase("too_few_players", "A match needs two players who are ready."),
            )
        return lineup

    def remove(self, host: Player | None, name: str, now: float) -> None:
        """Put a member out and keep them out, by the host's wish or else the organiser's.

        A host's removal waits for the end of the member's match, so that it changes no result.
        """
        named = self._removable(host, name).player
        self.admission.ban(named)
        self.members.disown(named)
        if host is None:
            self.note_removal([named])
            why = phrase("removed_by_organiser", "The organiser removed you from the room.")
            self._listener(self, Removed((named,), events.Error.of(ErrorCode.REMOVED, why), now))
        elif named not in self.competing:
            self._put_out([named], _REMOVED_BY_HOST, now)
        elif named not in self._removing:
            self._removing.append(named)
            self.note_amendment()

    def _removable(self, host: Player | None, name: str) -> Member:
        member = self.members.named(name)
        if host and member.player in (host, self.members.host):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("host_cannot_be_removed", "The host leaves like anyone else."),
            )
        return member

    def _put_out(self, players: Collection[Player], why: Phrase, now: float) -> None:
        self._prepare_removal(players, by_host=True)
        self._listener(self, Removed(tuple(players), events.Error.of(ErrorCode.REMOVED, why), now))

    def _finish_removals(self, now: float) -> None:
        """Meanwhile a player may have left, or been let back by the organiser."""
        due = [it for it in self._removing if it in self.players and self.admission.is_banned(it)]
        self._removing = []
        if due:
            self._put_out(due, _REMOVED_AFTER_MATCH, now)

    def note_removal(self, players: Collection[Player]) -> None:
        self._prepare_removal(players, by_host=False)
        if self.live:
            for player in players:
                self.live.note_removal(player.ticket)

    def _prepare_removal(self, players: Collection[Player], *, by_host: bool) -> None:
        leaving = [self.members.by_player[player] for player in players]
        self.schedule.note_removal(leaving, self.settings, by_host=by_host)
        for member in self.members:  # Or removing the last who was not ready would start a match.
            member.ready &= not self.members.is_host(member.player)

    def correct_score(self, wins: Mapping[Member, int], now: float) -> None:
        self.schedule.correct(self.members, wins, self.settings, now)
        self.note_change()
        self._listener(self, Scored(now))

    def take_back_round(self, now: float) -> None:
        self.schedule.take_back_round(now)
        self.note_change()
        self._listener(self, Scored(now))

    def note_amendment(self) -> None:
        self._listener(self, Amended())

    def check_idle(self) -> None:
        if self.live or self._removing:
            raise Refusal(
                ErrorCode.MATCH_RUNNING,
                phrase("match_running", "That has to wait until the match is over."),
            )

    def _change_terms(self, settings: RoomSettings, *, same_game: bool) -> None:
        """People agreed to the old terms, and the score was made under them."""
        self.members.unready_guests()
        self.schedule.change_terms(settings, same_game=same_game)

    # Time

    def is_due(self, now: float) -> bool:
        live = self.live
        return not live or now >= live.due or self.news.behind.pending

    def run(self, now: float) -> None:
        if live := self.live:
            if event := live.run(now):
                self._hear(live, event, now)
        elif self._removing:
            self._finish_removals(now)
        elif self._check_start_at is not None and now >= self._check_start_at:
            self._start_if_due(now)
        if self.news.behind.pending:
            for player in self.news.send_some(now):
                if self._latest and player in self._unshown:
                    self._unshown.remove(player)
                    self._latest.admit(player.ticket, player.person.id, now)

    def shift(self, seconds: float, now: float) -> None:
        super().shift(seconds, now)
        self.schedule.shift(seconds)
        if seconds >= _NOTICED_SECONDS and self.schedule.times:
            self.note_change()

    def note_change(self) -> None:
        self.members.arrange(self.settings.seats, self.settings.teams, self.schedule.reserved)
        self._check_start_at = 0.0
        self.news.note_change()
        self._listener(self, Changed())

    def _hear(self, live: MatchHandle, event: MatchEvent, now: float) -> None:
        match event:
            case Decided():
                self.schedule.finish(event.match, self.schedule.winners_of(event), now)
                self._listener(self, Scored(now))
                if announced := live.store(now):
                    self._hear(live, announced, now)
            case Announced():
                self.live, self.competing = None, []
                self.note_change()
                self.news.hurry()  # So that the score comes with the result.

    def _start_if_due(self, now: float) -> None:
        schedule = self.schedule
        before = schedule.times
        if lineup := schedule.due(self.members, self.settings, now):
            self._start(lineup, now)
            return
        if schedule.times != before:
            self.note_change()
        self._check_start_at = min((at for at in schedule.times if now < at < inf), default=None)

    def _start(self, lineup: Lineup, now: float, *, by_hand: bool = False) -> None:
        settings, players = self.settings, [member.player for member in lineup]
        self.schedule.start(self.members, lineup, settings, by_hand=by_hand)
        for member in self.members:
            member.ready, member.team = False, lineup.get(member, member.team)
        plan = MatchPlan(
            settings.setup_for(list(lineup)), tuple(map(competitor, players)),
            self._context.timings.countdown, settings.ranked, settings.pauses, self.name,
            self.tournament or "", locked=bool(settings.password),
        )  # fmt: skip
        self.live = self._latest = start_match(self._context, plan, now)
        self.competing, self._anyone_may_pause = players, len(players) == 2
        self.competitors = frozenset(player.person.id for player in players)
        self._unshown = set(self.players)
        self.note_change()
        self.news.hurry(players)

    def _describe(self) -> events.RoomState:
        return state_of(
            self._context, self.name, self.settings, self.members, self.schedule,
            playing=self.live is not None, tournament=self.tournament, id=self.id,
        )  # fmt: skip
