"""One player's side of a server, as the screens see it."""

from tetris_client.net.session import Session
from tetris_client.ui.app import App
from tetris_client.ui.client.bots import RoomBots
from tetris_client.ui.client.downloads import ReplayFetcher
from tetris_client.ui.client.local_players import LocalPlayers
from tetris_client.ui.client.rooms import RoomActions
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.rules import rule_set
from tetris_core.protocol import requests


class Client:
    """It holds the player's choice of game, and one part for each other kind of request.

    A new kind is a new part beside `rooms`. A second player at this machine is a second `Client`.
    """

    def __init__(self, app: App, server: CurrentServer, rules: str, mode: str) -> None:
        self.app = app
        self.server = server
        self.rooms = RoomActions(app, server)
        self.bots = RoomBots(app, server, self.rooms)
        self.local_players = LocalPlayers(app, server, self.rooms)
        self.downloads = ReplayFetcher(app, server)
        self.rules, self.mode = rules, mode
        self.speed = MIN_SPEED

    @property
    def session(self) -> Session:
        return self.server.session

    def play_solo(self) -> None:
        has_slider = rule_set(self.rules).style == "classic"
        speed, countdown = self.speed if has_slider else MIN_SPEED, self.app.settings.solo_countdown
        self.session.send(requests.Solo(self.rules, self.mode, speed, countdown))

    def play_versus(self) -> None:
        self.rooms.open_duel(self.rules)

    def play_bot(self) -> None:
        self.bots.add_on_entry()
        self.play_versus()

    def join(self, room: str, *, password: str = "", watch: bool = False) -> None:
        self.rooms.join(room, self.rules, password=password, watch=watch)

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
