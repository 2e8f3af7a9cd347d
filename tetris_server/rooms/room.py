"""A place where matches are played one after another, by whoever joins."""

from collections.abc import Callable, Collection
from typing import Final

from msgspec.structs import replace

from tetris_core.engine.setup import Setup
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.match.context import MatchContext
from tetris_server.match.handle import MatchHandle
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.rooms.admission import Admission
from tetris_server.rooms.commands import Commands
from tetris_server.rooms.description import listing_of, state_of
from tetris_server.rooms.members import Members
from tetris_server.rooms.news import RoomNews
from tetris_server.rooms.place import Activity, ListedPlace
from tetris_server.rooms.removals import Removals
from tetris_server.rooms.room_bots import RoomBots
from tetris_server.rooms.room_events import Amended, Changed, RoomEvent, Said
from tetris_server.rooms.round_runner import RoundRunner
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings

Listener = Callable[["Room", RoomEvent], None]

_NOTICED_SECONDS: Final = 0.5
"""Members are told the new times after a stall this long."""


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
        self.is_class = False
        """Whether the organiser opened it as a class, to which newcomers are led."""
        self.admission = Admission(self.members)
        self.news = RoomNews(self._describe)
        self.runner = RoundRunner(self, context)
        self.removals = Removals(self, self.runner)
        self.bots = RoomBots(self)
        self.commands = Commands(self, self.runner, self.removals, self.bots)
        self._known: set[str] = set()
        """The ids of all who have ever had a place here. A new name for any other is not news."""
        self._context = context
        self._listener = listener

    @property
    def live(self) -> MatchHandle | None:  # type: ignore[override]  # Only a place sets its own.
        return self.runner.live

    @property
    def players(self) -> Collection[Player]:
        return self.members.clients

    @property
    def bot_levels(self) -> Collection[int]:
        return self.bots.levels if self.members.bots else ()

    @property
    def deserted(self) -> bool:
        return self.members.deserted

    @property
    def busy(self) -> bool:
        runner = self.runner
        has_match = bool(runner.live or runner.side_games)
        return has_match or self.news.behind.pending or runner.check_start_at is not None

    def activity_of(self, player: Player) -> Activity:
        member = self.members.by_player[player]
        if player in self.runner.competing:
            return "playing"
        return "ready" if member.ready else "waiting" if member.seated else "watching"

    def can_spare(self, player: Player) -> bool:
        in_set = self.tournament and self.members.by_player[player].seated
        return not in_set and player not in self.runner.competing

    def would_leave_set(self, player: Player, wanted: str | None) -> bool:
        member, schedule = self.members.by_player[player], self.schedule
        is_in_set = member.seated and schedule.series.undecided and member in schedule.lineup
        own_names = map(name_key, filter(None, (self.name, self.tournament)))
        return is_in_set and name_key(wanted or "") not in own_names

    def listing(self) -> events.Listing:
        listing = listing_of(
            self.name, self.settings, self.members, self.schedule, self.live is not None
        )
        return replace(listing, is_class=True) if self.is_class else listing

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
            self.runner.take_in(self.members.by_player[player], now)
            return
        self.admission.note_entry(player)
        self.bots.make_way_for(player.name)
        self.members.add(self.schedule.member_for(self.members, player), watch)
        self.note_change()
        self.news.add(player)
        if self.live and not self.runner.take_in(self.members.by_player[player], now):
            self.live.admit(player.ticket, player.person.id, now)

    def come_back(self, player: Player, now: float) -> None:
        member, runner = self.members.by_player[player], self.runner
        member.ready |= member.seated and runner.side_games.of(player) is not None
        self.note_change()
        self.news.add(player)
        if runner.side_games.of(player):
            runner.side_games.come_back(player, now)
        elif runner.latest:
            runner.latest.readmit(player.ticket, player.person.id, now)

    def note_absence(self, player: Player, now: float) -> None:
        member, game = self.members.by_player[player], self.runner.side_games.of(player)
        if player.away or game:
            member.ready = member.seated and not player.away
        if game:
            game.note_absence(player, now)
        if self.live:
            self.live.note_presence(player.ticket, player.away, now)
        self.note_change()

    def note_removal(self, players: Collection[Player]) -> None:
        self.removals.prepare(players, by_host=False)

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        for player in players:
            self.runner.drop(player, now)
            if not player.level:
                self.news.remove(player)
            self.members.remove(player)
        if self.deserted and self.members.bots:
            self.runner.stop(now)
            self.leave(list(self.bots), now)
        self.note_change()
        # A room with nobody left may be about to close, and its match needs a result.
        if self.live and (not self.members or self.deserted):
            self.runner.run(now)

    def relabel(self, person: Person, old: str) -> None:
        if self._known.isdisjoint(person.ids):
            return
        self.news.relabel(person, old)
        if self.members.bots and any(it.person is person for it in self.players):
            self.bots.make_way_for(person.name)
        # After a restart, a guest's kept seat holds a stand-in with the stored name.
        for member in self.schedule.departed(self.members):
            if member.player.person.id == person.id and member.player.person is not person:
                member.player = Player.absent(person, member.player.bot)
        if self.runner.latest:
            self.runner.latest.relabel(person.ids, person.name, person.badge)
        for game in self.runner.side_games:
            game.relabel(person, old)
        if any(member.player.person is person for member in (*self.members, *self.schedule.lineup)):
            self.note_change()

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        self.commands.asked = None
        self.news.forget(ids, mentions)
        if self.runner.latest:
            self.runner.latest.forget(ids, mentions)
        for game in self.runner.side_games:
            game.forget(ids, mentions)
        if self.members.owner and self.members.owner.person.id in ids:
            self.members.owner = None
        scored = dict.fromkeys([*self.schedule.lineup, *self.schedule.series.wins])
        gone = [it for it in scored if it.entered_as in ids and it.player not in self.players]
        for member in gone:
            member.player = Player.absent(Person(member.entered_as, ANONYMOUS), member.player.bot)
        if self.admission.forget(ids, mentions) or gone:
            self.report(Amended())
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
        if player in self.runner.competing:
            raise Refusal(
                ErrorCode.MATCH_RUNNING,
                phrase("seat_in_use", "You can give up your seat once the match is over."),
            )
        self.members.by_player[player].wants_seat = not watch
        self.note_change()

    def set_ready(self, player: Player, ready: bool, now: float) -> None:
        member = self.members.by_player[player]
        if ready and not member.seated:
            raise Refusal(
                ErrorCode.NO_SEAT,
                phrase("take_a_seat", "You are watching: take a seat first, if one is free."),
            )
        if not (ready and self.runner.take_in(member, now)):
            member.ready = ready
            self.note_change()

    def play_beside(self, player: Player, setup: Setup, countdown: float, now: float) -> None:
        self.runner.play_beside(self.members.by_player[player], setup, countdown, now)

    def end_game_beside(self, player: Player, now: float) -> None:
        self.runner.end_game_beside(player, now)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        self.runner.play(player, message, now)

    def say(self, player: Player, line: events.Chat) -> None:
        self.removals.check_may_speak(player)
        self.news.say(player, line)
        self.report(Said())

    def command(
        self, player: Player, command: requests.HostCommand | requests.Agree, now: float
    ) -> None:
        self.commands.obey(player, command, now)

    # Time

    def is_due(self, now: float) -> bool:
        live = self.runner.live
        return (
            not live or now >= live.due or self.news.behind.pending or bool(self.runner.side_games)
        )

    def run(self, now: float) -> None:
        if self.removals.waiting and not self.live:
            self.removals.finish(now)
        else:
            self.runner.run(now)
        if self.runner.side_games:
            self.runner.side_games.run(self.runner.latest, now)
        if self.news.behind.pending:
            for player in self.news.send_some(now):
                self.runner.show_if_new(player, now)

    def stop(self, now: float) -> None:
        for game in self.runner.side_games:
            game.stop(now)
        self.runner.stop(now)

    def shift(self, seconds: float, now: float) -> None:
        super().shift(seconds, now)
        for game in self.runner.side_games:
            game.shift(seconds, now)
        self.schedule.shift(seconds)
        if seconds >= _NOTICED_SECONDS and self.schedule.times:
            self.note_change()

    # News

    def note_change(self) -> None:
        self.members.arrange(self.settings.seats, self.settings.teams, self.schedule.reserved)
        self._known.update(it.player.person.id for it in (*self.members, *self.schedule.lineup))
        self.runner.check_start_at = 0.0
        self.news.note_change()
        self.report(Changed())

    def report(self, event: RoomEvent) -> None:
        self._listener(self, event)

    def _describe(self) -> events.RoomState:
        return state_of(
            self._context, self.name, self.settings, self.members, self.schedule,
            playing=self.live is not None, tournament=self.tournament, id=self.id,
        )  # fmt: skip
