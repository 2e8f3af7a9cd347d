"""What a room shares with the objects that run its rounds, commands and removals."""

from collections.abc import Collection
from typing import Protocol

from tetris_server.players.player import Player
from tetris_server.rooms.admission import Admission
from tetris_server.rooms.members import Members
from tetris_server.rooms.news import RoomNews
from tetris_server.rooms.room_events import RoomEvent
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings


class RoomParts(Protocol):
    name: str
    tournament: str | None
    settings: RoomSettings
    schedule: Schedule
    members: Members
    admission: Admission
    news: RoomNews

    def note_change(self) -> None: ...

    def leave(self, players: Collection[Player], now: float) -> None: ...

    def run(self, now: float) -> None: ...

    def report(self, event: RoomEvent) -> None: ...
