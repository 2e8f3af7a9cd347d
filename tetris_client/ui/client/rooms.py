"""Finding a room, entering it, and what a player or its host asks for there."""

import math
from collections.abc import Mapping
from typing import Any, Final

from msgspec.structs import replace

from tetris_client.ui.app import App
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.engine.options import OPTIONS, check_options
from tetris_core.engine.rules import rule_set
from tetris_core.protocol import events, requests

_COMMAND_INTERVAL: Final = 0.08
"""The fewest seconds between a host's commands. A held key repeats faster than a server allows."""
_CONFIRM_SECONDS: Final = 1.0
"""How long a host's change is shown before the server's word replaces it."""


class RoomActions:
    def __init__(self, app: App, server: CurrentServer) -> None:
        self._app, self._server = app, server
        self.companions: tuple[str, ...] = ()
        """The names of the other players at this machine, who get ready when this one does."""
        self._beginning = False
        self.last_join = requests.Join()
        """The latest request for a room. It may have been refused, or lost with the connection."""
        self._last_browse = requests.Browse()
        self._last_command_at = -math.inf
        self._unsent: dict[str, Any] = {}
        self._unconfirmed: dict[str, Any] = {}
        self._confirm_by = 0.0

    @property
    def room(self) -> events.RoomState | None:
        """The room with this host's latest changes, so that a next change builds on them."""
        room = self._server.session.room
        return replace(room, **self._unconfirmed) if room and self._unconfirmed else room

    @property
    def is_host(self) -> bool:
        session = self._server.session
        return session.room is not None and session.room.host == session.name

    @property
    def password(self) -> str:
        """The room's, as far as this player knows it."""
        return self.last_join.password

    def browse(self, request: requests.Browse) -> bool:
        """Choose which rooms the server lists. Returns whether that is a change."""
        if changed := request != self._last_browse:
            self._last_browse = request
            self._server.session.send(request)
        return changed

    def join(
        self, room: str, rules: str, *, password: str = "", watch: bool = False, create: bool = True
    ) -> None:
        """`rules` are used only if the room has to be made."""
        self.last_join = requests.Join(
            room, rules, password=password, watch=watch, create=create, keep_set=True
        )
        self._server.session.send(self.last_join)

    def make(self, room: str, rules: str, password: str) -> None:
        self.last_join = requests.Join(room, rules, password=password, only_new=True)
        self._server.session.send(self.last_join)

    def watch(self, room: str) -> None:
        """A tournament's set, which has the tournament's password and may be over already."""
        self.last_join = requests.Join(room, password=self.password, watch=True, create=False)
        self._server.session.send(self.last_join)

    def retry_join(self, password: str) -> None:
        self.last_join = replace(self.last_join, password=password, create=False)
        self._server.session.send(self.last_join)

    def open_room(self, rules: str, seats: int) -> None:
        self.last_join = requests.Join(rules=rules, seats=seats)
        self._server.session.send(self.last_join)

    def open_duel(self, rules: str) -> None:
        self.open_room(rules, 2)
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
        """One that comes too soon after the last is dropped. `configure` drops nothing."""
        if isinstance(command, requests.Begin) and self._unready_companions():
            self._beginning = True  # Begun now, the match would leave them out.
            self.set_ready(True)
        elif self._may_send_command:
            self._last_command_at = self._app.now
            self._server.session.send(command)

    def configure(self, **settings: Any) -> None:
        """Change fields of `Configure`. Changes that come quickly are sent together."""
        self._unsent |= settings
        if "password" in settings:
            self.last_join = replace(self.last_join, password=settings.pop("password"))
        self._unconfirmed |= settings
        self._confirm_by = self._app.now + _CONFIRM_SECONDS
        self._send_settings()

    def set_options(self, rules: str, options: Mapping[str, Any]) -> None:
        """Options that these rules do not take are dropped, so that any rules can be chosen."""
        plain = rule_set(rules)
        taken = {name: value for name, value in options.items() if OPTIONS[name].applies_to(plain)}
        self.configure(rules=rules, options=check_options(plain, taken))

    def on_refusal(self) -> None:
        self._unconfirmed = {}

    def poll(self) -> None:
        room = self._server.session.room
        if room is None:
            self._unsent, self._unconfirmed = {}, {}
        self._send_settings()
        if self._beginning and not (room and not room.playing and self._unready_companions()):
            self._beginning = False
            if room and not room.playing:
                self.send_host_command(requests.Begin())
        if self._app.now > self._confirm_by:
            self._unconfirmed = {}

    def _unready_companions(self) -> bool:
        room = self._server.session.room
        seated = [member for member in room.members if not member.watching] if room else []
        return any(member.name in self.companions and not member.ready for member in seated)

    @property
    def _may_send_command(self) -> bool:
        return self._app.now - self._last_command_at >= _COMMAND_INTERVAL

    def _send_settings(self) -> None:
        if self._unsent and self._may_send_command:
            self.send_host_command(requests.Configure(**self._unsent))
            self._unsent = {}
