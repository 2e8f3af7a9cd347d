"""One player's side of a server, as the screens see it."""

from collections.abc import Callable

from msgspec.structs import replace

from tetris_client.net.session import Session
from tetris_client.ui.app import App
from tetris_client.ui.client.bots import Bots
from tetris_client.ui.client.choices import Choices
from tetris_client.ui.client.daily import DailyChallenge
from tetris_client.ui.client.downloads import ReplayFetcher
from tetris_client.ui.client.kept_bests import KeptBests
from tetris_client.ui.client.kept_controls import KeptControls
from tetris_client.ui.client.local_players import LocalPlayers
from tetris_client.ui.client.own_player import OwnPlayer
from tetris_client.ui.client.rooms import RoomActions
from tetris_client.ui.client.servers import ConnectionAttempt, CurrentServer
from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.modes import mode_named
from tetris_core.engine.rules import rule_set
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.words.tournaments import offer_of


class Client:
    """The player's choice of game, and one part for each other kind of request.

    A new kind is a new part beside `rooms`. `rules` and `mode` win over `choices`, for this run
    only. With no `choices`, nothing is remembered.
    """

    def __init__(
        self,
        app: App,
        server: CurrentServer,
        rules: str | None = None,
        mode: str | None = None,
        choices: Choices | None = None,
    ) -> None:
        self.app = app
        self.choices = choices = choices or Choices()
        choices.rules, choices.mode = rules or choices.rules, mode or choices.mode
        self.server = server
        self.rooms = RoomActions(app, server)
        self.bots = Bots(server, self.rooms, choices)
        self.local_players = LocalPlayers(app, server, self.rooms)
        self.downloads = ReplayFetcher(app, server)
        self.daily = DailyChallenge(app, server)
        self.player = OwnPlayer(app, server)
        self.controls = KeptControls(app, server, self.player)
        self.bests = KeptBests(server)
        self.speed = MIN_SPEED
        self.is_new = False
        """Whether the start screen points to the lesson."""
        self._on_entry: Callable[[], None] | None = None
        self._address_at_start = server.address
        self._is_unnamed = server.identity.role == "visitor"
        self._dismissed = ""
        """The match whose results were left. After a rename the server sends them again."""
        self._shut_out: requests.Join | None = None
        """A projector's request for a room that has since closed."""

    @property
    def rules(self) -> str:
        return self.choices.rules

    @rules.setter
    def rules(self, rules: str) -> None:
        self.choices.choose("rules", rules)

    @property
    def mode(self) -> str:
        return self.choices.mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self.choices.choose("mode", mode)

    @property
    def session(self) -> Session:
        return self.server.session

    @property
    def own_tournament(self) -> events.TournamentState | None:
        """One that the player has entered, until it is over."""
        state = self.session.tournament
        return state if state and state.entered and state.state != "finished" else None

    def on_entry(self, action: Callable[[], None]) -> None:
        """Act once the first server has let the window in, unless it has gone elsewhere."""
        self._on_entry = action
        self._act_on_entry()

    def poll(self) -> ConnectionAttempt | None:
        """Take in what has arrived. Returns an attempt to connect that has just failed."""
        failed = self.server.poll(self.app.now)
        session = self.session
        if session.room and session.match and session.match.id == self._dismissed:
            session.match = None
        if self._is_unnamed and self.server.identity.role == "player":
            self._is_unnamed = False
            self.choices.choose("ask_name", False)
        self._act_on_entry()
        self._follow_link()
        self._keep_projecting()
        for part in (self.local_players, self.rooms, self.bots, self.player, self.controls):
            part.poll()
        self.bests.poll()
        return failed

    def _act_on_entry(self) -> None:
        if self._on_entry and self.session.name and not self.session.lost:
            action, self._on_entry = self._on_entry, None
            if self.server.address == self._address_at_start:
                action()

    def _follow_link(self) -> None:
        server = self.server
        if not server.destination or server.attempt or server.turned_away or not server.is_player:
            return
        address, request = server.destination
        if address != server.address:
            return
        server.destination = None
        if isinstance(request, requests.Join):
            room = request.room or ""
            self.rooms.join(room, request.rules, watch=request.watch, create=request.create)
        else:
            self.session.send(replace(request, keep_set=True))

    def _keep_projecting(self) -> None:
        """A room closes when only a projector is left in it, and nobody is there to go back."""
        session, room = self.session, self.rooms.last_join.room
        if self.server.identity.role != "projector" or not room:
            return
        if session.refusal and session.refusal.code == ErrorCode.ROOM_CLOSED:
            self._shut_out = self.rooms.last_join
        is_open = any(name_key(it.name) == name_key(room) for it in session.lobby.rooms)
        if self._shut_out is self.rooms.last_join and session.in_lobby and is_open:
            self.rooms.watch(room)

    def play_solo(self) -> None:
        self._start_solo(self.rules, self.mode)

    def _start_solo(self, rules: str, mode: str, in_room: bool = False) -> None:
        has_slider = rule_set(rules).style == "classic"
        speed, countdown = self.speed if has_slider else MIN_SPEED, self.app.settings.solo_countdown
        self.session.send(requests.Solo(rules, mode, speed, countdown, in_room=in_room))

    @property
    def may_play_beside(self) -> bool:
        """Not where several share the window, since the game would be only the first one's."""
        room, member, match = self.session.room, self.session.member, self.session.match
        if not room or not member or member.watching or room.tournament:
            return False
        if self.local_players.together or (match and match.start.in_room):
            return False
        if mode_named(room.mode).party:  # To get ready could start its match, or join it.
            return member.ready and not room.playing
        if match is None or match.end or match.seat is None:
            return True
        own = match.confirmed(match.seat)
        return bool(own and own.status.outcome)

    def play_beside(self) -> None:
        """Play alone under the room's rules, until its next match."""
        if room := self.session.room:
            self._start_solo(room.rules, "endless", in_room=True)

    def find_match(self) -> None:
        """While the player is looking already, this starts the game that they wait in afresh."""
        self.session.send(requests.FindMatch())

    def stop_looking(self) -> None:
        self.session.send(requests.FindMatch(looking=False))

    def play_versus(self) -> None:
        self.rooms.open_duel(self.rules)

    def join(self, room: str, *, password: str = "", watch: bool = False) -> None:
        """A room that is listed with a password is not made again without one, if it closes."""
        locked = any(it.name == room and it.locked for it in self.session.lobby.rooms)
        if (own := self.own_tournament) and own.name == room and own.resting:
            watch = True  # To the server, joining an arena ends a rest.
        self.rooms.join(room, self.rules, password=password, watch=watch, create=not locked)

    def take_offer(self, state: events.TournamentState) -> None:
        """Do what a tournament's big button says."""
        offer, send = offer_of(state), self.session.send
        if offer == "enter":
            self.join(state.name)
        elif offer in ("rest", "resume"):
            send(requests.Rest(state.name, offer == "rest"))
        elif offer == "try" and (sprint := state.sprint):
            send(
                requests.Solo(sprint.rules, sprint.mode, countdown=self.app.settings.solo_countdown)
            )
        elif offer and state.next_stage:
            self.rooms.join(state.next_stage.name, self.rules, watch=offer != "go_on", create=False)

    def join_listed(self, room: events.Listing) -> None:
        """Whoever waits in a room for two waits only for this player, who so gets ready at once."""
        self.join(room.name)
        if room.seats == 2 and not room.locked:
            self.rooms.set_ready(True)

    def leave(self) -> None:
        self.session.leave()

    def leave_results(self) -> None:
        if self.session.match and self.session.match.start.in_room:
            self.session.end_solo()
        elif self.session.room:
            match, self.session.match = self.session.match, None
            self._dismissed = match.id if match and match.end else ""
        else:
            self.leave()

    def close(self) -> None:
        self.player.flush()
        self.local_players.close()
        self.server.close()
