"""Asking the server for its built-in bots: a duel of the ladder, or one more in the room."""

from typing import Final

from tetris_client.ui.client.choices import Choices
from tetris_client.ui.client.rooms import RoomActions
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.player.levels import LEVELS
from tetris_core.protocol.requests import AddBot, Join, PlayBot

BOT_LEVELS: Final = tuple(LEVELS)


class Bots:
    def __init__(self, server: CurrentServer, rooms: RoomActions, choices: Choices) -> None:
        self._server, self._rooms, self._choices = server, rooms, choices
        self._add_after: Join | None = None
        """The request for the room that is to get a bot. No other room must get the bot."""

    @property
    def level(self) -> int:
        """The level of the next bot to be added."""
        return self._choices.bot_level

    @level.setter
    def level(self, level: int) -> None:
        self._choices.choose("bot_level", level)

    def play(self, level: int, rules: str) -> None:
        self._server.session.send(PlayBot(level, rules))

    def add(self) -> None:
        self._rooms.send_host_command(AddBot(self.level))

    def add_on_entry(self) -> None:
        """Add one as soon as the player is in the room that has just been asked for."""
        self._add_after = self._rooms.last_join

    def poll(self) -> None:
        if self._server.session.room and self._add_after is self._rooms.last_join:
            self._add_after = None
            self.add()
