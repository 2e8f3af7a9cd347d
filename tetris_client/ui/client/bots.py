"""The built-in bots that a player has added to their room."""

from typing import Final

from tetris_client.bots.runners.local_bots import LocalBots
from tetris_client.ui.app import App
from tetris_client.ui.client.choices import Choices
from tetris_client.ui.client.rooms import RoomActions
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.player.levels import LEVELS
from tetris_core.protocol.requests import Join
from tetris_core.translation import tr

BOT_LEVELS: Final = tuple(LEVELS)


class RoomBots:
    def __init__(
        self, app: App, server: CurrentServer, rooms: RoomActions, choices: Choices
    ) -> None:
        self._choices = choices
        self._app, self._server, self._rooms = app, server, rooms
        self._processes = LocalBots()
        self._add_after: Join | None = None
        """The request for the room that is to get a bot. No other room must get the bot."""

    @property
    def level(self) -> int:
        """The level of the next bot to be added."""
        return self._choices.bot_level

    @level.setter
    def level(self, level: int) -> None:
        self._choices.choose("bot_level", level)

    def add(self) -> None:
        link = self._server.link
        if room := link.session.room:
            invitation = link.session.welcome.invitation if link.session.welcome else ""
            self._processes.add(
                link.address, room.name, self.level, self._rooms.password, link.access, invitation
            )
            self._app.toast(tr("A level {level} bot is on its way", level=self.level))

    def add_on_entry(self) -> None:
        """Add one as soon as the player is in the room that has just been asked for."""
        self._add_after = self._rooms.last_join

    def poll(self) -> None:
        session = self._server.session
        # Having no room is not enough, because that is also so for a moment in a reconnection.
        if session.in_lobby or session.lost:
            self.dismiss()
        elif session.room and self._add_after is self._rooms.last_join:
            self._add_after = None
            self.add()
        if problem := self._processes.problem():
            self._app.toast(problem)

    def dismiss(self) -> None:
        self._processes.dismiss()
