"""One player's side of a server, as the screens see it."""

from tetris_client.net.session import Session
from tetris_client.ui.app import App
from tetris_client.ui.client.bots import RoomBots
from tetris_client.ui.client.choices import Choices
from tetris_client.ui.client.downloads import ReplayFetcher
from tetris_client.ui.client.local_players import LocalPlayers
from tetris_client.ui.client.rooms import RoomActions
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.rules import rule_set
from tetris_core.protocol import events, requests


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
        self.bots = RoomBots(app, server, self.rooms, choices)
        self.local_players = LocalPlayers(app, server, self.rooms)
        self.downloads = ReplayFetcher(app, server)
        self.speed = MIN_SPEED
        self.asks_name = False
        """Whether the start screen is to ask for a name before anything else."""
        self.is_new = False
        """Whether the start screen points to the lesson."""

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

    def play_solo(self) -> None:
        has_slider = rule_set(self.rules).style == "classic"
        speed, countdown = self.speed if has_slider else MIN_SPEED, self.app.settings.solo_countdown
        self.session.send(requests.Solo(self.rules, self.mode, speed, countdown))

    def play_versus(self) -> None:
        self.rooms.open_duel(self.rules)

    def play_bot(self) -> None:
        self.play_versus()
        self.bots.add_on_entry()

    def join(self, room: str, *, password: str = "", watch: bool = False) -> None:
        """A room that is listed with a password is not made again without one, if it closes."""
        locked = any(it.name == room and it.locked for it in self.session.lobby.rooms)
        self.rooms.join(room, self.rules, password=password, watch=watch, create=not locked)

    def join_listed(self, room: events.Listing) -> None:
        """Whoever waits in a room for two waits only for this player, who so gets ready at once."""
        self.join(room.name)
        if room.seats == 2 and not room.locked:
            self.rooms.set_ready(True)

    def leave(self) -> None:
        self.session.leave()

    def leave_results(self) -> None:
        if self.session.room:
            self.session.match = None
        else:
            self.leave()

    def close(self) -> None:
        self.bots.dismiss()
        self.local_players.close()
        self.server.close()
