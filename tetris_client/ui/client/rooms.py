"""Finding a room, entering it, and what a player or its host asks for there."""

from typing import Final

from msgspec.structs import replace

from tetris_client.ui.app import App
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.protocol import requests

_COMMAND_INTERVAL: Final = 0.08
"""The fewest seconds between a host's commands. A held key repeats faster than a server allows."""


class RoomActions:
    def __init__(self, app: App, server: CurrentServer) -> None:
        self._app, self._server = app, server
        self._last_join = requests.Join()
        self._last_browse = requests.Browse()
        self._last_command_at = 0.0

    @property
    def password(self) -> str:
        """The room's, as far as this player knows it."""
        return self._last_join.password

    def browse(self, request: requests.Browse) -> bool:
        """Choose which rooms the server lists. Returns whether that is a change."""
        if changed := request != self._last_browse:
            self._last_browse = request
            self._server.session.send(request)
        return changed

    def join(self, room: str, rules: str, *, password: str = "", watch: bool = False) -> None:
        """`rules` are used only if the room has to be made."""
        self._last_join = requests.Join(room, rules, password=password, watch=watch)
        self._server.session.send(self._last_join)

    def retry_join(self, password: str) -> None:
        self._last_join = replace(self._last_join, password=password)
        self._server.session.send(self._last_join)

    def open_duel(self, rules: str) -> None:
        self._server.session.send(requests.Join(rules=rules, seats=2))
        self.set_ready(True)

    def set_watching(self, watch: bool) -> None:
        session = self._server.session
        if session.room:
            session.send(requests.Join(session.room.name, watch=watch))

    def set_ready(self, ready: bool) -> None:
        self._server.session.send(requests.Ready(ready))

    def say(self, text: str) -> None:
        self._server.session.send(requests.Say(text))

    def send_host_command(self, command: requests.HostCommand) -> None:
        if self._app.now - self._last_command_at >= _COMMAND_INTERVAL:
            self._last_command_at = self._app.now
            self._server.session.send(command)
            if isinstance(command, requests.Configure) and command.password is not None:
                self._last_join = replace(self._last_join, password=command.password)
